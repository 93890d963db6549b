// The recording in tests/odd-names, whose processes and files have names that could be taken for more than text.
import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import { root, scratch } from './tracedeck.js';

/** Unpacks it, and returns its folder. */
export function oddNames() {
  const folder = scratch();
  execFileSync('tar', ['-xf', join(root, 'tests/odd-names/trace.tar.xz'), '-C', folder]);
  return join(folder, 'trace');
}
