// The CPU time of a render, in the server and its workers, where the gallery's views have most to do.
import { existsSync, readFileSync } from 'node:fs';
import { basename } from 'node:path';
import { exhibit } from '../support/gallery.js';
import { childrenOf } from '../support/leftovers.js';
import { sample, shared } from '../support/tracedeck.js';

const RENDERS = 40;
const MS_PER_TICK = 10;

function cpuMs(pid) {
  const ticks = readFileSync(`/proc/${pid}/stat`, 'utf8').split(') ')[1].split(' ').slice(11, 15);
  return [...ticks.map((count) => count * MS_PER_TICK), ...childrenOf(pid).map(cpuMs)].reduce((a, b) => a + b);
}

export default async function (bench) {
  const cases = [
    [sample('address-space'), 'address-space'],
    [sample('pipe-calls'), 'sequence'],
    [shared('traces/tracecompass/many-threads'), 'process-tree', 'task-states', 'sequence'],
  ];
  for (const [trace, ...views] of cases.filter(([path]) => existsSync(path))) {
    const { matches, draw, pid, stop } = await exhibit(trace);
    for (const view of views) {
      const last = matches(view).slice(-RENDERS);
      await draw(view, last.at(-1).rank);
      const start = cpuMs(pid);
      for (const { rank } of last) await draw(view, rank);
      const value = (cpuMs(pid) - start) / last.length;
      bench.row({ what: `The view ${view} at the end of ${basename(trace)}, CPU`, value, unit: 'ms', target: '<= 30' });
    }
    await stop();
  }
}
