// A signal, a killed worker or a client that vanishes leaves no process and no temporary file.
import assert from 'node:assert/strict';
import { once } from 'node:events';
import { existsSync, mkdirSync, readdirSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { request } from 'node:http';
import { connect } from 'node:net';
import { dirname, join } from 'node:path';
import { test } from 'node:test';
import { generate } from '../support/generate.js';
import { eventually, pack } from '../support/intake.js';
import { childrenOf, ofProcess, place, stateOf } from '../support/leftovers.js';
import { follow } from '../support/sharing.js';
import { output, sample, scratch, serve } from '../support/tracedeck.js';
import { writeView, xsl } from '../support/views.js';

const { trace: long } = generate(400_000);
const SLOWLY = ['--reader', 'babeltrace'];
const ATTEMPTS = 20;

const endless = writeView({
  id: 'endless',
  transform: xsl(`<xsl:variable name="many" select="str:tokenize(str:padding(1000, 'x'), '')"/>
    <xsl:template match="/">${'<xsl:for-each select="$many">'.repeat(4)}${'</xsl:for-each>'.repeat(4)}</xsl:template>`),
});

/** Runs a command and freezes it at a moment when the condition holds. One that slips past is run again. */
async function frozen(args, condition) {
  for (let attempt = 0; attempt < ATTEMPTS; attempt++) {
    const own = place();
    const run = own.start(args);
    const { pid } = run.child;
    // Without yielding, since the moment may be short.
    const isOver = () => stateOf(pid) === 'Z';
    const deadline = Date.now() + 20_000;
    while (!isOver() && !condition(own) && Date.now() < deadline);
    run.child.kill('SIGSTOP');
    while (!'TZ'.includes(stateOf(pid)));
    if (stateOf(pid) === 'T' && condition(own)) return { ...own, ...run };
    run.child.kill('SIGKILL');
    await run.ended;
  }
  assert.fail(`never caught tracedeck ${args.join(' ')}`);
}

const hasFile = (pattern) => (own) => own.files().some((path) => pattern.test(path));
const hasWorker = (own) => own.processes(/-worker/).length > 0;

async function assertEndsCleanly(args, condition, signal = 'SIGTERM', ending = signal) {
  const { child, ended, assertClean } = await frozen(args, condition);
  child.kill(signal);
  child.kill('SIGCONT');
  assert.equal(await ended, ending, args.join(' '));
  await assertClean();
}

test('a signal leaves no draft, no reader and no part of the model', async () => {
  const isIndexing = (own) => hasFile(/heap-/)(own) && hasWorker(own);
  await assertEndsCleanly(['export', long, '-o', 'out.json', ...SLOWLY], isIndexing);
  await assertEndsCleanly(['pack', long, '-o', 'out.tar.xz'], hasFile(/^out/), 'SIGHUP');
  await assertEndsCleanly(['report', 'cpu', long, ...SLOWLY], isIndexing, 'SIGINT');
  await assertEndsCleanly(['serve', long, '--port', 0, ...SLOWLY], isIndexing, 'SIGTERM', 0);
});

test('a server that stops while it rebuilds the model leaves no part of it', async () => {
  // The model should take longer than the tenth of a second that the request waits.
  const { trace } = generate(4_000_000);
  const { env, assertClean } = place();
  output(['report', 'cpu', trace], { env });
  const indexes = join(env.XDG_CACHE_HOME, 'tracedeck/index');
  rmSync(join(indexes, readdirSync(indexes).find((name) => !name.includes('.')), 'derived/model'));
  const server = await serve([trace], { env: { ...env, TRACEDECK_SYSROOT: scratch() } });
  await server.get(`/api/traces/${(await server.indexed())[0].id}/reports/cpu?wait=0`);
  assert.equal(await server.stop(), 0);
  await assertClean();
});

test('a signal leaves no half of an unpacked archive or of a scanned source tree', async () => {
  const archive = pack(long, 'long.tar.gz');
  const sizeIn = (folder) => statSync(join(folder, largest), { throwIfNoEntry: false })?.size;
  const [largest] = readdirSync(long).sort((a, b) => statSync(join(long, b)).size - statSync(join(long, a)).size);
  const isUnpacking = ({ files, env }) =>
    files().some((path) => path.endsWith(`/${largest}`) && sizeIn(join(env.XDG_CACHE_HOME, dirname(path))) < sizeIn(long));
  await assertEndsCleanly(['info', archive], isUnpacking);

  const source = join(scratch(), 'source');
  mkdirSync(source);
  for (let i = 0; i < 200; i++) writeFileSync(join(source, `${i}.c`), `int f${i}(void)\n{\n}\n`.repeat(2000));
  await assertEndsCleanly(['source', sample('lttng-pipeline'), '--event', 7502, '--source', source], hasFile(/\.partial$/));
});

test('a signal or a killed worker in the middle of a render leaves nothing', async () => {
  const render = ['render', sample('fd-tables'), '--view', endless, '--event', 0, '-o', 'out.svg'];
  await assertEndsCleanly(render, hasWorker);

  const { child, ended, said, processes, assertClean } = await frozen(render, hasWorker);
  for (const pid of processes(/render-worker/)) process.kill(pid, 'SIGKILL');
  child.kill('SIGCONT');
  assert.equal(await ended, 1);
  // The worker may have run out of time while its parent stood still.
  assert.match(said.stderr, /the process that drew the view was killed; try again|took too long/);
  await assertClean();
});

/** A server with a render worker and no work in the background. It has no source, which it would start to scan. */
async function started() {
  const own = place();
  const server = await serve([long, '--views', endless], { env: { ...own.env, TRACEDECK_SYSROOT: scratch() } });
  const api = `/api/traces/${(await server.indexed())[0].id}`;
  const [{ rank }] = (await server.json(`${api}/events?filter=sched_switch&limit=1`)).events;
  const draw = () => server.get(`${api}/events/${rank}/views/context-switch.svg`);
  assert.equal((await draw()).status, 200);
  const indexes = join(own.env.XDG_CACHE_HOME, 'tracedeck/index');
  await eventually(() => readdirSync(indexes).some((name) => existsSync(join(indexes, name, 'derived/descriptors'))));
  await eventually(() => own.files().length === 0);

  function beginUpload() {
    const head = ['POST /api/traces?name=a.tar HTTP/1.1', 'Host: localhost', `Authorization: Bearer ${server.ownerLink().split('=').at(-1)}`, 'Content-Length: 9999'];
    const socket = connect(new URL(server.url).port, '127.0.0.1').on('error', () => {});
    socket.write(`${head.join('\r\n')}\r\n\r\nthe start`);
    return socket;
  }
  const begin = (path) => request(server.url + api + path, { agent: false }).on('error', () => {}).on('response', (reply) => reply.on('error', () => {})).end();
  return { ...own, server, api, draw, beginUpload, begin };
}

test('a server that is told to stop waits for no upload, stream, render or export', async () => {
  for (const signal of ['SIGTERM', 'SIGHUP']) {
    const { server, files, processes, draw, beginUpload, begin, assertClean } = await started();
    // Left alone, this worker would keep the server for two minutes.
    for (const pid of processes(/render-worker/)) process.kill(pid, 'SIGSTOP');
    const drawing = draw().catch(() => {});
    const clients = [beginUpload(), begin('/export.html?view=endless'), begin('/events.csv')];
    await Promise.all([once(clients[2], 'response'), follow(server), eventually(() => files().length), eventually(() => processes(/render-worker/).length > 1)]);
    const deadline = Date.now() + 60_000;
    process.kill(server.pid, signal);
    await assertClean();
    assert.ok(Date.now() < deadline);
    assert.equal(await server.stop(), 0);
    for (const client of clients) client.destroy();
    await drawing;
  }
});

test('a server lets go of what vanished clients and killed workers had, and its workers die with it', async () => {
  const { server, api, files, processes, draw, beginUpload, begin, assertClean } = await started();
  const connections = () => ofProcess(server.pid, 'net/tcp').split('\n').map((line) => line.trim().split(/ +/));
  const port = Number(new URL(server.url).port).toString(16).toUpperCase().padStart(4, '0');
  const halfClosed = () => connections().filter(([, local, , state]) => local?.endsWith(`:${port}`) && state === '08');

  const clients = [beginUpload(), begin('/export.html?view=endless'), begin('/events.csv')];
  await Promise.all([once(clients[2], 'response'), eventually(() => files().length)]);
  for (const client of clients) client.destroy();
  // The hang-up and the data reach the server as one.
  process.kill(server.pid, 'SIGSTOP');
  const hasty = beginUpload().end();
  await eventually(() => hasty.writableFinished);
  process.kill(server.pid, 'SIGCONT');
  const deadline = Date.now() + 60_000;
  await eventually(async () => (await server.get(`${api}/export.html?limit=1&view=call`)).status === 200);
  await eventually(() => halfClosed().length + files().length === 0);
  assert.ok(Date.now() < deadline);

  await Promise.all(Array.from({ length: 8 }, draw));
  const workers = processes(/render-worker/);
  for (const pid of workers) process.kill(pid, 'SIGKILL');
  await eventually(() => workers.every((pid) => stateOf(pid) === 'Z'));
  assert.equal((await draw()).status, 200);
  assert.equal(childrenOf(server.pid).length, 1);

  process.kill(server.pid, 'SIGKILL');
  await assertClean();
});
