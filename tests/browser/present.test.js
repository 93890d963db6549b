// Projector mode: the sentence, the clicker, and playing.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { settled } from '../support/browser.js';
import { sample } from '../support/tracedeck.js';
import { kitchenTrace, picture, press, query, reaches, session, viewFiles, writeFiles } from './fixtures.js';

const PROJECTOR = { width: 1024, height: 768, reducedMotion: 'reduce' };

const kitchen = (t) =>
  session(t, [
    kitchenTrace(300),
    '--views',
    writeFiles(viewFiles('pot', '<text y="20"><xsl:value-of select="$n"/></text>', { priority: 1 })),
  ]);

test('one key projects the view, and a clicker steps through its events wherever the focus is', async (t) => {
  const page = await (await kitchen(t)).open('?e=3', PROJECTOR);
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

test('playing keeps a steady pace or the trace’s time, pauses, and stops at the end', async (t) => {
  const page = await (await kitchen(t)).open('?e=0&present=1&pace=0.25s', PROJECTOR);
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
  await controls.getByLabel('Pace', { exact: true }).selectOption('10x');
  await controls.getByRole('button', { name: 'Play' }).click();
  await page.getByText('This is the last event of this view.').waitFor();
  const [start, ...scaled] = await takeSteps();
  assert.equal(query(page).e, '297');
  assert.ok(scaled.length < 60, `${scaled.length} steps`);
  for (const { event, ms } of scaled)
    assert.ok(event % 3 === 0 && ms - start.ms >= 10 * (event - start.event) - 5, `#${event}`);
});

test('events of each kind read as sentences', async (t) => {
  const page = await (await session(t, [sample('pipe-calls')])).open('?e=0&present=1', PROJECTOR);
  const sentences = await page.evaluate(
    async (ranks) => {
      const { sentenceOf } = await import('/static/explorer/present/sentence.js');
      const events = location.pathname.replace('/t/', '/api/traces/');
      return Promise.all(
        ranks.map(async (rank) => sentenceOf(await (await fetch(`${events}/events/${rank}`)).json()).textContent),
      );
    },
    [97, 159, 70, 102, 129, 148, 125, 140, 91, 166],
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
    ],
  );
  await settled(page);
  assert.ok(await page.locator('#source').isVisible(), 'an event that no view draws shows its source');
});

test('requests that fail are named in a banner, and the page catches up by itself', async (t) => {
  const page = await (await kitchen(t)).open('?e=3&present=1', PROJECTOR);
  await page.route('**/api/traces/**', (route) => route.fulfill({ status: 500, json: { error: 'the disk is full' } }));
  await page.reload();
  await page.getByRole('alert').getByText('A request failed: the disk is full.').waitFor();
  await page.unrouteAll({ behavior: 'wait' });
  await picture(page).getByText('3', { exact: true }).waitFor();
  await press(page, 'PageDown');
  await reaches(page, { e: '6' });
  await page.locator('#offline').waitFor({ state: 'hidden' });
});
