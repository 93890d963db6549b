// The explorer on the simulated trace: how quickly it follows the keyboard, and whether it grows while doing so.
import { launch, newPage, settled } from '../support/browser.js';
import { serve } from '../support/tracedeck.js';

const TIMED_STEPS = 300;
const MANY_STEPS = 10_000;

/** Runs in the page: the time from each press of a key until every pane has its answer and a frame is due. */
async function timeSteps({ steps, pressesEach }) {
  const frame = () => new Promise(requestAnimationFrame);
  const timesMs = [];
  for (let step = 0; step < steps; step += pressesEach) {
    const title = document.title;
    const startMs = performance.now();
    for (let press = 0; press < pressesEach; press++) {
      document.body.dispatchEvent(new KeyboardEvent('keydown', { key: 'ArrowDown', bubbles: true }));
    }
    do await frame();
    while (document.title === title || document.querySelector('[aria-busy="true"]'));
    timesMs.push(performance.now() - startMs);
  }
  return timesMs.sort((a, b) => a - b);
}

async function weigh(page) {
  await settled(page);
  const devtools = await page.context().newCDPSession(page);
  await devtools.send('HeapProfiler.collectGarbage');
  const [{ nodes }, { usedSize }] = [await devtools.send('Memory.getDOMCounters'), await devtools.send('Runtime.getHeapUsage')];
  return { nodes, megabytes: usedSize / 1e6 };
}

export default async function (bench) {
  const server = await serve([bench.largeTrace().trace]);
  const browser = await launch();
  try {
    const [{ id, events }] = await server.indexed();
    await server.get(`/api/traces/${id}/events/${events >> 1}/source`);
    const page = await newPage(browser);
    await page.goto(`${server.url}/t/${id}?e=${events >> 1}`);
    await settled(page);
    const step = (steps, pressesEach) => page.evaluate(timeSteps, { steps, pressesEach });
    await step(TIMED_STEPS, 1);
    const timesMs = await step(TIMED_STEPS, 1);
    const peer = `median ${timesMs[TIMED_STEPS >> 1].toFixed(0)} ms`;
    bench.row({ what: 'Key press to painted table, source and view', value: timesMs[Math.floor(0.95 * TIMED_STEPS)], unit: 'ms', target: '< 50', peer });

    // As with a key held down, presses come faster than the panes follow.
    await step(MANY_STEPS / 2, 10);
    const before = await weigh(page);
    await step(MANY_STEPS, 10);
    const after = await weigh(page);
    const sizes = `${before.megabytes.toFixed(1)} to ${after.megabytes.toFixed(1)} MB, ${before.nodes} to ${after.nodes} nodes`;
    bench.row({ what: `The page's heap after ${MANY_STEPS} more steps`, value: after.megabytes / before.megabytes, unit: 'x', target: '<= 1.2', peer: sizes });
  } finally {
    await browser.close();
    await server.stop();
  }
}
