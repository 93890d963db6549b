import assert from 'node:assert/strict';
import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { chmodSync, copyFileSync, cpSync, mkdirSync, readdirSync, readFileSync, statSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { test } from 'node:test';
import { setTimeout as sleep } from 'node:timers/promises';
import { counting } from '../support/intake.js';
import { environment, output, program, scratch, serve } from '../support/tracedeck.js';

const TOTAL = 200_000;
const long = counting(TOTAL);
// The direct reader would be done before it could be caught.
const SLOWLY = ['--reader', 'babeltrace'];
const slowInfo = (cache) => JSON.parse(output(['info', long, '--format', 'json', ...SLOWLY], { env: { XDG_CACHE_HOME: cache } }));

/** Starts `info` on the long trace, and stops it with SIGSTOP once it has written some events. */
async function pausedIndexer(cache) {
  const child = spawn(program, ['info', long, ...SLOWLY], { env: environment({ XDG_CACHE_HOME: cache }) });
  let stderr = '';
  child.stderr.on('data', (text) => (stderr += text));
  const ended = once(child, 'close').then(([status]) => ({ status, stderr }));
  const index = join(cache, 'tracedeck/index');
  mkdirSync(index, { recursive: true });
  // Without yielding, since indexing is over in a moment.
  const deadline = Date.now() + 60_000;
  const hasEvents = (key) => statSync(join(index, key, 'blocks'), { throwIfNoEntry: false })?.size > 10_000;
  while (!readdirSync(index).some(hasEvents)) assert.ok(Date.now() < deadline);
  child.kill('SIGSTOP');
  return { child, ended };
}

test('a reader that is killed leaves no short index behind', async () => {
  for (const signal of ['SIGINT', 'SIGKILL']) {
    const cache = scratch();
    const { child, ended } = await pausedIndexer(cache);
    const readers = readFileSync(`/proc/${child.pid}/task/${child.pid}/children`, 'utf8').split(' ').filter(Boolean);
    for (const pid of readers) process.kill(Number(pid), signal);
    child.kill('SIGCONT');
    const { status, stderr } = await ended;
    // It may have read everything before the signal came.
    assert.match(stderr, status === 0 ? /^$/ : /interrupted \(was killed\).*try again/);
    const { events, warnings } = slowInfo(cache);
    assert.deepEqual([events, warnings], [TOTAL, []]);
  }
});

test('an indexer that is killed half-way leaves its work to the one that waits', async () => {
  const cache = scratch();
  const { child, ended } = await pausedIndexer(cache);
  const server = await serve([long, ...SLOWLY], { env: { XDG_CACHE_HOME: cache } });
  child.kill('SIGKILL');
  await ended;
  const [{ id, events }] = await server.indexed();
  assert.deepEqual([events, (await server.json(`/api/traces/${id}/events/${TOTAL - 1}`)).fields.n], [TOTAL, TOTAL - 1]);
  await server.stop();
  assert.equal(slowInfo(cache).events, TOTAL);
});

test('a server ends while it and a request wait for another process to index', async () => {
  const cache = scratch();
  const { child, ended } = await pausedIndexer(cache);
  try {
    const server = await serve([long, long, long, ...SLOWLY], { env: { XDG_CACHE_HOME: cache } });
    const { traces } = await server.json('/api/traces');
    const waiting = server.get(`/api/traces/${traces[2].id}/events`).catch(() => null);
    await server.json('/api/traces');
    assert.equal(await Promise.race([server.stop(), sleep(60_000, 'still running', { ref: false })]), 0);
    await waiting;
  } finally {
    child.kill('SIGCONT');
  }
  assert.equal((await ended).status, 0);
});

test('a folder that may not be read is named, whether or not another holds a trace', () => {
  const home = scratch();
  const [copy, session] = [join(home, 'program'), join(home, 'session')];
  copyFileSync(program, copy);
  mkdirSync(session);
  mkdirSync(join(session, 'kernel'), 0);
  chmodSync(dirname(home), 0o755);
  chmodSync(home, 0o777);
  // Root may read anything.
  const user = process.getuid() === 0 ? { uid: 65534, gid: 65534 } : {};
  const open = () => spawnSync(copy, ['info', session], { ...user, encoding: 'utf8', env: environment({ XDG_CACHE_HOME: home }) });

  const alone = open();
  cpSync(counting(3), join(session, 'ust'), { recursive: true });
  chmodSync(join(session, 'ust'), 0o755);
  const beside = open();
  chmodSync(join(session, 'kernel'), 0o755);
  const readable = open();
  assert.deepEqual([alone.status, beside.status, readable.status, readable.stderr], [1, 0, 0, '']);
  for (const { stderr } of [alone, beside]) assert.match(stderr, /session\/kernel \(Permission denied\); check its owner/);
});

test('after --, the name of a trace may start with a dash', () => {
  const cwd = scratch();
  counting(3, { folder: join(cwd, '-t') });
  assert.match(spawnSync(program, ['info', '--', '-t'], { cwd, encoding: 'utf8', env: environment() }).stdout, /Events +3\n/);
});
