// An exported file carries the timeline and the report that a link, a stop or a range shows.
import assert from 'node:assert/strict';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { after, test } from 'node:test';
import { pathToFileURL } from 'node:url';
import { launch, newPage, settled } from '../support/browser.js';
import { handoutContent } from '../support/files.js';
import { tourOf } from '../support/tours.js';
import { output, refuses, run, sample, scratch } from '../support/tracedeck.js';

const trace = sample('lttng-pipeline');
const report = (...args) => JSON.parse(output(['report', ...args, trace, '--format', 'json']));
const [sleep] = report('blocking', '--tid', '165');
const wait = `${sleep.begin}_${BigInt(sleep.begin) + BigInt(sleep.duration_ns)}`;
const FINDING = `e=${sleep.rank}&report=critical-path&tid=160&selection=${wait}&item=${wait}&lane=t165&timeline=50`;

const browser = await launch();
after(() => browser.close());
const page = await newPage(browser, { offline: true, reducedMotion: 'reduce' });

function exported(...options) {
  const path = join(scratch(), 'page.html');
  assert.equal(run(['export', trace, '-o', path, ...options]).status, 0);
  return path;
}

async function open(path) {
  await page.goto(pathToFileURL(path).href);
  await settled(page);
}

const rows = () => page.locator('#report-rows tbody td:first-child').allInnerTexts();
const content = (path) => handoutContent(readFileSync(path, 'utf8'));

/** Whether the canvas has the colour of this tone in the lane of this name. */
const paints = (name, tone) =>
  page.waitForFunction(
    ([label, variable]) => {
      const canvas = document.getElementById('lanes-canvas');
      const lane = document.querySelector(`.lane[aria-label="${label}"]`)?.getBoundingClientRect();
      if (!lane || !canvas.width) return false;
      const { data } = canvas.getContext('2d').getImageData(0, lane.top - canvas.getBoundingClientRect().top, canvas.width, lane.height);
      const colour = getComputedStyle(canvas).getPropertyValue(variable).trim();
      const wanted = [1, 3, 5].map((at) => parseInt(colour.slice(at, at + 2), 16));
      return data.some((_, index) => index % 4 === 0 && wanted.every((value, channel) => data[index + channel] === value));
    },
    [name, `--tone-${tone}`],
  );

test('a link’s timeline and report are in the file, and its token is not', async () => {
  const path = exported('--link', `http://localhost/?${FINDING}&token=s3cret#owner=s3cret`);
  assert.doesNotMatch(content(path), /s3cret/);
  await open(path);
  assert.equal(await page.locator('#report-title').innerText(), 'Critical path of bash 160, in the selected 200 ms');
  assert.deepEqual(await rows(), ['sleep 165']);
  assert.match(await page.locator('#timeline-status').innerText(), /Blocked in clock_nanosleep\s+200 ms/);
  await page.getByRole('treeitem', { name: 'sleep 165', exact: true }).waitFor();
  await paints('sleep 165', 'syscall');
  assert.equal(await page.locator('#source').isVisible(), false);
  assert.deepEqual(page.problems, []);
});

test('each stop of a tour has its own, and every kind of report is drawn', async () => {
  const kinds = ['events', 'syscalls', 'irq', 'wakeup', 'blocking', 'ipc', 'profile', 'files'];
  const states = [
    { e: 0, report: 'cpu', by: 'process', sort: '-cpu_ns', max: 'reports' },
    { e: 0, max: 'timeline', lanes: 'gzip' },
    { e: 7502, view: 'call' },
    { e: 0, report: 'latency', starts: '$name == "sched_waking"', key: 'tid', stops: '$name == "sched_switch"', key2: 'next_tid' },
    ...kinds.map((kind) => ({ e: 0, report: kind })),
    { e: 0, report: 'nonsense' },
  ];
  const tour = join(scratch(), 'tour.json');
  writeFileSync(tour, JSON.stringify(tourOf(states.map((state, index) => ({ title: `Stop ${index}.`, state })))));
  await open(exported('--tour', tour));
  const visible = () => Promise.all(['timeline', 'reports', 'view'].map((id) => page.locator(`#${id}`).isVisible()));
  let stop = 0;
  async function next() {
    await page.keyboard.press('ArrowRight');
    await page.locator('#tour-bar').getByText(`Stop ${++stop}.`).waitFor();
    await settled(page);
  }

  assert.deepEqual(await visible(), [false, true, false]);
  const busiest = report('cpu', '--by', 'process').map(({ comm, pid }) => `${comm} ${pid}`);
  assert.equal((await rows()).at(-1), busiest[0]);
  await page.getByRole('button', { name: 'CPU time' }).click();
  await settled(page);
  assert.deepEqual(await rows(), busiest);
  await next();
  assert.deepEqual(await visible(), [true, false, false]);
  await paints('gzip 163', 'user');
  assert.equal(await page.getByRole('treeitem', { name: 'CPU 0' }).count(), 0);
  await next();
  assert.deepEqual(await visible(), [false, false, true]);
  for (const kind of ['latency', ...kinds]) {
    await next();
    assert.ok((await rows()).length > 0 && (await page.locator('#report-chart > *').isVisible()), kind);
  }
  await next();
  await page.getByText(/there is no report 'nonsense'/).waitFor();
  assert.deepEqual(page.problems, []);
});

test('a span of time comes with its timeline', async () => {
  await open(exported('--begin', '+400ms', '--end', '+450ms', '--filter', '$tid == 163', '--limit', '2'));
  assert.equal(await page.locator('#lanes-corner').innerText(), '50.0 ms shown');
  await paints('gzip 163', 'user');
  assert.equal(await page.locator('#source').isVisible(), true);
});

test('a link that says nothing is refused, and one to another trace gets a warning', () => {
  const path = join(scratch(), 'page.html');
  refuses(['export', trace, '-o', path, '--link', 'http://localhost/t/abc'], 2, /Copy link/);
  assert.match(run(['export', trace, '-o', path, '--link', 'http://localhost/t/abc?e=1']).stderr, /made for another trace/);
});
