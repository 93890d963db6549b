// How quickly the explorer follows the keyboard, and whether it grows while doing so.
import { launch, newPage, settled } from '../support/browser.js';
import { serve } from '../support/tracedeck.js';

const STEPS = 300;

/** Runs in the page: the time from each press of a key until every pane has its answer and a frame is due. */
async function timeSteps({ key, steps }) {
  const frame = () => new Promise(requestAnimationFrame);
  const timesMs = [];
  for (let step = 0; step < steps; step++) {
    const title = document.title;
    const startMs = performance.now();
    document.body.dispatchEvent(new KeyboardEvent('keydown', { key, bubbles: true }));
    do await frame();
    while (document.title === title || document.querySelector('[aria-busy="true"]'));
    timesMs.push(performance.now() - startMs);
  }
  return timesMs.sort((a, b) => a - b);
}

async function countNodes(page) {
  await settled(page);
  const devtools = await page.context().newCDPSession(page);
  await devtools.send('HeapProfiler.collectGarbage');
  return (await devtools.send('Memory.getDOMCounters')).nodes;
}

export default async function (bench) {
  const server = await serve([await bench.busyTrace()]);
  const browser = await launch();
  try {
    const [{ id, events }] = await server.indexed();
    await server.get(`/api/traces/${id}/events/${events >> 1}/source`);
    const page = await newPage(browser);
    await page.goto(`${server.url}/t/${id}?e=${events >> 1}`);
    await settled(page);
    const step = () => page.evaluate(timeSteps, { key: 'ArrowDown', steps: STEPS });
    await step();
    const nodesBefore = await countNodes(page);
    const timesMs = await step();
    const what = 'Key press to table, source and view, 95th percentile';
    bench.row({ what, value: timesMs[Math.floor(0.95 * STEPS)], unit: 'ms', target: '<= 50' });
    bench.row({
      what: `DOM nodes after ${STEPS} more steps`,
      value: (await countNodes(page)) / nodesBefore,
      unit: 'x',
      target: '<= 2',
    });
  } finally {
    await browser.close();
    await server.stop();
  }
}
