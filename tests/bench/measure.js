// What the benchmarks measure with.
import { execFileSync, spawnSync } from 'node:child_process';
import { readdirSync, readFileSync } from 'node:fs';

export const median = (values) => [...values].sort((a, b) => a - b)[values.length >> 1];
/** The value that all but a twentieth of them stay below; the greatest, if there are at most 20. */
export const percentile95 = (values) => [...values].sort((a, b) => a - b)[Math.floor(0.95 * values.length)];
export const bytesIn = (folder) => parseInt(execFileSync('du', ['-sb', folder], { encoding: 'utf8' }));

/** Figures are for files in the page cache, from which some machines drop whatever has lain unused for a minute. */
export const bringIntoMemory = (folder) => spawnSync('find', [folder, '-type', 'f', '-exec', 'cat', '{}', '+'], { stdio: 'ignore' });

export async function milliseconds(work) {
  const start = performance.now();
  await work();
  return performance.now() - start;
}

/** That a process has used so far, in all its threads, to the nearest 10 ms. */
export function processorMs(pid) {
  const [user, system] = readFileSync(`/proc/${pid}/stat`, 'utf8').split(') ')[1].split(' ').slice(11, 13);
  return 10 * (Number(user) + Number(system));
}

/** Of a process and all below it. */
export function anonymousMegabytes(pid) {
  try {
    const own = /RssAnon:\s*(\d+)/.exec(readFileSync(`/proc/${pid}/status`, 'utf8'))[1] / 1024;
    const childrenOf = (tid) => readFileSync(`/proc/${pid}/task/${tid}/children`, 'utf8').match(/\d+/g) ?? [];
    return readdirSync(`/proc/${pid}/task`).flatMap(childrenOf).reduce((sum, child) => sum + anonymousMegabytes(child), own);
  } catch {
    return 0; // it has just ended
  }
}
