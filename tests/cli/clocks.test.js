// Several CTF traces in one timeline, and offsets between their clocks.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { twoClocks } from '../support/intake.js';
import { events, info, refuses, serve } from '../support/tracedeck.js';

const order = (list) => list.map(({ name }) => name[0]).join('');
const uuid = (digit) => `uuid = "${'00000000-0000-0000-0000-000000000000'.replaceAll('0', digit)}";`;

test('clocks with one origin or one identity make one timeline without a word', () => {
  for (const clock of ['absolute = true;', uuid(1)]) {
    const found = info(twoClocks(clock, clock));
    assert.deepEqual([found.events, found.warnings, found.clocks], [6, [], []]);
  }
});

test('unrelated clocks are named, with the offset that starts them together', () => {
  for (const clocks of [[], ['', ''], [uuid(1), uuid(2)]]) {
    const trace = twoClocks(...clocks);
    const found = info(trace);
    assert.deepEqual(found.clocks, [
      { folders: ['board'], parts: [0], begin: '1000', end: '1200', offset: '0' },
      { folders: ['host'], parts: [1], begin: '5000000000', end: '5000000200', offset: '0' },
    ]);
    const [, offset] = found.warnings.join().match(/clocks of board and host are unrelated.* --offset '(\S+)'/);
    assert.equal(offset, 'board=4.999999000s');
    assert.equal(order(events(trace, '--offset', offset)), 'bhbhbh');
    assert.equal(order(events(trace)), 'bbbhhh');
  }
});

test('an offset is exact, and must name a part of the trace', () => {
  const trace = twoClocks();
  const moved = events(trace, '--offset', 'host/=-4999998.95us');
  assert.deepEqual(moved.slice(0, 2).map(({ name, time }) => [name, time]), [['board', '1000'], ['host', '1050']]);
  refuses(['info', trace, '--offset', 'hos=1s'], 2, /no CTF trace there.* 'board', 'host'/);
  for (const wrong of ['board', 'board=', 'board=soon', 'board=1e30'])
    refuses(['info', trace, '--offset', wrong], 2, /takes a folder of the trace and a time/);
});

test('offsets follow the ID in a link, and any server of the trace opens it', async (t) => {
  const trace = twoClocks();
  const { id } = info(trace);
  const [moved, plain] = await Promise.all([serve([trace, '--offset', 'board=4999999050']), serve([trace])]);
  t.after(() => Promise.all([moved.stop(), plain.stop()]));
  const [listed] = await moved.indexed();
  assert.equal(listed.id, `${id}~0_4999999050`);
  for (const server of [moved, plain]) {
    assert.equal(order((await server.json(`/api/traces/${listed.id}/events`)).events), 'hbhbhb');
    assert.equal(order((await server.json(`/api/traces/${id}/events`)).events), 'bbbhhh');
    assert.equal((await server.indexed()).length, 1);
  }
  assert.deepEqual((await moved.json(`/api/traces/${listed.id}`)).warnings, []);
  assert.equal((await plain.json(`/api/traces/${id}~1_7~0_7`)).id, `${id}~0-1_7`);
  for (const wrong of ['~', '~2_1', '~1-0_1', '~0_', '~0_9223372036854775808'])
    assert.equal((await plain.get(`/api/traces/${id}${wrong}`)).status, 400, wrong);

  // Each set of offsets is an index, so guests may make only a few.
  for (const offset of [1, 2]) await plain.json(`/api/traces/${id}~0_${offset}`);
  assert.match((await (await plain.get(`/api/traces/${id}~0_3`)).json()).error, /ask the server's owner/);
  assert.equal((await plain.asOwner(`/api/traces/${id}~0_3`)).status, 200);
  await plain.json(`/api/traces/${id}~0_3`);
});
