// Runs the built tracedeck as a user would, with folders of the tests' own.
import assert from 'node:assert/strict';
import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { setTimeout as sleep } from 'node:timers/promises';
import { fileURLToPath } from 'node:url';

export const root = fileURLToPath(new URL('../..', import.meta.url));
export const buildFolder = process.env.TRACEDECK_BUILD ?? join(root, 'build');
export const program = join(buildFolder, 'tracedeck');
/** A sanitizer holds much memory of its own, so that ours cannot be measured. */
export const isSanitized = Boolean(process.env.TRACEDECK_SANITIZER);
export const sample = (name) => join(root, 'samples', name);

export const shared = (path = '') => join(root, '../shared', path);
/** Options for a test that needs the public test files. */
export const needsShared = { skip: !existsSync(shared('traces')) && 'there is no ../shared folder' };

let scratchRoot;

/** A new empty folder, removed when the test process ends. */
export function scratch() {
  if (!scratchRoot) {
    scratchRoot = mkdtempSync(join(tmpdir(), 'tracedeck-test-'));
    process.on('exit', () => rmSync(scratchRoot, { recursive: true, force: true }));
  }
  return mkdtempSync(join(scratchRoot, 'f'));
}

/** The tests share one cache, since the guest kernel and the source scan are slow to make. */
export function environment(extra = {}) {
  return {
    ...process.env,
    XDG_CACHE_HOME: process.env.TRACEDECK_TEST_CACHE ?? join(buildFolder, 'test-cache'),
    XDG_CONFIG_HOME: join(buildFolder, 'test-config'),
    XDG_DATA_HOME: join(buildFolder, 'test-data'),
    TRACEDECK_ACCEL: 'tcg',
    ...extra,
  };
}

/** Runs to the end and returns { status, stdout, stderr }. A crash fails the test. */
export function run(args, { env, ...options } = {}) {
  const defaults = { encoding: 'utf8', maxBuffer: 1 << 30, timeout: 600_000, env: environment(env) };
  const done = spawnSync(program, args.map(String), { ...defaults, ...options });
  assert.equal(done.signal, null, `tracedeck ${args.join(' ')} ended with ${done.signal}: ${done.stderr}`);
  return done;
}

/** The standard output of a run that must succeed. */
export function output(args, options) {
  const done = run(args, options);
  assert.equal(done.status, 0, `tracedeck ${args.join(' ')}: ${done.stderr}`);
  return done.stdout;
}

/** Asserts that a run fails with this status and a message that matches. */
export function refuses(args, status, message, options) {
  const done = run(args, options);
  assert.match(done.stderr, message);
  assert.equal(done.status, status, done.stderr);
}

export const info = (trace, options) => JSON.parse(output(['info', trace, '--format', 'json'], options));

export function events(trace, ...args) {
  const lines = output(['events', trace, '--format', 'jsonl', ...args]).split('\n');
  return lines.filter(Boolean).map((line) => JSON.parse(line));
}

const OWNER_SECRET = 'the-owner-of-the-tests';

const servers = new Set();
process.on('exit', () => servers.forEach((child) => child.kill()));

/** Starts `tracedeck serve` on a free loopback port. Call stop() when done. */
export async function serve(args, { env } = {}) {
  const child = spawn(program, ['serve', '--port', '0', ...args], { env: environment({ TRACEDECK_OWNER_SECRET: OWNER_SECRET, ...env }) });
  const exited = once(child, 'exit');
  servers.add(child.once('exit', () => servers.delete(child)));
  let stderr = '';
  child.stderr.on('data', (text) => (stderr += text));
  const [line] = await Promise.race([once(createInterface(child.stdout), 'line'), exited]);
  assert.match(String(line), /^https?:/, `tracedeck serve did not start: ${stderr}`);
  // A test that fails before stop() must not keep its process alive.
  for (const handle of [child, child.stdin, child.stdout, child.stderr]) handle.unref();

  const url = line.replace(/\/([?#].*)?$/, '');
  const token = line.match(/token=(.*)/)?.[1];
  const as = (secret) => (path, options) =>
    fetch(url + path, { ...options, headers: { ...(secret && { authorization: `Bearer ${secret}` }), ...options?.headers } });
  const get = as(token);
  async function json(path) {
    const response = await get(path);
    assert.equal(response.status, 200, `${path}: ${await response.clone().text()}`);
    return response.json();
  }
  /** The list of traces, once none is being indexed. */
  async function indexed() {
    for (;;) {
      const { traces } = await json('/api/traces');
      if (traces.every((trace) => trace.state !== 'indexing')) return traces;
      await sleep(20);
    }
  }
  async function stop() {
    child.ref();
    child.kill();
    return (await exited)[0];
  }
  const ownerLink = (path = '/') => `${url}${path}#owner=${OWNER_SECRET}`;
  return { url, link: line, token, ownerLink, pid: child.pid, get, asOwner: as(OWNER_SECRET), json, indexed, stop, stderr: () => stderr };
}

/** A seeded source of integers in [0, bound). */
export function seeded(seed) {
  let state = BigInt(seed);
  return (bound) => {
    state = BigInt.asUintN(64, state * 6364136223846793005n + 1442695040888963407n);
    return Number(state >> 32n) % bound;
  };
}
