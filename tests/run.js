// Runs every *.test.js below tests/, or those whose path holds one of the arguments.
import { spawnSync } from 'node:child_process';
import { readdirSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import { join } from 'node:path';
import { root } from './support/tracedeck.js';

const patterns = process.argv.slice(2);
const files = readdirSync(join(root, 'tests'), { recursive: true })
  .map((name) => join('tests', name))
  .filter((name) => name.endsWith('.test.js'))
  .filter((name) => patterns.length === 0 || patterns.some((pattern) => name.includes(pattern)))
  .sort();
if (files.length === 0) {
  console.error(`No test file matches ${patterns.join(' or ')}.`);
  process.exit(2);
}

const options = ['--test', `--test-concurrency=${availableParallelism()}`, '--test-reporter=./tests/support/reporter.js'];
process.exit(spawnSync(process.execPath, [...options, ...files], { cwd: root, stdio: 'inherit' }).status ?? 1);
