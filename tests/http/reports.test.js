// The reports' routes, and the descriptor tables that views and the files report are given.
import assert from 'node:assert/strict';
import { after, test } from 'node:test';
import { simulateFiles, writeStory } from '../support/descriptors.js';
import { output, sample, seeded, serve } from '../support/tracedeck.js';
import { elements } from '../support/views.js';

const whole = simulateFiles(1, 80_000);
// The same, but begun in mid-call, and with a stretch lost. Times still tell the events' places in the whole.
const [CUT, GAP, RESUMED] = [whole.calls[50].entry + 1, 5000, 5300];
const flawedStory = [...whole.story.slice(CUT, GAP), { lost: RESUMED - GAP }, ...whole.story.slice(RESUMED, 12_000)];
const server = await serve([sample('lttng-pipeline'), writeStory(whole.story), writeStory(flawedStory)]);
const [pipeline, simulated, flawed] = (await server.indexed()).map(({ id }) => `/api/traces/${id}`);
after(() => server.stop());

const report = (trace, kind, query = {}) => server.json(`${trace}/reports/${kind}?${new URLSearchParams(query)}`);
/** The descriptors of each listed thread's table just after an event, with their files. */
async function tablesAt(trace, rank) {
  const response = await server.get(`${trace}/events/${rank}/views/fd-tables.xml`);
  const xml = (await response.text()).match(/<after>.*<\/after>/s)[0];
  const files = new Map(elements(xml, 'file').map((file) => [file.id, file]));
  return [...xml.matchAll(/<table .*?<\/table>/gs)].map(([text]) => ({
    ...elements(text, 'table')[0],
    tids: elements(text, 'thread').map(({ tid }) => Number(tid)),
    slots: elements(text, 'descriptor').map((slot) => ({ ...slot, file: files.get(slot.file) })),
  }));
}

test("after its exec, sort reads the first pipe, writes the second, and shares bash's 3", async () => {
  const tables = await tablesAt(pipeline, 5242);
  const [sort, bash] = [162, 160].map((tid) => tables.find(({ tids }) => tids.includes(tid)).slots);
  assert.deepEqual(sort.map(({ fd, file }) => [fd, file.kind, file.name ?? file.since]), [
    ['0', 'pipe', '4698'], ['1', 'pipe', '4733'], ['2', 'file', '/dev/console'], ['3', 'file', '/var/tmp/o'],
  ]);
  assert.equal(sort[3].file.id, bash.find(({ fd }) => fd === '3').file.id);
  for (const [view, rank] of [['fd-tables', 5242], ['process-tree', 5242], ['task-states', 3350]]) {
    assert.match(await (await server.get(`${pipeline}/events/${rank}/views/${view}.svg`)).text(), />inferred from /);
  }
  assert.equal((await server.json(`${pipeline}/events/5242`)).views[0].id, 'process-tree');
});

test('at random events, in any order, the tables are those of a simulated system', async () => {
  const random = seeded(2);
  for (let round = 0; round < 60; round++) {
    const { exit, table } = whole.moments[whole.moments.length - 1 - random(round % 2 ? whole.moments.length : 4000)];
    const { slots } = (await tablesAt(simulated, exit)).find(({ current }) => current);
    assert.deepEqual(
      slots.map(({ fd, file, cloexec }) => [Number(fd), file.name ?? `pipe of event ${file.since}`, cloexec === 'true', file.position && Number(file.position)]),
      table.map(([fd, file, cloexec, position]) => [fd, file.name, cloexec, position]),
    );
    assert.deepEqual(slots.map(({ file }) => slots.findIndex((slot) => slot.file === file)), table.map(([, file]) => table.findIndex((slot) => slot[1] === file)));
  }
});

test('after a cut or a gap, a descriptor is unknown or right, and known again once it is opened', async () => {
  const rankOf = (exit) => exit - CUT - (exit >= RESUMED ? RESUMED - GAP : 0);
  const from = (first, count) => whole.moments.filter(({ exit }) => exit >= first).slice(0, count);
  for (const { exit, table } of [...from(CUT, 25), ...from(RESUMED, 25), ...from(11_000, 5)]) {
    const { slots, complete } = (await tablesAt(flawed, rankOf(exit))).find(({ current }) => current);
    assert.equal(complete, 'false');
    for (const { fd, file } of slots) {
      const [, truth] = table.find(([each]) => each === Number(fd));
      assert.ok(file.kind === 'unknown' || (file.kind === truth.kind && [undefined, truth.name].includes(file.name)), `fd ${fd} at ${exit}`);
    }
    if (exit >= 11_000) assert.deepEqual(slots.map(({ file }) => file.kind), table.map(([, file]) => file.kind));
  }
  assert.match((await report(flawed, 'files')).notes[0], /events were lost/);
});

test('over random spans, the files report adds up the calls of a simulated system', async () => {
  const random = seeded(3);
  for (const tid of [null, null, 1, 3]) {
    const begin = random(60_000);
    const end = begin + random(20_000);
    const expected = new Map();
    for (const call of whole.calls.filter((each) => each.entry >= begin && each.entry <= end && (tid ?? each.tid) === each.tid)) {
      const row = expected.get(call.file) ?? { total_ns: 0, opens: 0, reads: 0, read_bytes: 0, writes: 0, write_bytes: 0 };
      row.total_ns += call.exit - call.entry;
      row[call.name === 'openat' ? 'opens' : `${call.name}s`]++;
      if (call.name !== 'openat') row[`${call.name}_bytes`] += Math.max(call.ret, 0);
      expected.set(call.file, row);
    }
    const { rows } = await report(simulated, 'files', { begin, end, limit: 100_000, ...(tid && { tid }) });
    const pick = ({ file, total_ns, opens, reads, read_bytes, writes, write_bytes }) => [file, { total_ns, opens, reads, read_bytes, writes, write_bytes }];
    assert.deepEqual(new Map(rows.map(pick)), expected);
  }
});

test("the route gives the command's rows, and each row's filter finds its events", async () => {
  const { reports } = await server.json(`${pipeline}/reports`);
  assert.deepEqual(reports.filter(({ lacks }) => lacks).map(({ kind }) => kind), ['memory']);
  for (const { kind } of reports.filter(({ kind }) => !['memory', 'latency', 'critical-path'].includes(kind))) {
    const { rows, total } = await report(pipeline, kind, { tid: 162 });
    assert.deepEqual(rows, JSON.parse(output(['report', kind, sample('lttng-pipeline'), '--tid', 162, '--format', 'json'])));
    assert.ok(total > 0 && total === rows.length, kind);
    for (const row of rows.filter(({ filter }) => filter).slice(0, 5)) {
      const from = row.worst_rank ?? row.rank ?? 0;
      const { events } = await server.json(`${pipeline}/events?${new URLSearchParams({ filter: row.filter, from, limit: 1 })}`);
      assert.ok(from === 0 || kind === 'cpu' ? events.length : events[0].rank === from, `${kind}: ${row.filter}`);
    }
  }
});

test('a limit keeps the first rows of any order', async () => {
  const { rows: all } = await report(pipeline, 'blocking', { sort: 'rank' });
  assert.deepEqual(all.map(({ rank }) => rank), all.map(({ rank }) => rank).sort((a, b) => a - b));
  for (const [sort, sign] of [['duration_ns', -1], ['syscall', 1], ['waker_tid', 1]]) {
    for (const reverse of [0, 1]) {
      const known = all.map((row) => row[sort]).filter((value) => value !== null);
      known.sort((a, b) => (reverse ? -sign : sign) * (Number(a > b) - Number(a < b)));
      const { rows, total } = await report(pipeline, 'blocking', { sort, reverse, limit: 7 });
      assert.deepEqual([total, rows.map((row) => row[sort])], [all.length, known.slice(0, 7)]);
    }
  }
  assert.match(await (await server.get(`${pipeline}/reports/cpu.csv?limit=1`)).text(), /^tid,comm,cpu_ns,.*\n160,bash,179001010,.*\n$/);
});

test('a bad request for a report is refused with its cause', async () => {
  for (const [path, status, sentence] of [
    ['nope', 404, /choose one of events/], ['cpu?by=file', 400, /thread, process/], ['cpu?sort=x', 400, /sorted by 'x'/],
    ['cpu?limit=0', 400, /from 1 to/], ['cpu?limit=100001', 400, /limit/], ['cpu?tid=-1', 400, /tid/],
    ['cpu?begin=5&end=4', 400, /swap/], ['latency?start=(&stop=x', 400, /start filter/], ['profile?from=x', 400, /calls or from samples/],
    ['memory', 422, /--probes memory/], ['profile?from=samples', 422, /--probes profile/],
  ]) {
    const response = await server.get(`${pipeline}/reports/${path}`);
    assert.match((await response.json()).error, sentence);
    assert.equal(response.status, status, path);
  }
});
