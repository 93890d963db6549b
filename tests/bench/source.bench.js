import { execFileSync } from 'node:child_process';
import { readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { events, output, sample, scratch, serve } from '../support/tracedeck.js';
import { milliseconds } from './measure.js';

const archive = '/usr/src/linux-source-6.1.tar.xz';

export default async function (bench) {
  const trace = sample('lttng-pipeline');
  const options = { env: { XDG_CACHE_HOME: scratch() } };
  const ranks = new Map(events(trace).filter(({ name }) => !/^lttng_|unknown/.test(name)).map(({ name, rank }) => [name, rank]));
  const command = () => output(['source', trace, '--event', ranks.get('sched_switch'), '--source', archive], options);

  const unpack = await milliseconds(() => execFileSync('xz', ['-t', '-T0', archive]));
  const scan = await milliseconds(command);
  const peer = `xz -t -T0 takes ${(unpack / 1000).toFixed(1)} s, the scan ${(scan / 1000).toFixed(1)} s`;
  bench.row({ what: 'first scan of linux-source', value: scan / unpack, unit: 'x', target: '<= 2.5', peer });

  const cache = join(options.env.XDG_CACHE_HOME, 'tracedeck/source');
  const size = readdirSync(cache).reduce((sum, name) => sum + statSync(join(cache, name)).size, 0);
  bench.row({ what: 'source cache', value: size / statSync(archive).size, unit: 'x', target: '<= 2', peer: 'the size of the archive' });

  const server = await serve([trace, '--source', archive], options);
  const [{ id }] = await server.indexed();
  const times = [];
  for (const rank of ranks.values())
    times.push(await milliseconds(async () => (await server.get(`/api/traces/${id}/events/${rank}/source`)).arrayBuffer()));
  await server.stop();
  times.sort((a, b) => a - b);
  bench.row({
    what: "an event's source over HTTP, median", value: times[times.length >> 1], unit: 'ms', target: '<= 5',
    peer: `slowest of ${times.length} kinds of event: ${times.at(-1).toFixed(1)} ms`,
  });
}
