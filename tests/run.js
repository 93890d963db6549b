// Runs every *.test.js below tests/, or those whose path holds one of the arguments, a file on each core.
import { spawn } from 'node:child_process';
import { readdirSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import { basename, join } from 'node:path';
import { createInterface } from 'node:readline';
import { sanitized, sanitizers } from './support/sanitizers.js';
import { root } from './support/tracedeck.js';
import { watch } from './support/watchdog.js';

/** The slow files start first, so that no core idles at the end. */
const ORDER = ['tests/vm/recorder', 'tests/vm/', 'tests/browser/', 'tests/'];
/** Longer than any timeout within a test, which can tell more. */
const FILE_MINUTES = Number(process.env.TRACEDECK_TEST_MINUTES ?? (process.env.TRACEDECK_THOROUGH ? 180 : 25));
const PLAIN = { prefix: [], env: {}, reports: () => [] };

const totals = { passed: 0, skipped: 0, failures: [] };

function tally(title, { output, name, seconds = 0, skip, failure }) {
  if (output !== undefined) return process.stdout.write(output);
  const test = `${title}: ${name}`;
  const time = seconds >= 1 ? ` (${seconds.toFixed(0)} s)` : '';
  if (failure) {
    totals.failures.push(`\nFAILED ${test}\n${failure}`);
    console.log(`FAIL ${test}${time}`);
  } else if (skip) {
    totals.skipped++;
    console.log(`skip ${test}${skip === true ? '' : `: ${skip}`}`);
  } else {
    totals.passed++;
    console.log(`ok   ${test}${time}`);
  }
}

async function runFile({ file, sanitizer }) {
  const title = `${sanitizer ? `[${sanitizer}] ` : ''}${basename(file, '.test.js')}`;
  const { prefix, env, reports } = sanitizer ? sanitized(sanitizer) : PLAIN;
  const [program, ...args] = [...prefix, process.execPath, '--test', '--test-reporter=./tests/support/reporter.js', file];
  const child = spawn(program, args, { cwd: root, env: { ...process.env, ...env }, stdio: ['ignore', 'pipe', 'inherit'] });
  let hasFailed = false;
  createInterface(child.stdout).on('line', (line) => {
    const result = line.startsWith('{"') ? JSON.parse(line) : { output: `${line}\n` };
    hasFailed ||= Boolean(result.failure);
    tally(title, result);
  });
  const killed = await watch(child, FILE_MINUTES * 60);
  const name = 'the file runs to its end';
  if (killed.length > 0) tally(title, { name, failure: [`After ${FILE_MINUTES} minutes, ${file} was still running:`, ...killed].join('\n') });
  else if (child.exitCode !== 0 && !hasFailed) tally(title, { name, failure: `It ended with ${child.signalCode ?? child.exitCode}.` });
  const found = reports();
  if (found.length > 0) tally(title, { name: 'the sanitizer finds nothing', failure: found.slice(0, 3).join('\n') });
}

const patterns = process.argv.slice(2).filter((argument) => argument !== '--sanitize');
const place = (file) => ORDER.findIndex((start) => file.startsWith(start));
const files = readdirSync(join(root, 'tests'), { recursive: true })
  .map((name) => join('tests', name))
  .filter((name) => name.endsWith('.test.js'))
  .sort()
  .sort((a, b) => place(a) - place(b));
const chosenSanitizers = process.argv.includes('--sanitize') ? Object.entries(sanitizers) : [];
// A pattern may also name a sanitizer's run, as asan/tests/cli does.
const jobs = [['', /./], ...chosenSanitizers]
  .flatMap(([sanitizer, paths]) => files.filter((file) => paths.test(file)).map((file) => ({ file, sanitizer })))
  .filter(({ file, sanitizer }) => patterns.length === 0 || patterns.some((pattern) => `${sanitizer}/${file}`.includes(pattern)));
if (jobs.length === 0) {
  console.error(`No test file matches ${patterns.join(' or ')}.`);
  process.exit(2);
}

await Promise.all(
  Array.from({ length: availableParallelism() }, async () => {
    while (jobs.length > 0) await runFile(jobs.shift());
  }),
);
const { passed, skipped, failures } = totals;
for (const failure of failures) console.log(failure);
console.log(`${passed} passed, ${failures.length} failed${skipped ? `, ${skipped} skipped` : ''}`);
process.exitCode = failures.length > 0 ? 1 : 0;
