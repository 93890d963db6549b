import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { test } from 'node:test';
import { eventually } from '../support/intake.js';
import { stateOf } from '../support/leftovers.js';
import { watch } from '../support/watchdog.js';

test('a test file that hangs is named and killed with all that it started, and one that ends is left alone', async () => {
  assert.deepEqual(await watch(spawn('true'), 600), []);
  const child = spawn('sh', ['-c', 'trap "" TERM; (sleep 1000 & echo $!; wait) & wait']);
  const sleeper = Number(await once(child.stdout, 'data'));
  const killed = await watch(child, 0.1);
  assert.deepEqual([killed.length, parseInt(killed[2])], [3, sleeper]);
  assert.match(killed[0], /sh -c trap/);
  await eventually(() => [undefined, 'Z'].includes(stateOf(sleeper)), 'the grandchild to end');
});
