// The simulated trace of the large benchmark, small: every answer that the simulation knows.
import assert from 'node:assert/strict';
import { after, test } from 'node:test';
import { generate } from '../support/generate.js';
import { info, output, seeded, serve } from '../support/tracedeck.js';
import { parse, writeView } from '../support/views.js';

const known = generate(400_000);
const server = await serve([known.trace]);
const [{ id }] = await server.indexed();
after(() => server.stop());

const page = (query) => server.json(`/api/traces/${id}/events?${new URLSearchParams(query)}`);
const report = (...args) => JSON.parse(output(['report', ...args, known.trace, '--format', 'json']));

const filters = {
  '': known.events,
  '$name == "sched_switch"': known.names.sched_switch,
  [`$tid == ${known.thread.tid}`]: known.thread.events,
  [`$cpu == ${known.cpu.number}`]: known.cpu.events,
  [`$cpu != ${known.cpu.number} && $cpu >= 0`]: known.events - known.cpu.events,
  '$name == "syscall_exit_read" && ret == 256': known.readsOf256,
  [known.needle.toUpperCase()]: 1,
};

test('the counts, the span and the CPU time are those of the simulation', () => {
  const { events, end, classes, warnings } = info(known.trace);
  assert.deepEqual([events, end, warnings], [known.events, known.end, []]);
  assert.deepEqual(Object.fromEntries(classes.map(({ name, count }) => [name, count])), known.names);
  assert.equal(report('cpu', '--tid', known.thread.tid)[0].cpu_ns, known.thread.cpuNs);
  assert.equal(report('syscalls').find(({ name }) => name === 'write').count, known.names.syscall_exit_write);
});

test('each kind of filter has its exact count, and its last page ends where the listing does', async () => {
  for (const [filter, count] of Object.entries(filters)) {
    const last = await page({ filter, offset: count - 1 });
    assert.deepEqual([last.total, last.complete, last.progress, last.next], [count, true, 1, null], filter);
    const lines = output(['events', known.trace, '--filter', filter]).trimEnd().split('\n');
    assert.deepEqual([lines.length, parseInt(lines.at(-1))], [count, last.events[0].rank], filter);
    assert.equal((await page({ filter, from: last.events[0].rank })).offset, count - 1, filter);
  }
});

test('a filter on thread, CPU and fields together agrees with the same one that no shortcut applies to', () => {
  const parts = ['$comm == "n*"', '$cpu < 3', 'ret > 200', 'ret <= 256', 'ret >= -4', '$pid != 1000'];
  const list = (filter) => output(['events', known.trace, '--filter', filter, '--from', 5000, '--limit', 700]);
  assert.equal(list(parts.join(' && ')).split('\n').length, 701);
  assert.equal(list(parts.join(' && ')), list(`!(${parts.map((part) => `!(${part})`).join(' || ')})`));
});

test('with wait=0 a slow scan tells how far it is, and other requests are answered meanwhile', async () => {
  const filter = `${'$comm matches "(.*)*x{9}" && $rank > 0 || '.repeat(4)}$rank == ${known.events - 1}`;
  const shares = [];
  let answer;
  do {
    const response = await server.get(`/api/traces/${id}/events?${new URLSearchParams({ filter, wait: 0 })}`);
    answer = await response.json();
    assert.equal(response.status, answer.complete ? 200 : 202);
    shares.push(answer.progress);
    assert.equal((await page({ from: 7, limit: 1 })).events[0].rank, 7);
  } while (!answer.complete);
  assert.deepEqual(shares, [...shares].sort((a, b) => a - b));
  assert.deepEqual(answer.events.map(({ rank }) => rank), [known.events - 1]);
});

test('a history by thread, which skips the times of sleep, has what a plain filter finds', async (t) => {
  const histories = [
    ['prev_tid', 'next_tid', '$name == "sched_switch"'],
    ['next_tid', 'prev_tid', '$name == "sched_switch"'],
    ['next_tid', 'tid', '$name == "sched_wak*" and tid > 1100 and tid != 2000'],
    ['next_tid', '$tid', '$name == "syscall_*_openat"'],
  ];
  const queries = histories.map(
    ([same, key, filter], index) => `<history name="h${index}" same="${same}" key="${key}" filter='${filter}' before="3" after="3"/>`,
  );
  const viewed = await serve([known.trace, '--views', writeView({ filter: '$name == "sched_switch"', queries: queries.join('') })]);
  t.after(viewed.stop);
  const random = seeded(4);
  const ranksOf = async (filter) => (await page({ filter, limit: 10_000 })).events.map(({ rank }) => rank);
  for (let round = 0; round < 12; round++) {
    const filter = round < 2 ? `${['prev', 'next'][round]}_tid == 0` : '$name == "sched_switch"';
    const [{ rank, fields }] = (await page({ filter, from: random(known.events - 20_000), limit: 1 })).events;
    const data = parse(await (await viewed.get(`/api/traces/${id}/events/${rank}/views/test.xml`)).text());
    for (const [index, [same, key, own]] of histories.entries()) {
      const all = await ranksOf(`!(!(${own}) || ${key} != ${fields[same]})`);
      const expected = [...all.filter((at) => at <= rank).slice(-3), ...all.filter((at) => at > rank).slice(0, 3)];
      const found = data.children.find(({ attributes }) => attributes.name === `h${index}`).children;
      assert.deepEqual(found.map(({ attributes }) => Number(attributes.rank)), expected, `h${index} at ${rank}`);
    }
  }
});
