// What the benchmarks measure with.
import { execFileSync } from 'node:child_process';
import { readdirSync, readFileSync } from 'node:fs';

export const median = (values) => [...values].sort((a, b) => a - b)[values.length >> 1];
export const bytesIn = (folder) => parseInt(execFileSync('du', ['-sb', folder], { encoding: 'utf8' }));

export async function milliseconds(work) {
  const start = performance.now();
  await work();
  return performance.now() - start;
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
