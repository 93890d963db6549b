// The explorer on the simulated trace: how quickly it follows the keyboard, whether it grows while doing so, and its scroll bar.
import assert from 'node:assert/strict';
import { setTimeout as sleep } from 'node:timers/promises';
import { isSelected } from '../browser/fixtures.js';
import { restate } from '../browser/one-page.js';
import { launch, newPage, settled } from '../support/browser.js';
import { seeded } from '../support/tracedeck.js';
import { serveLarge } from './large.js';
import { median, percentile95 } from './measure.js';

const WARM_UP_STEPS = 30;
const TIMED_STEPS = 150;
const TURNS = 60;
const [JUMPS, JUMP_ROWS] = [40, 1000];
const TAP_MS = 60;
const [DOWN, UP] = [['ArrowDown', 1], ['ArrowUp', -1]];
const MANY_STEPS = 10_000;
/** As with a key held down, presses come faster than the panes follow. */
const PRESSES_AT_ONCE = 10;

/** Runs in the page. `painted(rank)` resolves once a frame with that event's row, details, source and view has been painted. */
function watchPanes() {
  const shows = (rank) =>
    document.title.startsWith(`#${rank} `) &&
    document.querySelector(`#event-${rank}[aria-selected="true"]`) &&
    !document.querySelector('#workspace [aria-busy="true"]');
  window.painted = async (rank) => {
    do await new Promise(requestAnimationFrame);
    while (!shows(rank));
    // A task that is posted from a frame's callback runs after that frame's layout and paint.
    await scheduler.postTask(() => {}, { priority: 'user-blocking' });
  };
}

/** Runs in the page: sets `timed` to the time from the next key press, by the browser's own clock, until its event is painted. */
function timeNextPress(rank) {
  const pressed = new Promise((resolve) => addEventListener('keydown', resolve, { once: true }));
  window.timed = pressed.then(async ({ timeStamp }) => {
    await window.painted(rank);
    return performance.now() - timeStamp;
  });
}

/** Each stride is a key and the rows that it moves by. They come at the uneven pace of quick tapping. */
async function timeSteps(page, from, strides) {
  const [random, timesMs] = [seeded(5), []];
  let rank = from;
  for (const [key, rows] of strides) {
    await sleep(TAP_MS + random(TAP_MS));
    await page.evaluate(timeNextPress, (rank += rows));
    await page.keyboard.press(key);
    timesMs.push(await page.evaluate(() => window.timed));
  }
  return timesMs;
}

async function jumpTo(page, rank) {
  await restate(page, `?e=${rank}`);
  await isSelected(page, rank);
}

/** Runs in the page. */
async function holdKey({ from, steps, atOnce }) {
  for (let rank = from + 1; rank <= from + steps; rank++) {
    document.body.dispatchEvent(new KeyboardEvent('keydown', { key: 'ArrowDown', bubbles: true }));
    if ((rank - from) % atOnce === 0) await window.painted(rank);
  }
}

async function weigh(page) {
  await settled(page);
  const devtools = await page.context().newCDPSession(page);
  await devtools.send('HeapProfiler.collectGarbage');
  const [{ nodes }, { usedSize }] = [await devtools.send('Memory.getDOMCounters'), await devtools.send('Runtime.getHeapUsage')];
  return { nodes, megabytes: usedSize / 1e6 };
}

/** The page has the next event ready, and the last few. The first step after a jump shows its speed without those. */
async function measureKeys(bench, page, from) {
  await timeSteps(page, from, Array(WARM_UP_STEPS).fill(DOWN));
  const onward = await timeSteps(page, from + WARM_UP_STEPS, Array(TIMED_STEPS).fill(DOWN));
  const strides = Array(TURNS / 2).fill([DOWN, DOWN, UP]).flat();
  const turning = (await timeSteps(page, from + WARM_UP_STEPS + TIMED_STEPS, strides)).filter((_, index) => index % 3 !== 1);
  const unforeseen = [];
  for (let rank = from - JUMPS * JUMP_ROWS; rank < from; rank += JUMP_ROWS) {
    await jumpTo(page, rank);
    unforeseen.push(...(await timeSteps(page, rank, [DOWN])));
  }
  await jumpTo(page, from + WARM_UP_STEPS + TIMED_STEPS + TURNS / 2);
  const cases = { 'Key press to painted table, source and view': onward, 'The same, when the direction changes': turning, 'The same, first after a jump': unforeseen };
  for (const [what, timesMs] of Object.entries(cases)) {
    bench.row({ what, value: percentile95(timesMs), unit: 'ms', target: '< 50', peer: `median ${median(timesMs).toFixed(0)} ms` });
  }
}

/** The page keeps 3,200 rows, so the first steps fill that. */
async function measureGrowth(bench, page, from) {
  const filling = 4000;
  await page.evaluate(holdKey, { from, steps: filling, atOnce: 2 * PRESSES_AT_ONCE });
  const before = await weigh(page);
  await page.evaluate(holdKey, { from: from + filling, steps: MANY_STEPS, atOnce: PRESSES_AT_ONCE });
  const after = await weigh(page);
  const peer = `${before.megabytes.toFixed(1)} to ${after.megabytes.toFixed(1)} MB, ${before.nodes} to ${after.nodes} nodes`;
  bench.row({ what: `The page's heap after ${MANY_STEPS} more steps`, value: after.megabytes / before.megabytes, unit: 'x', target: '<= 1.2', peer });
}

/** Drags the bar to its ends and its middle, and from there turns the wheel, which must pass over no row. */
async function measureScrolling(bench, page, events) {
  async function scroll(move) {
    const before = await page.locator('#table-rows .row').first().getAttribute('id');
    await move();
    await page.waitForFunction((id) => document.querySelector('#table-rows .row').id !== id && !document.querySelector('#table-rows .blank'), before);
    return page.$$eval('#table-rows .row', (rows) => rows.map((row) => Number(row.dataset.rank)));
  }
  const drag = (share) => scroll(() => page.$eval('#table', (table, to) => (table.scrollTop = to * table.scrollHeight), share));
  let unreached = (await drag(0))[0] + events - 1 - (await drag(1)).at(-1);
  let ranks = await drag(0.25);
  assert.ok(Math.abs(ranks[0] / events - 0.25) < 0.02, `a quarter of the bar leads to #${ranks[0]}`);
  await page.locator('#table').hover();
  for (let turn = 0; turn < 20; turn++) {
    const last = ranks.at(-1);
    ranks = await scroll(() => page.mouse.wheel(0, 100));
    unreached += Math.max(0, ranks[0] - last - 1);
  }
  bench.row({ what: 'Rows that scrolling misses, at the ends and by the wheel', value: unreached, target: '<= 0' });
}

export default async function (bench) {
  const { server, id, known } = await serveLarge(bench);
  const browser = await launch();
  try {
    const middle = known.events >> 1;
    const page = await newPage(browser);
    await page.goto(`${server.url}/t/${id}?e=${middle}`);
    await settled(page);
    await page.evaluate(watchPanes);
    await measureKeys(bench, page, middle);
    await measureGrowth(bench, page, middle + WARM_UP_STEPS + TIMED_STEPS + TURNS / 2);
    await measureScrolling(bench, page, known.events);
    assert.deepEqual(page.problems, []);
  } finally {
    await browser.close();
    await server.stop();
  }
}
