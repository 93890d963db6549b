// The model, as a view's $data shows it.
import assert from 'node:assert/strict';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { simulate, switchTo, write } from '../support/system.js';
import { events, sample, scratch, seeded, serve } from '../support/tracedeck.js';
import { elements } from '../support/views.js';

const view = scratch();
writeFileSync(join(view, 'template.svg'), '<svg xmlns="http://www.w3.org/2000/svg"/>');
writeFileSync(join(view, 'view.xml'), `<view id="model" title="Model"><match filter="$rank present"/>
  <template href="template.svg"/><model name="calls"/><model name="threads"/><model name="cpus"/></view>`);

const part = (xml, name) => xml.slice(xml.indexOf(`<${name}`), xml.indexOf(`</${name}>`));

/** Each call as "entry-return". */
const callsIn = (xml) =>
  part(xml, 'calls').split('<call ').slice(1).map((call) =>
    ['entry', 'return'].map((role) => elements(call, 'event').find((event) => event.role === role)?.rank ?? '').join('-'));

async function withModel(trace, body) {
  const server = await serve([trace, '--views', view]);
  try {
    const [{ id }] = await server.indexed();
    await body(async (rank) => (await server.get(`/api/traces/${id}/events/${rank}/views/model.xml`)).text());
  } finally {
    await server.stop();
  }
}

test("the LTTng sample's sleep, process tree and exits", () =>
  withModel(sample('lttng-pipeline'), async (dataAt) => {
    const entry = await dataAt(7502);
    assert.deepEqual(elements(entry, 'call'), [{ name: 'clock_nanosleep', kind: 'syscall', current: 'true', duration_ns: '201123240' }]);
    const children = elements(entry, 'process').filter((process) => process.ppid === '160');
    assert.deepEqual(children.map(({ pid, comm }) => `${pid} ${comm}`), ['161 seq', '162 sort', '163 gzip', '164 wc', '165 sleep']);

    const [{ rank }] = events(sample('lttng-pipeline'), '--from', 7502, '--filter', 'prev_tid == 165');
    const threads = Object.fromEntries(elements(part(await dataAt(rank), 'threads'), 'thread').map((thread) => [thread.tid, thread]));
    const { state, previous_state, wait, syscall, changed } = threads[165];
    assert.deepEqual([state, previous_state, wait, syscall, changed], ['blocked', 'running', 'interruptible', 'clock_nanosleep', 'true']);
    assert.deepEqual([threads[160].syscall, threads[162].state], ['wait4', 'exited']);
  }));

test('calls that lack an end, and lost events, leave no false pair', () => {
  const story = [
    switchTo(0, 1), 'syscall_exit_read', 'syscall_entry_rt_sigreturn', 'syscall_entry_read', 'g_entry', 'f_entry',
    'syscall_exit_read', 'irq_handler_exit', 'f_return', 'syscall_entry_read', { lost: 2 }, 'work', switchTo(0, 1), 'syscall_exit_read',
  ];
  return withModel(write(story.map((event) => (typeof event === 'string' ? { name: event } : event))), async (dataAt) => {
    const expected = ['', '-1', '2-', '3-6', '3-6 4-', '3-6 5-', '3-6', '-7', '-8', '9-', '', '', '-12'];
    for (const [rank, calls] of expected.entries()) assert.equal(callsIn(await dataAt(rank)).join(' '), calls, `rank ${rank}`);
    assert.equal(elements(await dataAt(10), 'thread')[0].state, 'unknown');
  });
});

test('the model at any rank is what the simulated system was', () => {
  const { story, truth } = simulate(140_000);
  const random = seeded(4);
  const lastSteps = story.flatMap((event, rank) => (event.fields?.prev_tid === 6 ? [rank] : [])).slice(0, 40);
  const ranks = [...lastSteps, 32_767, 32_768, 139_999, ...Array.from({ length: 150 }, () => random(story.length))];
  assert.ok(ranks.some((rank) => truth[rank].calls.some((call) => call.return - call.entry > 32_768)));
  return withModel(write(story), async (dataAt) => {
    for (const rank of ranks) {
      const data = await dataAt(rank);
      assert.deepEqual(callsIn(data), truth[rank].calls.map((call) => `${call.entry}-${call.return ?? ''}`), `rank ${rank}`);
      const states = elements(part(data, 'threads'), 'thread').map((thread) => thread.state);
      assert.deepEqual(states, truth[rank].states.filter((state) => state !== 'unknown'), `rank ${rank}`);
    }
  });
});
