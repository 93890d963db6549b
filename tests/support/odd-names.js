// The recording in tests/odd-names, whose processes and files have names that could be taken for more than text.
import { execFileSync } from 'node:child_process';
import { renameSync } from 'node:fs';
import { join } from 'node:path';
import { root, scratch } from './tracedeck.js';

/** Each program's name as JSON gives it, and a part of it that must be seen wherever the name is shown. */
export const NAMES = [
  ['<u id=odd>&lt;]]><img src=x onerror=alert(1)>', '<u id=od'],
  ['q"\'\\,;*`%s{$x}" onclick="alert(1)', ',;*'],
  ['=1+2|cmd!A0', '=1+2|cm'],
  ['\x1b[31m\r\nX:1\x07\x9b\x1b]0;title\x07', '[31m'],
  ['b\ufffd\ufffd(\ufffe\u202ezyx€', 'b\ufffd\ufffd('],
].map(([name, sign]) => ({ name, sign }));

/** The first character that would act on a terminal or on the direction of text, with what precedes it; or null. */
export function findControl(text) {
  const at = text.search(/(?![\t\n\r])\p{Cc}|[\u202a-\u202e\u2066-\u2069]/u);
  return at < 0 ? null : text.slice(Math.max(at - 40, 0), at + 1);
}

/** A file name that is all of those at once. */
export const ODD_FILE = '=<u id=odd>"\'%s\x1b[31m\r\nX: 1\u202e';

/** Unpacks it as a folder of this name, and returns that. */
export function oddNames(name = 'trace') {
  const folder = scratch();
  execFileSync('tar', ['-xf', join(root, 'tests/odd-names/trace.tar.xz'), '-C', folder]);
  renameSync(join(folder, 'trace'), join(folder, name));
  return join(folder, name);
}
