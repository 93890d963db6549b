// A simulated trace of 100 million events, against one of 10 million and against Babeltrace.
import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { rmSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { environment, program, scratch, seeded, serve } from '../support/tracedeck.js';
import { anonymousMegabytes, bytesIn, median, milliseconds } from './measure.js';

const REQUESTS = 100;
const seconds = (ms) => `${(ms / 1000).toFixed(2)} s`;

/** Output goes to /dev/null, so that only the command is measured. */
function commandMs(command, args, cache) {
  const options = { stdio: ['ignore', 'ignore', 'inherit'], env: environment({ XDG_CACHE_HOME: cache }) };
  return milliseconds(async () => assert.deepEqual(await once(spawn(command, args.map(String), options), 'exit'), [0, null]));
}

/** Indexes into an empty cache through a server, as a user who opens the trace would. */
async function openCold({ trace, events }) {
  const cache = scratch();
  const start = performance.now();
  const server = await serve([trace, '--source', scratch()], { env: { XDG_CACHE_HOME: cache } });
  const api = `/api/traces/${(await server.json('/api/traces')).traces[0].id}`;
  assert.equal((await server.json(`${api}/events?summary=1`)).events.length, 200);
  const firstMs = performance.now() - start;
  let [entry, peakMb] = [{ state: 'indexing' }, 0];
  while (entry.state === 'indexing') {
    await sleep(20);
    peakMb = Math.max(peakMb, anonymousMegabytes(server.pid));
    [entry] = (await server.json('/api/traces')).traces;
  }
  const indexMs = performance.now() - start;
  assert.deepEqual([entry.state, entry.events], ['ready', events]);
  await server.stop();
  return { cache, api, firstMs, indexMs, peakMb };
}

async function measureIndexing(bench, large, small) {
  const [ofSmall, ofLarge] = [await openCold(small), await openCold(large)];
  const peerMs = await commandMs('babeltrace2', ['-o', 'dummy', large.trace]);
  bench.row({ what: 'First events, empty cache', value: ofLarge.firstMs, unit: 'ms', target: '< 1000' });
  bench.row({ what: 'Whole index, times faster than babeltrace2 -o dummy', value: peerMs / ofLarge.indexMs, unit: 'x', target: '>= 10', peer: `${seconds(ofLarge.indexMs)} against ${seconds(peerMs)}` });
  bench.row({ what: 'Whole index, against a tenth of the events', value: ofLarge.indexMs / ofSmall.indexMs, unit: 'x', target: '<= 11', peer: seconds(ofSmall.indexMs) });
  bench.row({ what: 'Anonymous memory while indexing', value: ofLarge.peakMb, unit: 'MB', target: '< 400', peer: `${ofSmall.peakMb.toFixed(0)} MB for a tenth` });
  bench.row({ what: 'Index on disk, against the trace', value: bytesIn(ofLarge.cache) / bytesIn(large.trace), unit: 'x', target: '<= 1', peer: `${(bytesIn(large.trace) / 1e9).toFixed(2)} GB of trace` });
  bench.row({ what: 'Opening again (info)', value: await commandMs(program, ['info', large.trace], ofLarge.cache), unit: 'ms', target: '< 100' });

  const textMs = await commandMs(program, ['events', small.trace], ofSmall.cache);
  const peerTextMs = await commandMs('babeltrace2', [small.trace]);
  bench.row({ what: 'events as text (a tenth), times faster than babeltrace2', value: peerTextMs / textMs, unit: 'x', target: '>= 10', peer: `${seconds(textMs)} against ${seconds(peerTextMs)}` });
  rmSync(ofSmall.cache, { recursive: true });
  return ofLarge;
}

/** The 95th percentile of requests for path(random), none of them repeated. */
async function requestMs(server, path, count = REQUESTS) {
  const random = seeded(1);
  const times = [];
  while (times.length < count) {
    const url = path(random);
    let status;
    times.push(await milliseconds(async () => {
      const response = await server.get(url);
      await response.arrayBuffer();
      ({ status } = response);
    }));
    assert.ok(status === 200 || status === 404, `${url}: ${status}`);
  }
  return times.sort((a, b) => a - b)[Math.floor(0.95 * count)];
}

async function measurePaging(bench, { server, api, known }) {
  const { begin, end } = await server.json(api);
  const timeAt = (random) => BigInt(begin) + ((BigInt(end) - BigInt(begin)) * BigInt(random(1e6))) / 1_000_000n;
  const page = `${api}/events?summary=1`;
  const byRank = await requestMs(server, (random) => `${page}&from=${random(known.events)}`);
  const byTime = await requestMs(server, (random) => `${page}&at=${timeAt(random)}`);
  const nearEnd = String(BigInt(end) - 20_000n).replace(/\d{9}$/, '.$&');
  const peerMs = await commandMs('babeltrace2', ['--clock-gmt', '--begin', nearEnd, known.trace]);
  bench.row({ what: 'A page by rank', value: byRank, unit: 'ms', target: '< 5' });
  bench.row({ what: 'A page by time', value: byTime, unit: 'ms', target: '< 5' });
  bench.row({ what: 'A page by time, times faster than babeltrace2 --begin at the end', value: peerMs / byTime, unit: 'x', target: '>= 1000', peer: seconds(peerMs) });
}

async function measureFilters(bench, { server, api, known }) {
  async function count(filter, expected) {
    const ask = (query) => server.json(`${api}/events?${new URLSearchParams({ filter, ...query })}`);
    let page;
    const firstMs = await milliseconds(async () => (page = await ask({ summary: 1 })));
    const restMs = await milliseconds(async () => {
      while (!page.complete) page = await ask({ limit: 0 });
    });
    assert.equal(page.total, expected, filter);
    return { firstMs, wholeMs: firstMs + restMs };
  }
  for (const [what, filter, expected] of [
    ['name', '$name == "syscall_entry_openat"', known.names.syscall_entry_openat],
    ['thread', `$tid == ${known.thread.tid}`, known.thread.events],
    ['CPU', `$cpu == ${known.cpu.number}`, known.cpu.events],
  ]) {
    bench.row({ what: `Filter by ${what}: first page and exact count`, value: (await count(filter, expected)).wholeMs, unit: 'ms', target: '< 50' });
  }
  for (const [what, filter, expected, target] of [
    ["Filter on a field's value", '$name == "syscall_exit_read" && ret == 256', known.readsOf256, '>= 100'],
    ['Bare text search', known.needle, 1, '>= 30'],
  ]) {
    const { firstMs, wholeMs } = await count(filter, expected);
    bench.row({ what, value: known.events / wholeMs / 1000, unit: 'M events/s', target, peer: `first page after ${firstMs.toFixed(0)} ms` });
  }
}

async function measureTimeline(bench, { server, api }) {
  const { lanes, begin, end } = await server.json(`${api}/lanes`);
  const chosen = lanes.filter(({ kind }) => kind === 'states').slice(0, 50).map(({ id }) => id);
  const whole = BigInt(end) - BigInt(begin);
  const times = [];
  for (let span = whole; span > 1000n; span /= 4n) {
    times.push(await requestMs(server, (random) => {
      const from = BigInt(begin) + ((whole - span) * BigInt(random(1000))) / 1000n;
      return `${api}/timeline?begin=${from}&end=${from + span}&width=2000&lanes=${chosen}`;
    }, 20));
  }
  bench.row({ what: 'Timeline, 50 lanes by 2,000 pixels, at the worst zoom', value: Math.max(...times), unit: 'ms', target: '< 20', peer: `${median(times).toFixed(1)} ms at the median zoom` });
}

async function measureViews(bench, { server, api, known }) {
  const random = seeded(2);
  for (const view of (await server.json(`${api}/views`)).views) {
    const ranks = [];
    while (ranks.length < 20) {
      const query = new URLSearchParams({ filter: view.filter, from: random(known.events), limit: 1 });
      ranks.push((await server.json(`${api}/events?${query}`)).events[0]?.rank);
    }
    if (ranks.includes(undefined)) continue;
    const value = await requestMs(server, () => `${api}/events/${ranks.pop()}/views/${view.id}.svg?theme=light`, 20);
    bench.row({ what: `The view ${view.id}, the slowest of 20 ranks`, value, unit: 'ms', target: '< 30' });
  }
}

async function measureReports(bench, known, cache) {
  const options = {
    latency: ['--start', '$name == "syscall_entry_read"', '--stop', '$name == "syscall_exit_read"', '--key', '$tid'],
    'critical-path': ['--tid', known.thread.tid],
  };
  for (const kind of ['events', 'cpu', 'syscalls', 'irq', 'wakeup', 'latency', 'blocking', 'critical-path', 'ipc', 'files']) {
    const value = await commandMs(program, ['report', kind, known.trace, ...(options[kind] ?? [])], cache);
    bench.row({ what: `report ${kind}`, value, unit: 'ms', target: '< 2000' });
  }
}

export default async function (bench) {
  const known = bench.largeTrace();
  const { cache, api } = await measureIndexing(bench, known, bench.largeTrace(0.1));
  const server = await serve([known.trace, '--source', scratch()], { env: { XDG_CACHE_HOME: cache } });
  for (const measure of [measureFilters, measurePaging, measureTimeline, measureViews]) {
    await measure(bench, { server, api, known });
  }
  bench.row({ what: 'Anonymous memory after all those requests', value: anonymousMegabytes(server.pid), unit: 'MB', target: '< 400' });
  await server.stop();
  await measureReports(bench, known, cache);
  rmSync(cache, { recursive: true });
}
