// wrk on loopback with a mix of requests about the simulated trace: no errors, and no growth.
import { execFile } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { scratch, seeded } from '../support/tracedeck.js';
import { serveLarge } from './large.js';
import { anonymousMegabytes } from './measure.js';

const WARM_UP_S = 20;
const MEASURED_S = 60;

async function listRequests(server, api) {
  const { events, begin, end } = await server.json(api);
  const random = seeded(3);
  const paths = [];
  while (paths.length < 2000) {
    const query = new URLSearchParams({ from: random(events - 1000), filter: '$name == "sched_switch"' });
    const [{ rank, time, tid }] = (await server.json(`${api}/events?${query}&limit=1`)).events;
    const span = (BigInt(end) - BigInt(begin)) >> BigInt(random(20));
    paths.push(
      '/api/traces',
      `${api}/events?from=${rank}&summary=1`,
      `${api}/events?${query}`,
      `${api}/events/${rank}`,
      `${api}/events/${rank}/source`,
      `${api}/events/${rank}/views/context-switch.svg`,
      `${api}/events?filter=${encodeURIComponent(`$tid == ${tid}`)}&from=${rank}`,
      `${api}/timeline?begin=${BigInt(time) - span}&end=${time}&width=1000`,
    );
  }
  return paths;
}

export default async function (bench) {
  const { server, api } = await serveLarge(bench);
  const paths = await listRequests(server, api);
  const script = join(scratch(), 'mix.lua');
  writeFileSync(script, `paths = {${paths.map((path) => `[[${path}]]`)}}
    request = function() return wrk.format("GET", paths[math.random(#paths)]) end`);
  const wrk = (seconds) => promisify(execFile)('wrk', ['-t1', '-c16', `-d${seconds}`, '--timeout', '10', '-s', script, server.url]);

  await wrk(WARM_UP_S);
  const beforeMb = anonymousMegabytes(server.pid);
  const { stdout } = await wrk(MEASURED_S);
  const afterMb = anonymousMegabytes(server.pid);
  await server.stop();
  const errors = (stdout.match(/^ *(Socket errors|Non-2xx or 3xx responses):.*/gm) ?? []).flatMap((line) => line.split(':')[1].match(/\d+/g));
  bench.row({ what: `Errors under wrk in ${MEASURED_S} s`, value: errors.reduce((sum, count) => sum + Number(count), 0), target: '<= 0', peer: /\d+ requests/.exec(stdout)[0] });
  bench.row({ what: 'Anonymous memory after wrk, against before', value: afterMb / beforeMb, unit: 'x', target: '<= 1.1', peer: `${beforeMb.toFixed(0)} to ${afterMb.toFixed(0)} MB` });
}
