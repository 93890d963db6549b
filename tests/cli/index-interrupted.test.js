import assert from 'node:assert/strict';
import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { chmodSync, copyFileSync, cpSync, mkdirSync, readdirSync, readFileSync, statSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { test } from 'node:test';
import { setTimeout as sleep } from 'node:timers/promises';
import { u32, writeTrace } from '../support/ctf.js';
import { environment, info, program, scratch, serve } from '../support/tracedeck.js';

const numbers = (count, options) =>
  writeTrace({ classes: { e: { n: u32 } }, events: Array.from({ length: count }, (_, n) => ({ name: 'e', time: n, fields: { n } })), ...options });

const TOTAL = 200_000;
const long = numbers(TOTAL);

/** Starts `info` on the long trace, and stops it with SIGSTOP once it has written some events. */
async function pausedIndexer(cache) {
  const child = spawn(program, ['info', long], { env: environment({ XDG_CACHE_HOME: cache }) });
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
    const { events, warnings } = info(long, { env: { XDG_CACHE_HOME: cache } });
    assert.deepEqual([events, warnings], [TOTAL, []]);
  }
});

test('a server ends while it and a request wait for another process to index', async () => {
  const cache = scratch();
  const { child, ended } = await pausedIndexer(cache);
  try {
    const server = await serve([long, long, long], { env: { XDG_CACHE_HOME: cache } });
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
  cpSync(numbers(3), join(session, 'ust'), { recursive: true });
  chmodSync(join(session, 'ust'), 0o755);
  const beside = open();
  chmodSync(join(session, 'kernel'), 0o755);
  const readable = open();
  assert.deepEqual([alone.status, beside.status, readable.status, readable.stderr], [1, 0, 0, '']);
  for (const { stderr } of [alone, beside]) assert.match(stderr, /session\/kernel \(Permission denied\); check its owner/);
});

test('after --, the name of a trace may start with a dash', () => {
  const cwd = scratch();
  numbers(3, { folder: join(cwd, '-t') });
  assert.match(spawnSync(program, ['info', '--', '-t'], { cwd, encoding: 'utf8', env: environment() }).stdout, /Events +3\n/);
});
