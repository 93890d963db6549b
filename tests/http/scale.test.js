// The simulated trace of the large benchmark, small: every answer that the simulation knows.
import assert from 'node:assert/strict';
import { after, test } from 'node:test';
import { generate } from '../support/generate.js';
import { info, output, serve } from '../support/tracedeck.js';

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
  const parts = ['$comm == "n*"', '$cpu < 3', 'ret > 200', '$pid != 1000'];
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
