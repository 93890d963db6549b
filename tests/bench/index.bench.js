// Indexing lttng-busy against babeltrace2, and paging through the result.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { setTimeout as sleep } from 'node:timers/promises';
import { info, scratch, seeded, serve } from '../support/tracedeck.js';
import { anonymousMegabytes, bytesIn, median, milliseconds } from './measure.js';

const ROUNDS = 5;
const PAGES = 500;
const FILTER = '$name == "syscall_exit_read" && ret == 256';

async function measureIndexing(bench, trace) {
  const [own, peer] = [[], []];
  let cache;
  for (let round = 0; round < ROUNDS; round++) {
    cache = scratch();
    peer.push(await milliseconds(() => execFileSync('babeltrace2', ['-o', 'dummy', trace])));
    own.push(await milliseconds(() => assert.equal(info(trace, { env: { XDG_CACHE_HOME: cache } }).events, 4_590_613)));
  }
  const seconds = (times) => `${(median(times) / 1000).toFixed(2)} s`;
  bench.row({ what: 'First indexing with the analyses: times faster than babeltrace2 -o dummy', value: median(peer) / median(own), unit: 'x', target: '>= 10', peer: `${seconds(own)} against ${seconds(peer)}` });
  bench.row({ what: 'Index size, against the trace', value: bytesIn(cache) / bytesIn(trace), unit: 'x', target: '<= 1', peer: `${(bytesIn(trace) / 1e6).toFixed(0)} MB of trace` });
  bench.row({ what: 'Opening again (info)', value: await milliseconds(() => info(trace, { env: { XDG_CACHE_HOME: cache } })), unit: 'ms' });
}

/** The slowest of many pages, each the best of three so that the client's own pauses do not count. */
async function slowestPage(server, path) {
  const random = seeded(1);
  let slowest = 0;
  for (let page = 0; page < PAGES; page++) {
    const url = path(random);
    const times = [];
    while (times.length < 3) times.push(await milliseconds(async () => (await server.get(url)).arrayBuffer()));
    slowest = Math.max(slowest, Math.min(...times));
  }
  return slowest;
}

async function measureServing(bench, trace) {
  // An empty --source keeps the one-time scan of the kernel's source out of these figures.
  const server = await serve([trace, '--source', scratch()], { env: { XDG_CACHE_HOME: scratch() } });
  let peak = 0;
  let entry;
  do {
    peak = Math.max(peak, anonymousMegabytes(server.pid));
    await sleep(20);
    [entry] = (await server.json('/api/traces')).traces;
  } while (entry.state === 'indexing');

  const api = `/api/traces/${entry.id}/events?limit=200&summary=1`;
  const filtered = `${api}&filter=${encodeURIComponent(FILTER)}`;
  let page;
  const counting = await milliseconds(async () => {
    while (!page?.complete) page = await server.json(filtered);
  });
  assert.equal(page.total, 348_890);
  const plainPage = await slowestPage(server, (random) => `${api}&from=${random(entry.events)}`);
  const filteredPage = await slowestPage(server, (random) => `${filtered}&offset=${random(page.total)}`);
  peak = Math.max(peak, anonymousMegabytes(server.pid));
  await server.stop();
  bench.row({ what: 'Anonymous memory, indexing and serving, workers included', value: peak, unit: 'MB', target: '< 300' });
  bench.row({ what: `Slowest of ${PAGES} pages of 200 events`, value: plainPage, unit: 'ms', target: '< 10' });
  bench.row({ what: `Slowest of ${PAGES} filtered pages`, value: filteredPage, unit: 'ms', target: '< 10' });
  bench.row({ what: "Counting the matches of a filter on a field's value", value: counting, unit: 'ms' });
}

export default async function (bench) {
  const trace = await bench.busyTrace();
  await measureIndexing(bench, trace);
  await measureServing(bench, trace);
}
