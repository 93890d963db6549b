// Gives tracedeck folders of its own, and finds whatever it has left in them or running.
import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { eventually } from './intake.js';
import { environment, program, scratch } from './tracedeck.js';

const TEMPORARY = /heap-|\.part(ial)?$|incoming\/|uploads\/|unpacked\/\w+\/files/;

/** What `read` gives, or `otherwise` if its file has gone meanwhile. */
function ifThere(read, otherwise) {
  try {
    return read();
  } catch {
    return otherwise;
  }
}

export const ofProcess = (pid, file) => ifThere(() => readFileSync(`/proc/${pid}/${file}`, 'utf8'), '');
export const stateOf = (pid) => ofProcess(pid, 'stat').match(/.*\) (.)/s)?.[1];
export const childrenOf = (pid) =>
  ifThere(() => readdirSync(`/proc/${pid}/task`), []).flatMap((tid) => ofProcess(pid, `task/${tid}/children`).match(/\d+/g) ?? []);
export const renderWorkersOf = (pid) => childrenOf(pid).filter((child) => ofProcess(child, 'cmdline').includes('render-worker'));

const below = (folder, prefix = '') =>
  ifThere(() => readdirSync(folder), []).flatMap((name) => [prefix + name, ...below(join(folder, name), `${prefix}${name}/`)]);

/** With `sharesCache`, the cache is that of all the tests, and is not looked at. */
export function place({ sharesCache = false } = {}) {
  const [cwd, temporary, cache] = [scratch(), scratch(), scratch()];
  const env = { TMPDIR: temporary, ...(!sharesCache && { XDG_CACHE_HOME: cache }) };
  const files = () => [...readdirSync(cwd), ...readdirSync(temporary), ...below(cache).filter((path) => TEMPORARY.test(path))];

  /** Those that have inherited this place, however far down, and whose command line matches. */
  const processes = (pattern = /./) =>
    readdirSync('/proc').map(Number).filter((pid) => pid && ofProcess(pid, 'environ').includes(`TMPDIR=${temporary}\0`) && pattern.test(ofProcess(pid, 'cmdline')));

  function start(args) {
    const child = spawn(program, args.map(String), { cwd, env: environment(env), timeout: 600_000 });
    const said = { stdout: '', stderr: '' };
    for (const name of Object.keys(said)) child[name].on('data', (text) => (said[name] += text));
    return { child, said, ended: once(child, 'close').then(([status, signal]) => status ?? signal) };
  }

  async function assertClean(wanted = []) {
    await eventually(() => processes().length === 0, 'its processes to end');
    assert.deepEqual(files(), wanted);
    assert.ok(![cwd, temporary, cache].some((folder) => ofProcess('self', 'mountinfo').includes(folder)));
  }
  return { cwd, env, files, processes, start, assertClean };
}
