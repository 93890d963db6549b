// Ends a test file that hangs, and tells what it was waiting for.
import { spawnSync } from 'node:child_process';
import { childrenOf, ofProcess } from './leftovers.js';

const family = (pid) => [pid, ...childrenOf(pid).flatMap(family)];
const commandOf = (pid) => ofProcess(pid, 'cmdline').replace(/[\0\s]+/g, ' ').slice(0, 200);

/** Resolves to [] once the child has closed its streams, or after `seconds` to the commands that had to be killed. */
export function watch(child, seconds) {
  return new Promise((resolve) => {
    const timer = setTimeout(() => {
      const pids = family(child.pid);
      resolve(pids.map((pid) => `${pid} ${commandOf(pid)}`));
      spawnSync('sh', ['-c', `kill -KILL ${pids.join(' ')}`]);
      // An orphan may hold the other end.
      child.stdout.destroy();
    }, seconds * 1000);
    child.once('close', () => {
      clearTimeout(timer);
      resolve([]);
    });
  });
}
