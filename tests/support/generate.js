// A simulated kernel trace of any size, with the answers that its simulation knows.
import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import { root, scratch } from './tracedeck.js';

/** Returns the answers that generate.c prints, and `trace`, the folder. */
export function generate(events) {
  const [generator, trace] = [join(scratch(), 'generate'), scratch()];
  execFileSync('gcc', ['-O2', '-o', generator, join(root, 'tests/support/generate.c')]);
  return { trace, ...JSON.parse(execFileSync(generator, [trace, String(events)], { encoding: 'utf8' })) };
}
