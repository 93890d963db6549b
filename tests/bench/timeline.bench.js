// Building the model of lttng-busy, and drawing 50 of its lanes by 2,000 pixels at every zoom.
import { readdirSync, rmSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { info, output, scratch, seeded, serve } from '../support/tracedeck.js';
import { bytesIn, median, milliseconds } from './measure.js';

const LANES = 50;

/** What one run takes longer when it must build the model first. */
async function measureBuilding(bench, trace, env) {
  const { events } = info(trace, { env });
  const indexes = join(env.XDG_CACHE_HOME, 'tracedeck/index');
  const index = join(indexes, readdirSync(indexes)[0]);
  const model = join(index, 'derived/model');
  const report = () => milliseconds(() => output(['report', 'cpu', trace, '--end', '+1us'], { env }));
  const extra = [];
  for (let round = 0; round < 5; round++) {
    rmSync(model, { force: true });
    extra.push((await report()) - (await report()));
  }
  bench.row({ what: 'model: building, for each event', value: (median(extra) * 1e6) / events, unit: 'ns', target: '<= 30' });
  bench.row({ what: 'model: on disk, for each event', value: statSync(model).size / events, unit: 'bytes' });
  bench.row({ what: 'model: the whole index, over the trace', value: bytesIn(index) / bytesIn(trace), unit: 'x', target: '<= 1' });
}

/** The CPUs, and then the threads that ran most. */
function busiestLanes(trace, env, lanes) {
  const threads = JSON.parse(output(['report', 'cpu', trace, '--format', 'json'], { env })).map(({ tid }) => `t${tid}`);
  const cpus = lanes.filter((lane) => lane.parent === 'cpus').map((lane) => lane.id);
  return ['all', 'use', ...cpus, ...new Set(threads)].slice(0, LANES);
}

/** The median time of the slowest zoom. */
async function slowestZoom(server, id, { begin, end }, query) {
  const random = seeded(1);
  const whole = BigInt(end) - BigInt(begin);
  let slowest = 0;
  for (let span = whole; span > 1000n; span /= 2n) {
    const times = [];
    for (let round = 0; round < 9; round++) {
      const from = BigInt(begin) + ((whole - span) * BigInt(random(1000))) / 1000n;
      const path = `/api/traces/${id}/timeline?begin=${from}&end=${from + span}&width=2000&arrows=1&${query}`;
      times.push(await milliseconds(async () => (await server.get(path)).arrayBuffer()));
    }
    slowest = Math.max(slowest, median(times));
  }
  return slowest;
}

export async function measureTimeline(bench, trace) {
  // With no system to look in, no scan of a kernel's source runs meanwhile.
  const env = { XDG_CACHE_HOME: scratch(), TRACEDECK_SYSROOT: scratch() };
  await measureBuilding(bench, trace, env);
  const server = await serve([trace], { env });
  const [{ id }] = await server.indexed();
  const list = await server.json(`/api/traces/${id}/lanes`);
  const busiest = busiestLanes(trace, env, list.lanes);
  const ticks = list.lanes.filter((lane) => lane.kind === 'ticks').map((lane) => lane.id);
  const cases = [
    ['CPUs and threads', `lanes=${busiest}`, '< 20'],
    ['streams and event types', `lanes=${ticks.slice(0, LANES)}`, '< 20'],
    ['CPUs and threads, filtered', `lanes=${busiest}&filter=${encodeURIComponent('$name == "syscall_exit_read" && ret == 256')}`, undefined],
  ];
  for (const [what, query, target] of cases) {
    bench.row({ what: `timeline: ${what}, slowest zoom`, value: await slowestZoom(server, id, list, query), unit: 'ms', target });
  }
  await server.stop();
}

export default async (bench) => measureTimeline(bench, await bench.busyTrace());
