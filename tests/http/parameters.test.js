// Gives each route of docs/openapi.yaml each parameter and body: wrong, at its limit and one past it.
import assert from 'node:assert/strict';
import { after, before, test } from 'node:test';
import { call, checkReply, operations, raw, urlOf } from '../support/openapi.js';
import { ask, share } from '../support/sharing.js';
import { ownData, tourOf } from '../support/tours.js';
import { sample } from '../support/tracedeck.js';

const HUGE = '9'.repeat(40);
const NOT_TEXT = ['%00', '1%00', '%ff', '%ed%a0%80'].map(raw);

let server, id;
before(async () => {
  server = await share([sample('lttng-pipeline')], ownData());
  [{ id }] = await server.indexed();
});
after(() => server.stop());

/** A request that is sound, and cheap with any limit. */
function soundValues({ name, parameters }, varied) {
  const places = { id, rank: 7502, view: 'call', tour: 'none', kind: /^st(art|op)|key$/.test(varied) ? 'latency' : 'profile' };
  const values = Object.fromEntries(parameters.filter((each) => each.required).map((each) => [each.name, each.example ?? places[each.name]]));
  if (values.kind === 'latency') Object.assign(values, { start: 'sched_waking', stop: 'sched_switch' });
  return name === 'exportPage' && varied !== 'tour' ? { ...values, filter: '$rank == 9' } : values;
}

function soundBody({ name, requestBody }) {
  return requestBody && JSON.stringify(name === 'movePresenter' ? { trace: id, query: '' } : tourOf([]));
}

/** The values that a schema just takes, and some that it does not. */
function edgesOf({ type, enum: choices, minimum, maximum, maxItems, minLength, maxLength, pattern }) {
  const notNumbers = type === 'integer' ? ['x', '1.5', '1e3', '0x1', ' 1', '', -1, HUGE] : [];
  if (choices) return { good: choices, bad: [...notNumbers, 2, 'x', `${choices[0]}x`] };
  if (maximum) return { good: [minimum, maximum], bad: [...notNumbers, minimum - 1, BigInt(maximum) + 1n] };
  if (maxItems) return { good: [Array(maxItems).fill('c0').join()], bad: [Array(maxItems + 1).fill('c0').join(), 'x'.repeat(20_000)] };
  assert.ok(maxLength, 'every parameter has a limit');
  const bad = ['x'.repeat(maxLength + 1), ...(minLength ? [''] : [])];
  if (!pattern) return { good: [], longest: 'x'.repeat(maxLength), bad };
  const url = (length) => 'https://'.padEnd(length - 1, 'x') + '/';
  if (pattern.includes('http')) return { good: [url(maxLength)], bad: [url(maxLength + 1), 'x', 'javascript://x/'] };
  return { good: ['+0'.padEnd(maxLength, '0'), '+1.5ms'], bad: [...bad, 'x', '', '1h', '0.1ns', HUGE, `-${HUGE}`, '9223372036854775808', '+9223372036854775807'] };
}

function assertRefused({ status, body, what }, statuses) {
  assert.ok(statuses.includes(status), `${what}: ${status}`);
  assert.match(body.error, /\S+ \S+ \S+/, what);
}

for (const operation of operations) {
  test(`${operation.method} ${operation.path} checks its parameters`, async () => {
    const attempt = (name, value) => call(server.asOwner, operation.name, { ...soundValues(operation, name), [name]: value }, soundBody(operation));
    for (const { name, schema, required, in: place } of operation.parameters) {
      const inPath = place === 'path';
      const { good = [], bad, longest } = inPath && !schema.maximum ? { bad: ['x'.repeat(20_000), raw('..%2F..')] } : edgesOf(schema);
      const others = inPath ? [] : [[1, 1], ...(required ? [undefined] : [])];
      for (const value of [...bad, ...NOT_TEXT, ...others]) assertRefused(await attempt(name, value), inPath ? [400, 404] : [400]);
      for (const value of good) {
        const { status, body, what } = await attempt(name, value);
        assert.ok(status !== 400 && status < 500, `${what}: ${body.error}`);
      }
      if (!longest) continue;
      const { status, body, what } = await attempt(name, longest);
      assert.ok(status < 500 && !body.error?.includes(`${longest.length} bytes`), what);
    }
    const crowd = Object.fromEntries(Array.from({ length: 101 }, (_, i) => [`p${i}`, '']));
    assertRefused(await call(server.asOwner, operation.name, { ...soundValues(operation), ...crowd }, soundBody(operation)), [400]);
  });
}

test('times and numbers at the far ends of their ranges get an answer', async () => {
  const times = ['-9223372036854775807', '-1', '0', '9223372036854775807'];
  for (const operation of operations) {
    const names = operation.parameters.filter(({ schema }) => schema.pattern?.includes('ms')).map(({ name }) => name);
    const choices = names.flatMap((name) => times.map((time) => ({ [name]: time })));
    if (names.includes('begin')) choices.push(...times.flatMap((begin) => times.map((end) => ({ begin, end }))));
    for (const choice of choices) {
      const { status, what } = await call(server.asOwner, operation.name, { ...soundValues(operation), slack: 2n ** 62n - 1n, ...choice });
      assert.ok(BigInt(choice.begin ?? times[0]) > BigInt(choice.end ?? times.at(-1)) ? status === 400 : status < 500, `${what}: ${status}`);
    }
  }
});

test('the clock offsets after an ID are checked', async () => {
  for (const offsets of ['', 'x', '0', '0_x', `0_${HUGE}`, '1_1', `0-${HUGE}_1`]) {
    assertRefused(await call(server.get, 'listEvents', { id: `${id}~${offsets}` }), [400, 404, 422]);
  }
});

test('every route refuses too large a body before it has been sent', async () => {
  for (const operation of operations) {
    const most = operation.requestBody?.['x-max-bytes'] ?? (operation.method === 'GET' ? 0 : 4 << 20);
    const headers = { 'authorization': `Bearer ${server.ownerLink().split('=').at(-1)}`, 'content-length': most + 1 };
    const reply = await ask(server.url + urlOf(operation, soundValues(operation)), { method: operation.method, headers });
    const body = checkReply(operation, { status: reply.status, type: reply.headers['content-type'], text: String(reply.body) }, operation.name);
    assertRefused({ ...reply, body, what: operation.name }, [413]);
  }
});

test('every route with a body refuses a wrong one, and takes the largest right one', async () => {
  const wrong = ['', 'null', '[]', '{}', '{"trace":"\\u0000"}', '['.repeat(100_000), Buffer.from('{"trace":"\xff"}', 'latin1')];
  for (const operation of operations.filter(({ requestBody }) => requestBody)) {
    for (const body of wrong) assertRefused(await call(server.asOwner, operation.name, soundValues(operation), body), [400, 422]);
  }
  const statusOf = async (name, body, padding = 0) => (await call(server.asOwner, name, name === 'addTour' ? { id } : {}, JSON.stringify(body).padEnd(padding))).status;
  const withStops = (count) => statusOf('addTour', tourOf(Array(count).fill({ state: {} })));
  const withQuery = (length) => statusOf('movePresenter', { trace: id, query: 'x'.repeat(length) });
  assert.deepEqual([await withStops(1000), await withStops(1001), await withQuery(24_576), await withQuery(24_577)], [201, 422, 200, 413]);
  assert.deepEqual([await statusOf('addTour', tourOf([]), 1 << 20), await statusOf('addTour', tourOf([]), (1 << 20) + 1)], [201, 422]);
});

test("one guest's wrong request is not the answer to another's", async () => {
  const statusOf = async (query) => (await server.get(`/api/traces/${id}/events?${query}`)).status;
  assert.deepEqual([await statusOf('limit=1&limit=1'), await statusOf('limit=1')], [400, 200]);
});
