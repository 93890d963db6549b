// Runs every *.bench.js here, or those named, and prints one table. A missed target is reported, not fatal.
import { execFileSync } from 'node:child_process';
import { existsSync, readdirSync } from 'node:fs';
import { cpus } from 'node:os';
import { join } from 'node:path';
import { generate } from '../support/generate.js';
import { root, scratch, shared } from '../support/tracedeck.js';

class Unavailable extends Error {}

const LARGE_EVENTS = Number(process.env.TRACEDECK_BENCH_EVENTS ?? 100e6);

let unpacked;
const generated = new Map();
const rows = [];

function verdict(value, target) {
  const [, operator, bound] = /^([<>]=?) *([\d.]+)/.exec(target ?? '') ?? [];
  if (!operator) return '';
  const isMet = { '<': value < +bound, '<=': value <= +bound, '>': value > +bound, '>=': value >= +bound }[operator];
  return isMet ? 'met' : 'MISSED';
}

const bench = {
  row({ what, value, unit = '', target, peer = '' }) {
    rows.push([what, `${Number(value.toPrecision(3))} ${unit}`, target ?? '', verdict(value, target), peer]);
  },

  /** The folder of lttng-busy. Without it, the benchmark that asks is skipped. */
  async busyTrace() {
    const archive = shared('traces/recorded/lttng-busy.tar.xz');
    if (!existsSync(archive)) throw new Unavailable(`it needs ${archive}`);
    if (!unpacked) execFileSync('tar', ['-xf', archive, '-C', (unpacked = scratch())]);
    return join(unpacked, readdirSync(unpacked)[0]);
  },

  /** The simulated trace, or one with a share of its events, with its known answers and a cache that starts empty. */
  largeTrace(share = 1) {
    if (!generated.has(share)) generated.set(share, { ...generate(Math.round(share * LARGE_EVENTS)), cache: scratch() });
    return generated.get(share);
  },
};

const all = readdirSync(join(root, 'tests/bench')).flatMap((name) => /^(.*)\.bench\.js$/.exec(name)?.[1] ?? []);
const chosen = process.argv.length > 2 ? process.argv.slice(2) : all;
for (const name of chosen.filter((name) => !all.includes(name))) {
  console.error(`There is no benchmark '${name}'; choose from ${all.join(', ')}.`);
  process.exit(2);
}
for (const name of chosen) {
  console.error(`Measuring ${name}...`);
  try {
    await (await import(`./${name}.bench.js`)).default(bench);
  } catch (error) {
    if (!(error instanceof Unavailable)) process.exitCode = 1;
    console.error(`${name} did not finish:`, error instanceof Unavailable ? error.message : error);
  }
}

const table = [['Work', 'Measured', 'Target', '', 'Peer'], ...rows];
const widths = table[0].map((_, column) => Math.max(...table.map((row) => row[column].length)));
console.log(`${cpus().length} cores of ${cpus()[0].model}`);
for (const row of table) console.log(row.map((cell, column) => cell.padEnd(widths[column])).join('  ').trimEnd());
