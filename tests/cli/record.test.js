// What record refuses before it would boot a guest. Each command has --vm, so none can touch this machine's kernel.
import assert from 'node:assert/strict';
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { refuses, scratch } from '../support/tracedeck.js';

test('record names the option that is wrong, and what it takes', () => {
  const folder = join(scratch(), 't');
  const cases = [
    [['ls'], /put -- before the command/],
    [['--pid', 'x'], /--pid takes a process id/],
    [['--pid', '1', '--all'], /either it or --pid/],
    [['--duration', '0'], /--duration takes a time from 1ms/],
    [['--duration', '5 weeks'], /--duration takes/],
    [['--duration', 'nan'], /--duration takes/],
    [['--max-size', '1023K'], /--max-size takes a size from 1M/],
    [['--buffer-size', '255K'], /--buffer-size takes a size from 256K to 1G/],
    [['--buffer-size', '1025M'], /--buffer-size takes/],
    [['--from-main'], /needs a command/],
    [['--min-duration', '1ms'], /--call-graph/],
    [['--snapshot-on', 'x'], /needs --flight-recorder/],
  ];
  for (const [args, message] of cases) refuses(['record', '--vm', '-o', folder, ...args], 2, message);
  refuses(['record', '--vm', '--', 'true'], 2, /with -o/);
  assert.ok(!existsSync(folder));
});

test('record never writes into a folder that holds something', () => {
  const folder = scratch();
  const file = join(folder, 'metadata');
  writeFileSync(file, 'precious');
  refuses(['record', '--vm', '-o', folder, '--', 'true'], 1, /is not empty; remove it or choose another/);
  refuses(['record', '--vm', '-o', file, '--', 'true'], 1, /cannot create the folder/);
  assert.equal(readFileSync(file, 'utf8'), 'precious');
});

test('record control refuses a malformed request', () => {
  refuses(['record', 'control'], 2, /choose one of status, flush, stop, add-pid/);
  refuses(['record', 'control', 'add-pid'], 2, /needs something to act on/);
  refuses(['record', 'control', 'status', 'now'], 2, /takes nothing more/);
});
