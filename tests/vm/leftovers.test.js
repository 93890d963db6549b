// A recording in a guest that is cut short leaves no process, mount or temporary file.
import assert from 'node:assert/strict';
import { once } from 'node:events';
import { existsSync, writeFileSync } from 'node:fs';
import { connect } from 'node:net';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { test } from 'node:test';
import { setTimeout as sleep } from 'node:timers/promises';
import { eventually } from '../support/intake.js';
import { ofProcess, place } from '../support/leftovers.js';
import { events, scratch } from '../support/tracedeck.js';

const record = (...options) => ['record', '--vm', '--function', 'do_sys_openat2', '-o', 't', ...options, '--', 'sh', '-c', 'echo ready; sleep 1000'];

test('SIGTERM ends a recording with its trace whole', async () => {
  const { cwd, start, assertClean } = place({ sharesCache: true });
  const { child, said, ended } = start(record());
  while (!said.stdout && child.exitCode === null) await sleep(50);
  child.kill('SIGTERM');
  assert.equal(await ended, 0, said.stderr);
  await assertClean(['t']);
  assert.equal(events(join(cwd, 't'), '--filter', '$name == "tracedeck_stop"').length, 1);
});

test('SIGTERM ends a guest that hangs, but waits for a command that is slow to stop', async () => {
  const [hanging, slow] = [place({ sharesCache: true }), place({ sharesCache: true })];
  const guests = [
    hanging.start(['guest', '--vm-qmp', 'qmp', '--', 'sh', '-c', 'echo ready; sleep 1000']),
    slow.start(['guest', '--', 'sh', '-c', 'trap "read line; exit 7" TERM; echo ready; sleep 1000 & wait']),
  ];
  for (const { child, said } of guests) while (!said.stdout && child.exitCode === null) await sleep(50);
  guests[1].child.kill('SIGTERM');

  const qmp = connect(join(hanging.cwd, 'qmp'));
  qmp.write(['qmp_capabilities', 'stop'].map((execute) => JSON.stringify({ execute })).join(''));
  for await (const line of createInterface(qmp)) if (JSON.parse(line).event === 'STOP') break;
  qmp.end().resume();
  await once(qmp, 'close');
  guests[0].child.kill('SIGTERM');
  assert.equal(await guests[0].ended, 1);
  assert.match(guests[0].said.stderr, /^tracedeck: the guest hangs: it did not answer/);

  guests[1].child.stdin.end('now\n');
  assert.equal(await guests[1].ended, 7, guests[1].said.stderr);
  await Promise.all([hanging.assertClean(), slow.assertClean()]);
});

test('SIGTERM or a killed QEMU during the boot leaves no folder for the trace', async () => {
  for (const victim of ['tracedeck', 'qemu']) {
    const { start, processes, assertClean } = place({ sharesCache: true });
    const { child, said, ended } = start(record());
    const qemu = await eventually(() => processes(/qemu-system.*-kernel/s)[0]);
    process.kill(...(victim === 'qemu' ? [qemu, 'SIGKILL'] : [child.pid, 'SIGTERM']));
    assert.ok([victim === 'qemu' ? 1 : 143, 'SIGTERM'].includes(await ended), said.stderr);
    await assertClean();
  }
});

test('SIGTERM while a module is built leaves no compiler and no half of a build', async () => {
  const source = join(scratch(), 'unfinished.c');
  writeFileSync(source, `#include <linux/module.h>\nMODULE_LICENSE("GPL");\nMODULE_DESCRIPTION("${source}");\n`);
  const { start, processes, assertClean } = place({ sharesCache: true });
  const { child, ended } = start(record('--vm-module', source));
  const folder = await eventually(() => processes(/make/).map((pid) => ofProcess(pid, 'cmdline').match(/M=([^\0]*\.part)/)?.[1]).find(Boolean));
  child.kill('SIGTERM');
  await ended;
  await assertClean();
  assert.ok(!existsSync(folder));
});
