// The cache's cap, its command, and a disk that is full.
import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { mkdirSync, readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { counting, eventually, pack } from '../support/intake.js';
import { environment, info, output, program, refuses, scratch, serve } from '../support/tracedeck.js';

function ownCache() {
  const env = { XDG_CACHE_HOME: scratch() };
  const folder = join(env.XDG_CACHE_HOME, 'tracedeck');
  const usage = () => JSON.parse(output(['cache', '--format', 'json'], { env }));
  return { env, folder, usage, indexes: () => readdirSync(join(folder, 'index')) };
}

test('past the cap, the least recently used index goes', () => {
  const { env, usage, indexes } = ownCache();
  const [first, second, third] = [1, 2, 3].map(() => counting(100));
  info(first, { env });
  const [firstIndex] = indexes();
  info(second, { env });
  const secondIndex = indexes().find((name) => name !== firstIndex);
  env.TRACEDECK_CACHE_SIZE = String(1.25 * usage().indexes.bytes);
  info(first, { env });
  info(third, { env });
  assert.deepEqual([indexes().length, indexes().includes(firstIndex), indexes().includes(secondIndex)], [2, true, false]);
  assert.equal(info(second, { env }).events, 100);
  refuses(['info', first], 2, /TRACEDECK_CACHE_SIZE takes a size/, { env: { ...env, TRACEDECK_CACHE_SIZE: 'lots' } });
});

test('neither the cap nor clearing takes what a server uses', async (t) => {
  const { env, folder, usage } = ownCache();
  env.TRACEDECK_CACHE_SIZE = '0';
  const server = await serve([pack(counting(100), 't.tar.gz')], { env });
  t.after(server.stop);
  const [{ id }] = await server.indexed();
  assert.equal(info(counting(5), { env }).events, 5);
  mkdirSync(join(folder, 'kernels'));
  writeFileSync(join(folder, 'kernels/image'), 'x');
  assert.match(output(['cache', 'clear'], { env }), /^Freed [1-9].*\nKept [1-9].* that a running tracedeck uses/);
  const { indexes, archives } = usage();
  assert.deepEqual([indexes.entries, archives.entries, indexes.bytes_in_use], [1, 1, indexes.bytes]);
  assert.equal((await server.json(`/api/traces/${id}/events/99`)).fields.n, 99);

  await server.stop();
  output(['cache', 'clear'], { env });
  assert.deepEqual([usage().indexes.entries, usage().archives.entries, usage().other.bytes > 0], [0, 0, true]);
  output(['cache', 'clear', '--all'], { env });
  assert.match(output(['cache'], { env }), /Source and guests +0.bytes/);
  refuses(['cache', 'purge'], 2, /choose one of show, clear/);
});

test('wherever the disk fills up, the answer is whole or there is none', () => {
  const folder = counting(20_000);
  const right = output(['events', folder, '--format', 'csv']);
  const outcomes = new Set();
  for (const trace of [folder, pack(folder, 't.tar.gz')]) {
    const { env, usage } = ownCache();
    for (const blocks of [0, 1, 64, 256, 4096]) {
      const limited = `trap '' XFSZ; ulimit -f ${blocks}; exec "$0" "$@"`;
      const options = { env: environment(env), encoding: 'utf8', maxBuffer: 1 << 26 };
      const done = spawnSync('sh', ['-c', limited, program, 'events', trace, '--format', 'csv'], options);
      outcomes.add(done.status);
      assert.equal(done.stdout === (done.status ? '' : right), true, `${blocks} blocks`);
      if (!done.status) continue;
      assert.match(done.stderr, /make room there or set XDG_CACHE_HOME/);
      assert.equal(usage().indexes.bytes, 0);
    }
  }
  assert.deepEqual([...outcomes], [1, 0]);
});

test('a server says when its trace has changed, and keeps to what it read', async (t) => {
  const folder = counting(10);
  const server = await serve([folder]);
  t.after(server.stop);
  const [{ id }] = await server.indexed();
  counting(12, { folder });
  assert.equal(info(folder).events, 12);
  const warning = await eventually(async () => (await server.json(`/api/traces/${id}`)).warnings[0]);
  assert.match(warning, /files have changed since they were read/);
  assert.equal((await server.json(`/api/traces/${id}/events`)).total, 10);
});
