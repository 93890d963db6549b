// Projector mode: the sentence, the clicker, and playing.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { writeFiles } from '../support/files.js';
import { sample } from '../support/tracedeck.js';
import { kitchenTrace, picture, press, query, reaches, viewFiles } from './fixtures.js';
import { fileSession, restate } from './one-page.js';

const PROJECTOR = { width: 1024, height: 768, reducedMotion: 'reduce' };

const views = writeFiles(viewFiles('pot', '<text y="20"><xsl:value-of select="$n"/></text>', { priority: 1 }));
const { server, traces, open } = await fileSession([kitchenTrace(300), sample('pipe-calls'), '--views', views]);
const page = await open('about:blank', PROJECTOR);

test('requests that fail are named in a banner, and the page catches up by itself', async () => {
  await page.route('**/api/traces/**', (route) => route.fulfill({ status: 500, json: { error: 'the disk is full' } }));
  await page.goto(`${server.url}/t/${traces[0].id}?e=3`);
  await page.getByRole('alert').getByText('A request failed: the disk is full.').waitFor();
  await page.unrouteAll({ behavior: 'wait' });
  await picture(page).getByText('3', { exact: true }).waitFor();
  await page.locator('#offline').waitFor({ state: 'hidden' });
});

test('one key projects the view, and a clicker steps through its events wherever the focus is', async () => {
  await restate(page, '?e=3');
  await press(page, 'p', 'PageDown');
  await reaches(page, { e: '6', present: '1' });
  assert.equal(
    await page.locator('.sentence').innerText(),
    'cook (7) calls pour with n\u00a0=\u00a06 and what\u00a0=\u00a0"milk".',
  );
  assert.equal(await picture(page).locator('text').textContent(), '6');
  const { width, height } = await page.locator('#view-main iframe').boundingBox();
  assert.ok(width === 1024 && height > 580, `${width} by ${height}`);
  assert.deepEqual(await page.locator('.pane:visible').evaluateAll((panes) => panes.map(({ id }) => id)), ['view']);

  await press(page, 'o');
  await page.locator('#source-kernel .code').focus();
  await press(page, 'PageDown');
  await reaches(page, { e: '9', source: '1' });
  await page.locator('#projector-controls').getByLabel('Pace', { exact: true }).focus();
  await press(page, 'PageUp', 'PageUp');
  await reaches(page, { e: '3', pace: undefined });
  await press(page, 'Escape');
  await reaches(page, { present: undefined });
  assert.ok(await page.locator('#table').isVisible());
});

test('playing keeps a steady pace or the trace’s time, pauses, and stops at the end', async () => {
  await restate(page, '?e=0&present=1&pace=0.25s');
  await page.evaluate(async () => {
    const { state } = await import('/static/explorer/store.js');
    window.steps = [];
    state.watch(
      ({ event }) => event !== window.steps.at(-1)?.event && window.steps.push({ event, ms: performance.now() }),
    );
  });
  const takeSteps = () => page.evaluate(() => window.steps.splice(0));
  const controls = page.locator('#projector-controls');
  await press(page, 'Space');
  await page.waitForFunction(() => window.steps.length > 3);
  await press(page, 'Space');
  await controls.getByRole('button', { name: 'Play' }).waitFor();
  const steady = await takeSteps();
  assert.deepEqual(
    steady.slice(0, 4).map(({ event }) => event),
    [0, 3, 6, 9],
  );
  assert.ok(steady[3].ms - steady[0].ms >= 740);

  // Event i is at i ms, so at this pace it is due after 10 i ms, and many must be skipped.
  await restate(page, '?e=210&present=1');
  await page.evaluate(() => window.steps.splice(0, Infinity, { event: 210, ms: performance.now() }));
  await controls.getByLabel('Pace', { exact: true }).selectOption('10x');
  await controls.getByRole('button', { name: 'Play' }).click();
  await page.getByText('This is the last event of this view.').waitFor();
  const [start, ...scaled] = await takeSteps();
  assert.equal(query(page).e, '297');
  assert.ok(scaled.length < 20, `${scaled.length} steps`);
  for (const { event, ms } of scaled)
    assert.ok(event % 3 === 0 && ms - start.ms >= 10 * (event - start.event) - 5, `#${event}`);
});

test('events of each kind read as sentences', async () => {
  const sentences = await page.evaluate(
    async ([id, ranks]) => {
      const { sentenceOf } = await import('/static/explorer/present/sentence.js');
      return Promise.all(
        ranks.map(async (rank) => sentenceOf(await (await fetch(`/api/traces/${id}/events/${rank}`)).json()).textContent),
      );
    },
    [traces[1].id, [97, 159, 70, 102, 129, 148, 125, 140, 91, 166, 195]],
  );
  assert.deepEqual(
    sentences.map((sentence) => sentence.replaceAll('\u00a0', ' ')),
    [
      'workload (101) makes the system call read with fd = 3 and count = 16.',
      'In workload (101), the system call read fails with EBADF.',
      'In workload (101), alloc_pipe_info returns a pointer.',
      'CPU 1 switches from workload (101), which goes to sleep, to workload (102).',
      'CPU 1 switches from the idle task to workload (102).',
      'CPU 1 switches from workload (102), which could have run on, to workload (101).',
      'An interrupt on CPU 1 wakes workload (102).',
      'workload (101) joins the run queue of CPU 1.',
      'workload (101) creates workload (102).',
      'workload (102) exits.',
      'In workload (101), the system call wait4 returns 102.',
    ],
  );
});

test('an event that no view draws shows its source', async () => {
  await restate(page, '?e=1&present=1');
  await page.locator('#source').waitFor();
  assert.equal(await page.locator('#view').isVisible(), false);
});
