// The fd-tables view over HTTP, on its sample and on six processes of twenty descriptors.
import { recordCrowd, steps } from '../support/fd-tables.js';
import { sample, serve } from '../support/tracedeck.js';

const RUNS = 15;

async function medianMs(trace, step) {
  const server = await serve([trace]);
  const [{ id }] = await server.indexed();
  const times = [];
  while (times.length < RUNS) {
    const start = performance.now();
    await (await server.get(`/api/traces/${id}/events/${step.event.rank}/views/fd-tables.svg?theme=light`)).text();
    times.push(performance.now() - start);
  }
  await server.stop();
  return times.sort((a, b) => a - b)[RUNS >> 1];
}

export default async function (bench) {
  const story = sample('fd-tables');
  const [largest] = (await steps(story)).sort((a, b) => b.text.length - a.text.length);
  const { trace: crowd } = recordCrowd();
  const full = (await steps(crowd)).filter(({ tables }) => tables.flatMap((table) => table.open).length === 6 * 20);
  const cases = [
    ["its sample's largest step", story, largest],
    ['6 processes sharing 18 open files', crowd, full[0]],
    ['6 processes with 103 open files', crowd, full.at(-1)],
  ];
  for (const [what, trace, step] of cases) {
    bench.row({ what: `The view fd-tables, ${what}`, value: await medianMs(trace, step), unit: 'ms', target: '<= 30' });
  }
}
