// What users stored with each release, frozen. Never change these files: every later release must open them as they are.
import assert from 'node:assert/strict';
import { createHash } from 'node:crypto';
import { join } from 'node:path';
import { test } from 'node:test';
import { handoutContent } from '../support/files.js';
import { events, info, output, root, sample, serve } from '../support/tracedeck.js';

const frozen = (name) => join(root, 'tests/released/0.1', name);

test('0.1: a recording keeps its ID, ranks, times and fields', () => {
  const { id, warnings } = info(frozen('trace'));
  assert.deepEqual([id, warnings], ['24cffce9ab39ecd4', []]);
  const all = events(frozen('trace')).map(({ rank, time, name, cpu, tid, comm, fields }) => [rank, time, name, cpu, tid, comm, fields]);
  assert.deepEqual(all[78], [78, '1798198916893073057', 'ring_take', 0, 96, 'reader', { text: 'ic', head: 8, tail: 8, _marks_length: 0, marks: [] }]);
  assert.equal(createHash('sha256').update(JSON.stringify(all)).digest('hex'), '1c3508c9ce427c269b59853d4ad0059ae1c78e9416e7ce6e03f82cd5bd7ecaab');
});

test('0.1: a probe file gives the same events', () => {
  const plan = JSON.parse(output(['probes', 'check', '--vm', frozen('probes.xml'), '--format', 'json']));
  assert.deepEqual(plan.events, ['do_sys_openat2_entry', 'do_sys_openat2_reread', 'do_sys_openat2_return', 'sched_switch']);
});

test('0.1: a view made from a drawing shows the same', () => {
  const texts = (rank) => output(['render', frozen('trace'), '--view', frozen('ring'), '--event', rank]).match(/[^>]+(?=<\/text>)/g);
  assert.deepEqual(texts(63), ['writer moved &quot;the quic&quot;', 'ring_put at 0x8']);
  assert.deepEqual(texts(78), ['reader moved &quot;ic&quot;', 'The ring is empty.', 'ring_put at 0x8', 'ring_take at 0x8']);
});

test('0.1: a lane file gives the same lanes', async () => {
  const server = await serve([frozen('trace'), '--views', frozen('traffic')]);
  const [{ id }] = await server.indexed();
  const { lanes, problems } = await server.json(`/api/traces/${id}/lanes`);
  await server.stop();
  const group = lanes.find(({ title }) => title === 'Ring traffic');
  assert.deepEqual(lanes.filter(({ parent }) => parent === group.id).map(({ title }) => title).sort(), ['reader', 'writer']);
  assert.deepEqual(problems, []);
});

test('0.1: a tour is exported with all its stops', () => {
  const page = output(['export', sample('client-server'), '--format', 'html', '--tour', frozen('tour.json'), '-o', '-']);
  for (const title of ['A view and its source', 'Who runs meanwhile?', 'A report, written by hand']) assert.ok(handoutContent(page).includes(title), title);
});
