// A simulated trace of 100 million events, against one of 10 million and against Babeltrace.
import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { rmSync } from 'node:fs';
import { cpus } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { environment, program, scratch, seeded, serve } from '../support/tracedeck.js';
import { requestMs, serveLarge } from './large.js';
import { anonymousMegabytes, bringIntoMemory, bytesIn, median, milliseconds, percentile95, processorMs } from './measure.js';

const REQUESTS = 100;
const seconds = (ms) => `${(ms / 1000).toFixed(2)} s`;

/** Output goes to /dev/null, so that only the command is measured. */
function commandMs(command, args, cache) {
  const options = { stdio: ['ignore', 'ignore', 'inherit'], env: environment({ XDG_CACHE_HOME: cache }) };
  return milliseconds(async () => assert.deepEqual(await once(spawn(command, args.map(String), options), 'exit'), [0, null]));
}

/** From the start of a server to its first page, and to the end of any indexing. It scans no kernel source. */
async function open({ trace, events }, cache) {
  for (const folder of [trace, cache]) bringIntoMemory(folder);
  const start = performance.now();
  const server = await serve([trace, '--source', scratch()], { env: { XDG_CACHE_HOME: cache } });
  const api = `/api/traces/${(await server.json('/api/traces')).traces[0].id}`;
  assert.equal((await server.json(`${api}/events?summary=1`)).events.length, 200);
  const firstMs = performance.now() - start;
  const [pagesMs, told] = [[], []];
  let [entry, peakMb] = [{ state: 'indexing' }, 0];
  while (entry.state === 'indexing') {
    await sleep(50);
    peakMb = Math.max(peakMb, anonymousMegabytes(server.pid));
    [entry] = (await server.json('/api/traces')).traces;
    told.push({ ms: performance.now() - start, progress: entry.progress });
    pagesMs.push(await requestMs(server, `${api}/events?summary=1&from=${entry.events >> 1}`));
  }
  const indexMs = performance.now() - start;
  assert.deepEqual([entry.state, entry.events], ['ready', events]);
  await server.stop();
  const progressError = Math.max(...told.map(({ ms, progress }) => Math.abs(progress - ms / indexMs)));
  return { firstMs, indexMs, peakMb, progressError, pageMs: percentile95(pagesMs) };
}

async function measurePeer(large, small) {
  for (const { trace } of [large, small]) bringIntoMemory(trace);
  const nearEnd = String(BigInt(large.end) - 20_000n).replace(/\d{9}$/, '.$&');
  return {
    textMs: await commandMs('babeltrace2', [small.trace]),
    seekMs: await commandMs('babeltrace2', ['--clock-gmt', '--begin', nearEnd, large.trace]),
    decodeMs: await commandMs('babeltrace2', ['-o', 'dummy', large.trace]),
  };
}

async function measureIndexing(bench, large, small, peer) {
  // An earlier benchmark may have filled it.
  rmSync(join(large.cache, 'tracedeck'), { recursive: true, force: true });
  const [ofSmall, ofLarge] = [await open(small, small.cache), await open(large, large.cache)];
  bench.row({ what: 'First events, empty cache', value: ofLarge.firstMs, unit: 'ms', target: '< 1000', peer: `a page takes ${ofLarge.pageMs.toFixed(1)} ms while indexing goes on` });
  bench.row({ what: 'Whole index, times faster than babeltrace2 -o dummy', value: peer.decodeMs / ofLarge.indexMs, unit: 'x', target: '>= 10', peer: `${seconds(ofLarge.indexMs)} against ${seconds(peer.decodeMs)}` });
  bench.row({ what: 'Whole index, against a tenth of the events', value: ofLarge.indexMs / ofSmall.indexMs, unit: 'x', target: '<= 11', peer: seconds(ofSmall.indexMs) });
  bench.row({ what: 'Progress shown, at its furthest from the share of the time that had passed', value: 100 * ofLarge.progressError, unit: '%' });
  bench.row({ what: 'Anonymous memory while indexing', value: ofLarge.peakMb, unit: 'MB', target: '< 400', peer: `${ofSmall.peakMb.toFixed(0)} MB for a tenth` });
  bench.row({ what: 'Index on disk, against the trace', value: bytesIn(large.cache) / bytesIn(large.trace), unit: 'x', target: '<= 1', peer: `${(bytesIn(large.trace) / 1e9).toFixed(2)} GB of trace; the goal is half` });
  bench.row({ what: 'Opening again, to the first page', value: (await open(large, large.cache)).firstMs, unit: 'ms', target: '< 100' });

  const textMs = await commandMs(program, ['events', small.trace], small.cache);
  bench.row({ what: 'events as text (a tenth), times faster than babeltrace2', value: peer.textMs / textMs, unit: 'x', target: '>= 10', peer: `${seconds(textMs)} against ${seconds(peer.textMs)}` });
}

/** The times of requests for path(random). */
async function timeRequests(server, path, count = REQUESTS) {
  const random = seeded(1);
  const timesMs = [];
  while (timesMs.length < count) timesMs.push(await requestMs(server, path(random)));
  return timesMs;
}

const medianOf = (timesMs) => `median ${median(timesMs).toFixed(1)} ms`;

async function measurePaging(bench, { server, api, known, peer }) {
  const { begin, end } = await server.json(api);
  const timeAt = (random) => BigInt(begin) + ((BigInt(end) - BigInt(begin)) * BigInt(random(1e6))) / 1_000_000n;
  const page = `${api}/events?summary=1`;
  const byRank = percentile95(await timeRequests(server, (random) => `${page}&from=${random(known.events)}`));
  const byTime = percentile95(await timeRequests(server, (random) => `${page}&at=${timeAt(random)}`));
  bench.row({ what: 'A page by rank', value: byRank, unit: 'ms', target: '< 5' });
  bench.row({ what: 'A page by time', value: byTime, unit: 'ms', target: '< 5' });
  bench.row({ what: 'A page by time, times faster than babeltrace2 --begin at the end', value: peer.seekMs / byTime, unit: 'x', target: '>= 1000', peer: seconds(peer.seekMs) });
}

/** The state dump, with which the trace begins, has no source. */
async function measureSource(bench, { server, api, known }) {
  const dumped = known.names.lttng_statedump_process_state;
  const timesMs = await timeRequests(server, (random) => `${api}/events/${dumped + random(known.events - dumped)}/source`);
  bench.row({ what: "An event's source", value: percentile95(timesMs), unit: 'ms', target: '< 5', peer: medianOf(timesMs) });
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

/** Each search is for another text that no event has, so each reads the whole trace. */
async function measureScanning(bench, { server, api, known }) {
  const search = (text, signal) => server.get(`${api}/events?filter=${text}`, { signal }).then((response) => response.json());
  const beforeMs = processorMs(server.pid);
  const aloneMs = await milliseconds(() => search('nowhere'));
  const cores = (processorMs(server.pid) - beforeMs) / aloneMs;
  bench.row({ what: 'Share of the cores that a scan uses', value: cores / cpus().length, unit: 'x', target: '>= 0.8' });

  let isScanning = true;
  const scan = search('nothing').finally(() => (isScanning = false));
  const [random, pagesMs] = [seeded(4), []];
  for (; isScanning; await sleep(5)) pagesMs.push(await requestMs(server, `${api}/events?summary=1&from=${random(known.events)}`));
  await scan;
  bench.row({ what: 'A page during a scan', value: percentile95(pagesMs), unit: 'ms', target: '< 20', peer: medianOf(pagesMs) });

  await search('nobody', AbortSignal.timeout(Math.ceil(aloneMs / 10))).catch(() => {});
  const abandonedMs = processorMs(server.pid);
  await sleep(aloneMs);
  bench.row({ what: 'Processor time after a scan is abandoned', value: processorMs(server.pid) - abandonedMs, unit: 'ms', target: '< 100' });
}

async function measureTimeline(bench, { server, api }) {
  const { lanes, begin, end } = await server.json(`${api}/lanes`);
  const chosen = lanes.filter(({ kind }) => kind === 'states').slice(0, 50).map(({ id }) => id);
  const whole = BigInt(end) - BigInt(begin);
  const zooms = [];
  for (let span = whole; span > 1000n; span /= 2n) {
    zooms.push(await timeRequests(server, (random) => {
      const from = BigInt(begin) + ((whole - span) * BigInt(random(1000))) / 1000n;
      return `${api}/timeline?begin=${from}&end=${from + span}&width=2000&lanes=${chosen}`;
    }, 20));
  }
  const peer = `median ${Math.max(...zooms.map(median)).toFixed(1)} ms at the worst zoom, ${median(zooms.flat()).toFixed(1)} ms over all`;
  bench.row({ what: 'Timeline, 50 lanes by 2,000 pixels, the slowest of 20 at any zoom', value: Math.max(...zooms.flat()), unit: 'ms', target: '< 20', peer });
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
    const timesMs = await timeRequests(server, () => `${api}/events/${ranks.pop()}/views/${view.id}.svg?theme=light`, 20);
    bench.row({ what: `The view ${view.id}, the slowest of 20 ranks`, value: Math.max(...timesMs), unit: 'ms', target: '< 30', peer: medianOf(timesMs) });
  }
}

async function measureReports(bench, known) {
  const options = {
    latency: ['--start', '$name == "syscall_entry_read"', '--stop', '$name == "syscall_exit_read"', '--key', '$tid'],
    'critical-path': ['--tid', known.thread.tid],
  };
  for (const kind of ['events', 'cpu', 'syscalls', 'irq', 'wakeup', 'latency', 'blocking', 'critical-path', 'ipc', 'profile', 'files']) {
    bringIntoMemory(known.cache);
    const value = await commandMs(program, ['report', kind, known.trace, ...(options[kind] ?? [])], known.cache);
    bench.row({ what: `report ${kind}`, value, unit: 'ms', target: '< 2000' });
  }
}

export default async function (bench) {
  const [known, small] = [bench.largeTrace(), bench.largeTrace(0.1)];
  const peer = await measurePeer(known, small);
  await measureIndexing(bench, known, small, peer);
  const { server, api } = await serveLarge(bench);
  for (const measure of [measurePaging, measureSource, measureFilters, measureScanning, measureTimeline, measureViews]) {
    bringIntoMemory(known.cache);
    await measure(bench, { server, api, known, peer });
  }
  bench.row({ what: 'Anonymous memory after all those requests', value: anonymousMegabytes(server.pid), unit: 'MB', target: '< 400' });
  await server.stop();
  await measureReports(bench, known);
}
