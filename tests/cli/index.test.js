import assert from 'node:assert/strict';
import { execFile, execFileSync } from 'node:child_process';
import { appendFileSync, cpSync, existsSync, mkdirSync, readdirSync, readFileSync, statSync, symlinkSync, truncateSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { promisify } from 'node:util';
import { string, u32, writeTrace } from '../support/ctf.js';
import { environment, events, info, output, program, refuses, run, sample, scratch, seeded } from '../support/tracedeck.js';

const pipeline = sample('lttng-pipeline');

function numbers(count, options = {}) {
  const all = Array.from({ length: count }, (_, n) => ({ name: 'e', time: n, fields: { n, s: `text ${n}` } }));
  return writeTrace({ classes: { e: { n: u32, s: string } }, events: all, ...options });
}

/** Options for a cache of its own, and the files of the one index in it. */
function ownCache() {
  const folder = scratch();
  const file = (name) => join(folder, 'tracedeck/index', readdirSync(join(folder, 'tracedeck/index'))[0], name);
  return { env: { XDG_CACHE_HOME: folder }, file, folder };
}

const listing = (folder) => execFileSync('find', [folder, '-printf', '%p %s %T@\n'], { encoding: 'utf8' });

test('the index is made once, in the cache, and the trace is left alone', () => {
  const trace = numbers(10);
  const { env, file } = ownCache();
  const before = listing(trace);
  info(trace, { env });
  const built = readFileSync(file('catalog'));
  info(trace, { env });
  assert.deepEqual(readFileSync(file('catalog')), built);
  assert.equal(listing(trace), before);
});

test('a changed trace is indexed again', () => {
  const folder = numbers(10);
  assert.equal(info(folder).events, 10);
  numbers(12, { folder });
  assert.equal(info(folder).events, 12);
});

test('a damaged, cut or foreign index is rebuilt', () => {
  const trace = numbers(9000);
  const { env, file } = ownCache();
  const read = () => output(['events', trace, '--format', 'jsonl'], { env });
  const right = read();
  const random = seeded(1);
  for (let round = 0; round < 24; round++) {
    const path = file(round % 2 ? 'catalog' : 'blocks');
    const bytes = readFileSync(path);
    const at = round < 4 ? 8 : random(bytes.length);
    if (round % 4 < 2) {
      bytes[at] ^= 1 + random(255);
      writeFileSync(path, bytes);
    } else {
      truncateSync(path, at);
    }
    assert.equal(read() === right, true, `round ${round}: ${path} at ${at}`);
  }
});

test('several processes may index one trace at once', async () => {
  const trace = numbers(50_000);
  const env = environment(ownCache().env);
  const runs = [1, 2, 3].map(() => promisify(execFile)(program, ['info', trace, '--format', 'json'], { env }));
  for (const { stdout } of await Promise.all(runs)) assert.equal(JSON.parse(stdout).events, 50_000);
});

test('300 streams merge in order', () => {
  const all = Array.from({ length: 3000 }, (_, n) => ({ name: 'e', time: n, cpu: (n * 7) % 300, fields: { n } }));
  const trace = writeTrace({ classes: { e: { n: u32 } }, events: all });
  assert.deepEqual(events(trace).map((event) => [event.fields.n, event.cpu]), all.map((event) => [event.time, event.cpu]));
});

test('the ID survives a copy, growth, side files and packing', () => {
  const id = '98485558d8f837fd';
  assert.equal(info(pipeline).id, id, 'links that users have sent hold this ID');
  const copy = join(scratch(), 'é copy');
  cpSync(pipeline, copy, { recursive: true });
  mkdirSync(join(copy, 'kernel/views'));
  writeFileSync(join(copy, 'tour.json'), '{}');
  assert.equal(info(copy).id, id);
  assert.equal(info(join(copy, 'kernel/metadata')).id, id);

  const grown = numbers(2000);
  const whole = readFileSync(join(grown, 'cpu_0'));
  const firstPacketBytes = Number(whole.readBigUInt64LE(28)) / 8;
  truncateSync(join(grown, 'cpu_0'), firstPacketBytes);
  const early = info(grown);
  appendFileSync(join(grown, 'cpu_0'), whole.subarray(firstPacketBytes));
  assert.deepEqual([early.events, info(grown).events, info(grown).id], [1000, 2000, early.id]);
  assert.notEqual(info(numbers(2000)).id, early.id);

  for (const suffix of ['tar.gz', 'tar.xz']) {
    const archive = join(scratch(), `t.${suffix}`);
    execFileSync('tar', ['-caf', archive, '-C', join(pipeline, '..'), 'lttng-pipeline']);
    assert.deepEqual([info(archive).id, info(archive).events], [id, 9275]);
  }
});

test('an archive writes nothing outside the cache', () => {
  const outside = scratch();
  const trace = numbers(3);
  symlinkSync(outside, join(trace, 'link'));
  writeFileSync(join(trace, 'a'), 'x');
  writeFileSync(join(trace, 'b'), 'x');
  const archive = join(scratch(), 't.tar');
  const renames = `s|^a$|link/a|;s|^b$|${'../'.repeat(12)}${outside}/b|`;
  execFileSync('tar', ['-cPf', archive, '-C', trace, `--transform=${renames}`, 'metadata', 'cpu_0', 'link', 'a', 'b']);
  assert.equal(info(archive).events, 3);
  assert.deepEqual(readdirSync(outside), []);
});

test('what is not a readable trace gets one sentence', () => {
  const sentence = (pattern) => new RegExp(`^tracedeck: [^\\n]*${pattern}[^\\n]*\\n$`);
  refuses(['info', '/no/such/trace'], 1, sentence('No such file'));
  refuses(['info', scratch()], 1, sentence("not a CTF trace: no file named 'metadata'"));
  refuses(['info', join(pipeline, 'README.md')], 1, sentence('nor an archive'));
  refuses(['info', '/dev/null'], 1, sentence('neither a folder nor a regular file'));
});

test('libbabeltrace2 keeps the earlier events of a stream that breaks off', () => {
  const trace = numbers(3000);
  const bytes = readFileSync(join(trace, 'cpu_0'));
  bytes.writeUInt32LE(99, Number(bytes.readBigUInt64LE(28)) / 8 + 48);
  writeFileSync(join(trace, 'cpu_0'), bytes);
  const done = run(['info', trace, '--format', 'json', '--reader', 'babeltrace']);
  assert.equal(done.status, 0);
  assert.equal(JSON.parse(done.stdout).events, 1000);
  assert.match(done.stderr, /the stream cpu_0 cannot be read past its first 1000 events/);
});

test('a cache that cannot be made names the remedy', () => {
  const file = join(scratch(), 'file');
  writeFileSync(file, '');
  refuses(['info', pipeline], 1, /set XDG_CACHE_HOME/, { env: { XDG_CACHE_HOME: file } });
  assert.equal(statSync(file).size, 0);
  assert.equal(existsSync(join(pipeline, 'tracedeck')), false);
});
