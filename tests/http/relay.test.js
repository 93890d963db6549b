// serve net://..., with LTTng's own daemons and a user-space session on loopback.
import assert from 'node:assert/strict';
import { execFileSync, spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { chmodSync } from 'node:fs';
import { hostname } from 'node:os';
import { dirname, join } from 'node:path';
import { test } from 'node:test';
import { eventually, listedWhen } from '../support/intake.js';
import { freePorts } from '../support/ports.js';
import { events, refuses, run, scratch, serve } from '../support/tracedeck.js';

/** Daemons of an ordinary user, in a home of their own: root's would be the machine's. */
async function startLttng(t) {
  const home = scratch();
  chmodSync(dirname(home), 0o755);
  chmodSync(home, 0o777);
  const user = process.getuid() === 0 ? { uid: 65534, gid: 65534 } : {};
  const options = { ...user, cwd: home, env: { PATH: process.env.PATH, HOME: home, LTTNG_HOME: home, LTTNG_UST_REGISTER_TIMEOUT: '60000' } };
  const [control, data, live, agent] = await freePorts(4);
  const ports = Object.entries({ control, data, live }).map(([name, port]) => `--${name}-port=tcp://127.0.0.1:${port}`);
  const daemons = [
    spawn('lttng-sessiond', ['--no-kernel', `--agent-tcp-port=${agent}`], { ...options, stdio: 'ignore' }),
    spawn('lttng-relayd', [...ports, `--output=${home}/copy`], { ...options, stdio: 'ignore' }),
  ];
  const exits = daemons.map((daemon) => once(daemon, 'exit'));
  t.after(() => Promise.all([...daemons.map((daemon) => daemon.kill()), ...exits]));
  const relay = `net://127.0.0.1:${live}`;
  const lttng = (...args) => execFileSync('lttng', ['--no-sessiond', ...args], { ...options, stdio: 'pipe' });
  await eventually(() => spawnSync('lttng', ['--no-sessiond', 'list'], options).status === 0);
  await eventually(() => /has no live session/.test(run(['serve', '--port', '0', relay]).stderr));

  function start(name) {
    lttng('create', name, '--live=100000', `--set-url=net://127.0.0.1:${control}:${data}`);
    lttng('enable-event', '--userspace', 'lttng_ust_libc:*');
    lttng('add-context', '--userspace', '--type=vpid', '--type=vtid', '--type=procname');
    lttng('start');
    return `${relay}/host/${hostname()}/${name}`;
  }
  const trace = (...command) =>
    execFileSync(command[0], command.slice(1), { ...options, env: { ...options.env, LD_PRELOAD: 'liblttng-ust-libc-wrapper.so.1' } });
  return { relay, lttng, start, trace, copy: join(home, 'copy'), relayd: daemons[1] };
}

test('a live session is served as it grows, and reads as the relay’s copy does', async (t) => {
  const { relay, lttng, start, trace, copy, relayd } = await startLttng(t);
  const address = start('lesson');
  for (const wrong of [relay, `${address}-2`]) refuses(['serve', '--port', '0', wrong], 1, new RegExp(`name one of ${address}\n`));
  const server = await serve([address]);
  t.after(server.stop);
  const { id, name } = await listedWhen(server, ({ live }) => live);
  const list = async (query) => (await server.json(`/api/traces/${id}/events?limit=1000&${query}`)).events;
  const sawOf = (comm) => eventually(async () => (await list(`filter=$comm=="${comm}"`)).length);

  trace('ls', '/');
  await sawOf('ls');
  const early = await list('');
  trace('date');
  await sawOf('date');
  assert.deepEqual((await list('')).slice(0, early.length), early);
  lttng('stop');
  lttng('destroy');
  const ended = await listedWhen(server, ({ state }) => state === 'ready');
  const copied = events(copy);
  assert.deepEqual([name, ended.tracer, ended.live, ended.events], ['lesson', 'lttng-ust', false, copied.length]);
  assert.deepEqual(await list(''), copied.slice(0, 1000));

  // A relay that goes away takes nothing with it.
  const second = await serve([start('cut')]);
  t.after(second.stop);
  trace('date');
  const seen = await listedWhen(second, ({ events: count }) => count > 0);
  relayd.kill('SIGKILL');
  assert.ok((await listedWhen(second, ({ state }) => state === 'ready')).events >= seen.events);
  assert.match((await second.json(`/api/traces/${seen.id}`)).warnings.join(), /the connection to net:.* broke/);
  refuses(['serve', '--port', '0', address], 1, /cannot reach an LTTng relay at net:\/\/127\.0\.0\.1:\d+/);
  refuses(['info', address], 1, /only 'tracedeck serve' reads a live session/);
});
