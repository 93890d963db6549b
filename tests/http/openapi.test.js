// Holds the server to docs/openapi.yaml: its routes, their parameters and its replies.
import assert from 'node:assert/strict';
import { readdirSync, readFileSync, truncateSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { after, before, test } from 'node:test';
import { Validator } from '@seriousme/openapi-schema-validator';
import { counting, pack, twoClocks } from '../support/intake.js';
import { oddNames } from '../support/odd-names.js';
import { call, checkReply, operations, specPath } from '../support/openapi.js';
import { share } from '../support/sharing.js';
import { ownData, tourOf } from '../support/tours.js';
import { output, root, sample, scratch } from '../support/tracedeck.js';
import { writeView } from '../support/views.js';

const sources = readdirSync(join(root, 'server/http')).filter((name) => /^(api.*|parameter)\.c$/.test(name));
const code = sources.map((name) => readFileSync(join(root, 'server/http', name), 'utf8')).join('\n');
const routes = [...code.matchAll(/{ "([A-Z]+)", "([^"]+)", (route_\w+)/g)].map(([, method, path, answer]) => ({ route: `${method} /api/${path}`, answer }));
const routeOf = ({ method, path }) => `${method} ${path.replace('{id}', 'ID').replace('{rank}', 'RANK').replace('{kind}.csv', 'NAME').replace(/{\w+}/, 'NAME')}`;

/** The parameters that a function of the server names, itself or through those that it calls. */
function parametersOf(name, seen = new Set()) {
  const bodies = seen.has(name) ? [] : (code.match(new RegExp(`^\\w[^\\n(;]*\\b${name}\\([^;{]*\\n{\\n[^]*?\\n}`, 'gm')) ?? []);
  seen.add(name);
  return bodies.flatMap((body) => [
    ...[...body.matchAll(/(?:request_parameter\([^,]+|\(subject),\s+"(\w+)"/g)].map(([, parameter]) => parameter),
    ...body.match(/\w+(?=\()/g).flatMap((callee) => parametersOf(callee, seen)),
  ]);
}

const distinct = (list) => [...new Set(list)].sort();

test('the file is valid OpenAPI 3.1, of this release', async () => {
  const validator = new Validator();
  assert.deepEqual(await validator.validate(specPath), { valid: true });
  assert.deepEqual([validator.version, `tracedeck ${validator.specification.info.version}\n`], ['3.1', output(['--version'])]);
});

test('the file and the server have the same routes, with the same parameters', () => {
  assert.deepEqual(distinct(operations.map(routeOf)), routes.map(({ route }) => route).sort());
  for (const operation of operations) {
    const { answer } = routes.find(({ route }) => route === routeOf(operation));
    const described = operation.parameters.filter((each) => each.in === 'query').map(({ name }) => name);
    assert.deepEqual(described.sort(), distinct(parametersOf(answer)), operation.name);
  }
});

test('a reply that does not fit is noticed', () => {
  const presenter = operations.find(({ name }) => name === 'getPresenter');
  const check = (status, type, body) => () => checkReply(presenter, { status, type, text: JSON.stringify(body) }, '');
  const good = { place: null, guests: 0 };
  check(200, 'application/json', good)();
  for (const body of [{ place: null }, { ...good, guests: '0' }, { ...good, more: 1 }]) assert.throws(check(200, 'application/json', body));
  for (const status of [201, 418]) assert.throws(check(status, 'application/json', { error: '' }), /status/);
  assert.throws(check(200, 'text/plain', good), /type/);
});

function cutShort() {
  const trace = counting(3000);
  const stream = join(trace, readdirSync(trace).find((name) => name !== 'metadata'));
  truncateSync(stream, readFileSync(stream).length - 7);
  return trace;
}

function unreadable() {
  const trace = scratch();
  writeFileSync(join(trace, 'metadata'), '/* CTF 1.8 */ trace {');
  return trace;
}

let server, traces;
before(async () => {
  const brokenView = writeView({ files: { 'view.xml': '<view' } });
  const whole = [oddNames(), ...['lttng-pipeline', 'pipe-calls', 'ring-driver'].map(sample), twoClocks(), cutShort(), counting(0)];
  server = await share([...whole, unreadable(), '--views', brokenView], ownData());
  traces = await server.indexed();
});
after(() => server.stop());

const answered = new Set();

/** The body of a reply that fits the file and has one of these statuses. */
async function ask(name, values, { statuses = [200], body } = {}) {
  const reply = await call(server.asOwner, name, values, body);
  assert.ok(statuses.includes(reply.status), `${reply.what}: ${reply.status} ${reply.body?.error}`);
  if (reply.status < 300) answered.add(name);
  return reply.body;
}

const ready = () => traces.filter(({ state }) => state === 'ready');

test('traces, events, source and views fit the file', async () => {
  await ask('listTraces');
  for (const { id } of traces) await ask('getTrace', { id });
  await ask('listEvents', { id: traces.at(-1).id }, { statuses: [422] });
  await ask('listEvents', { id: traces[0].id, filter: 'ret ==' }, { statuses: [400] });
  for (const { id } of ready()) {
    await ask('listViews', { id });
    await ask('downloadEvents', { id, end: '+1ms' });
    await ask('listEvents', { id, filter: 'nothing == 1', wait: 0 }, { statuses: [200, 202] });
    const { events } = await ask('listEvents', { id, summary: 1, limit: 10_000 });
    for (const { rank } of new Map(events.map((event) => [event.name, event])).values()) await ask('getEvent', { id, rank });
  }
  const pipeline = { id: traces[1].id, rank: 7502 };
  await ask('getSource', { ...pipeline, wait: 0 }, { statuses: [200, 202] });
  await ask('getSource', pipeline);
  for (const name of ['getPicture', 'getViewData']) await ask(name, { ...pipeline, view: 'call' });
});

test('every lane fits the file, drawn and pointed at', async () => {
  for (const { id } of ready()) {
    const { lanes, fields } = await ask('listLanes', { id });
    const ids = [...lanes.filter((lane) => lane.kind !== 'group' && !/^e:/.test(lane.id)), ...fields.slice(0, 2)].map((lane) => lane.id);
    await ask('drawLanes', { id });
    await ask('drawLanes', { id, lanes: ['none', ...ids.slice(-199)].join(), filter: 'ret < 0', arrows: 1 });
    for (const lane of ids.slice(0, 8).concat(ids.slice(-12))) {
      for (const step of ['next', undefined]) await ask('getPoint', { id, lane, time: '+1ms', step });
    }
  }
});

const TYPES = { text: 'string', time: 'string', list: 'object' };

test('every report fits the file, and its rows fit its columns', async () => {
  const described = operations.find(({ name }) => name === 'getReport').parameters.find(({ name }) => name === 'kind').schema.enum;
  const filled = new Set();
  for (const { id } of ready().slice(0, 2)) {
    const { reports } = await ask('listReports', { id });
    assert.deepEqual(reports.map(({ kind }) => kind), described);
    const [{ tid }] = (await ask('getReport', { id, kind: 'cpu' })).rows;
    const needs = { 'critical-path': { tid }, 'latency': { start: 'sched_waking', stop: 'sched_switch' } };
    for (const { kind, by: choices, lacks } of reports) {
      for (const by of [undefined, ...choices]) {
        const values = { id, kind, by, ...needs[kind] };
        const { rows = [], columns } = await ask('getReport', values, { statuses: [lacks ? 422 : 200] });
        if (rows.length) filled.add(kind);
        for (const row of rows) {
          assert.deepEqual(Object.keys(row), columns.map(({ member }) => member));
          for (const { member, kind: cells } of columns) assert.ok(row[member] === null || typeof row[member] === (TYPES[cells] ?? 'number'), member);
        }
      }
    }
    await ask('downloadReport', { id, kind: 'cpu' });
  }
  assert.deepEqual(distinct(filled), distinct(described));
});

test('tours, exports, sharing and uploads fit the file', async () => {
  const { id } = traces[2];
  const body = JSON.stringify(tourOf([{ state: { e: 1 }, question: 'Why?' }]));
  const { id: tour, revision } = await ask('addTour', { id }, { body, statuses: [201] });
  await ask('saveTour', { id, tour, revision }, { body });
  await ask('saveTour', { id, tour: 'other' }, { body, statuses: [201] });
  await ask('saveTour', { id, tour }, { body, statuses: [409] });
  for (const each of (await ask('listTours', { id })).tours) await ask('getTour', { id, tour: each.id });
  await ask('exportPage', { id, tour });
  await ask('deleteTour', { id, tour, revision });

  await ask('movePresenter', {}, { body: JSON.stringify({ trace: id, query: '?e=1' }) });
  for (const name of ['getSession', 'getGuestLink', 'getPresenter', 'followPresenter', 'stopPresenting']) await ask(name);
  const archive = readFileSync(pack(counting(5), 'five.tar'));
  await ask('getTrace', { id: (await ask('openArchive', { name: 'five.tar' }, { body: archive, statuses: [202] })).id });
});

test('every route has been seen to answer', () => {
  assert.deepEqual(distinct(answered), distinct(operations.map(({ name }) => name)));
});

test('a stranger may use no route, and a guest none that the file keeps for the owner', async () => {
  const stranger = (url, options) => fetch(server.url + url, options);
  const values = { id: traces[0].id, rank: 0, view: 'call', kind: 'cpu', tour: 'none', limit: 0 };
  for (const { name, isOwners } of operations) {
    assert.equal((await call(stranger, name, values)).status, 403, name);
    assert.equal((await call(server.get, name, values)).status === 403, isOwners, name);
  }
});
