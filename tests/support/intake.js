// Traces as people have them: packed, in parts, or still growing.
import { execFileSync } from 'node:child_process';
import { appendFileSync, copyFileSync, mkdirSync, readFileSync, readdirSync, writeFileSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { u32, writeTrace } from './ctf.js';
import { scratch } from './tracedeck.js';

/** Events n = 0, 1, … of one name, stepNs apart. */
export function counting(count, { name = 'e', firstNs = 0, stepNs = 1, ...options } = {}) {
  const events = Array.from({ length: count }, (_, n) => ({ name, time: firstNs + n * stepNs, fields: { n } }));
  return writeTrace({ classes: { [name]: { n: u32 } }, events, ...options });
}

/** Packs a folder, and returns the archive. Its name says how. */
export function pack(folder, name) {
  const archive = join(scratch(), name);
  const options = { cwd: dirname(folder) };
  if (name.endsWith('.zip')) execFileSync('python3', ['-m', 'zipfile', '-c', archive, basename(folder)], options);
  else execFileSync('tar', ['-caf', archive, basename(folder)], options);
  return archive;
}

/** A trace of two parts, "board" from 1 µs and "host" from 5 s. Each clock gets the given attributes. */
export function twoClocks(boardClock = '', hostClock = 'absolute = true;') {
  const folder = scratch();
  for (const [name, firstNs, clock] of [['board', 1000, boardClock], ['host', 5e9, hostClock]]) {
    const metadata = join(counting(3, { name, firstNs, stepNs: 100, folder: join(folder, name) }), 'metadata');
    writeFileSync(metadata, readFileSync(metadata, 'utf8').replace('clock { ', `clock { ${clock} `));
  }
  return folder;
}

export function packetsOf(path) {
  const packets = [];
  for (let rest = readFileSync(path); rest.length; rest = rest.subarray(packets.at(-1).length))
    packets.push(rest.subarray(0, Number(rest.readBigUInt64LE(28)) / 8));
  return packets;
}

/** Writes a trace of writeTrace()'s again. grow(count) adds so many packets to each stream; false once all are there. */
export function regrow(whole, folder = scratch()) {
  const streams = readdirSync(whole).filter((name) => name !== 'metadata').map((name) => [name, packetsOf(join(whole, name))]);
  function grow(count = 1) {
    mkdirSync(folder, { recursive: true });
    if (!readdirSync(folder).includes('metadata')) copyFileSync(join(whole, 'metadata'), join(folder, 'metadata'));
    for (const [name, packets] of streams) appendFileSync(join(folder, name), Buffer.concat(packets.splice(0, count)));
    return streams.some(([, packets]) => packets.length);
  }
  return { folder, grow };
}

/** The first truthy answer of ask(). */
export async function eventually(ask, what = String(ask)) {
  for (const deadline = Date.now() + 180_000; Date.now() < deadline; await sleep(15)) {
    const answer = await ask();
    if (answer) return answer;
  }
  throw new Error(`gave up waiting for ${what}`);
}

/** The first trace of a server, once it passes the test. */
export const listedWhen = (server, test) =>
  eventually(async () => {
    const [trace] = (await server.json('/api/traces')).traces;
    return test(trace) && trace;
  }, String(test));
