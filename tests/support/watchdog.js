// Ends a test file that hangs, and tells what it was waiting for.
import { readFileSync, readdirSync } from 'node:fs';

/** Nothing if the process has ended meanwhile. */
function ifRunning(act) {
  try {
    return act();
  } catch {
    return [];
  }
}

function family(pid) {
  const tasks = `/proc/${pid}/task`;
  const childrenOf = (task) => ifRunning(() => readFileSync(`${tasks}/${task}/children`, 'utf8').split(' ').filter(Boolean));
  return [Number(pid), ...ifRunning(() => readdirSync(tasks)).flatMap(childrenOf).flatMap(family)];
}

const commandOf = (pid) => ifRunning(() => readFileSync(`/proc/${pid}/cmdline`, 'utf8').replace(/[\0\s]+/g, ' ').slice(0, 200));

/** Resolves to [] once the child has closed its streams, or after `seconds` to the commands that had to be killed. */
export function watch(child, seconds) {
  return new Promise((resolve) => {
    const timer = setTimeout(() => {
      const pids = family(child.pid);
      resolve(pids.map((pid) => `${pid} ${commandOf(pid)}`));
      for (const pid of pids) ifRunning(() => process.kill(pid, 'SIGKILL'));
      // An orphan may hold the other end.
      child.stdout.destroy();
    }, seconds * 1000);
    child.once('close', () => {
      clearTimeout(timer);
      resolve([]);
    });
  });
}
