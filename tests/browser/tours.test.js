// Taking, writing and exporting tours in the page.
import assert from 'node:assert/strict';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { pathToFileURL } from 'node:url';
import { settled } from '../support/browser.js';
import { ownData, tourOf } from '../support/tours.js';
import { output, sample, scratch } from '../support/tracedeck.js';
import {
  kitchenTrace,
  markedLine,
  picture,
  press,
  query,
  reaches,
  session,
  viewFiles,
  writeFiles,
} from './fixtures.js';

const STILL = { reducedMotion: 'reduce' };
const HOSTILE = '</script><img src=x onerror="throw 1"> @TITLE@';

const LESSON = tourOf(
  [
    { title: 'Start', question: 'Ready?', state: { e: 3, view: 'pot' } },
    { title: 'Secret title', note: `Secret note ${HOSTILE}`, question: 'What next?', state: { e: 31, view: 'pot' } },
  ],
  { title: HOSTILE, later: { kept: true } },
);

const potView = () => viewFiles('pot', '<text y="20">pot <xsl:value-of select="$n"/></text>', { priority: 1 });
const lessonTrace = () => writeFiles({ 'tours/lesson.json': JSON.stringify(LESSON) }, withPot());

function withPot() {
  const trace = kitchenTrace(60);
  writeFiles(potView(), join(trace, 'views'));
  return trace;
}

const button = (page, name) => page.getByRole('button', { name, exact: true });
const draws = (page, text) => picture(page).getByText(text, { exact: true }).waitFor();
const isSaved = (page) => page.locator('#tours-progress').getByText('Saved').waitFor();

async function downloaded(page, name) {
  const [download] = await Promise.all([page.waitForEvent('download'), button(page, name).click()]);
  const path = join(scratch(), download.suggestedFilename());
  await download.saveAs(path);
  return path;
}

test('a newcomer goes from a card with a picture into the tour', async (t) => {
  const page = await (await session(t, [sample('fd-tables')], ownData())).open('/', STILL);
  await page.waitForFunction(() => document.querySelector('.card img')?.naturalWidth > 0);
  await page.getByRole('link', { name: 'Take the tour' }).click();
  await draws(page, 'open("notes.txt") = 3');
  await press(page, 'PageDown', 'PageDown');
  await draws(page, 'open("notes.txt") = 4');
  await page.goBack();
  await reaches(page, { e: '3', stop: '2', ask: '1', present: '1' });
});

test('a question hides its stop, also from a follower, until the presenter reveals it', async (t) => {
  const { server, traces, open } = await session(t, [lessonTrace(), '--share', '--listen', '127.0.0.1'], ownData());
  const presenter = await open(server.ownerLink(`/t/${traces[0].id}?tour=lesson&present=1`), STILL);
  await presenter.getByText('Ready?').waitFor();
  assert.equal(await presenter.locator('#view').isVisible(), false);
  await press(presenter, 'PageDown', 'PageDown');
  await presenter.bringToFront();
  const guest = await open(server.link, { ...STILL, width: 390, height: 800 });
  for (const page of [presenter, guest]) {
    await page.getByText('What next?').waitFor();
    await draws(page, 'pot 3');
    await reaches(page, { e: '3', ask: '1' });
    assert.doesNotMatch(await page.content(), /Secret/);
  }
  await button(guest, 'Next event (→)').click();
  await reaches(guest, { e: '6' });
  assert.equal(await button(guest, 'Reveal').count(), 0);
  await button(guest, 'Rejoin the presenter').click();

  await button(presenter, 'Reveal').click();
  for (const page of [presenter, guest]) {
    await page.getByText(`Secret note ${HOSTILE}`).waitFor();
    await draws(page, 'pot 30');
  }
});

test('the owner builds a tour, reorders it by keyboard, exports it and imports it', async (t) => {
  const { server, traces, open } = await session(t, [withPot()], ownData());
  const stored = async (id) => (await server.json(`/api/traces/${traces[0].id}/tours/${id}`)).tour;
  const page = await open('?e=3&filter=n+present', STILL);
  await press(page, 'e');
  await button(page, 'New tour').click();
  await page.getByLabel('Name', { exact: true }).fill('Pouring');
  await button(page, 'Add what the page shows').click();
  await page.getByLabel('Title', { exact: true }).fill('Tea');
  await page.locator('#event-6').click();
  await reaches(page, { e: '6' });
  await button(page, 'Add what the page shows').click();
  await page.getByLabel('Question to ask').fill('Why milk?');
  await button(page, 'Move stop 2 up').press('Enter');
  assert.equal(await page.evaluate(() => document.activeElement.ariaLabel), 'Move stop 1 up');
  await button(page, 'Remove stop 2').click();
  await button(page, 'Undo').click();
  await isSaved(page);
  const tour = await stored('new-tour');
  assert.deepEqual(
    tour.stops.map(({ question, state }) => [question, state.e, state.view, state.filter, state.tour]),
    [
      ['Why milk?', 6, 'pot', 'n present', undefined],
      [undefined, 3, 'pot', 'n present', undefined],
    ],
  );
  await page.locator('.stop-head').last().dragTo(page.locator('.stop-head').first());
  await page.locator('.stop-link').first().getByText('Tea').waitFor();

  const file = await downloaded(page, 'Tour file');
  await button(page, 'All tours').click();
  await page
    .locator('#tours [type=file]')
    .setInputFiles({ name: 'x.json', mimeType: 'text/plain', buffer: Buffer.from('{') });
  await page.getByText('x.json was not imported').waitFor();
  await page.locator('#tours [type=file]').setInputFiles(file);
  await isSaved(page);
  assert.deepEqual(await stored('pouring'), JSON.parse(readFileSync(file, 'utf8')));
  assert.deepEqual(await stored('pouring'), { ...tour, stops: [...tour.stops].reverse() });
  page.once('dialog', (dialog) => dialog.accept());
  await button(page, 'Delete').click();
  await button(page, 'Start “Pouring”').click();
  await reaches(page, { tour: 'new-tour', e: '3' });
  assert.equal(await page.locator('#tours').isVisible(), false);
});

test('a second tab neither overwrites nor loses anything, and a failed save recovers', async (t) => {
  const { server, traces, open } = await session(t, [lessonTrace()], ownData());
  const stored = (path) => server.json(`/api/traces/${traces[0].id}/tours${path}`);
  const [first, second] = [await open('?tour=lesson', STILL), await open('?e=9&tour=lesson', STILL)];
  for (const page of [first, second]) await press(page, 'e');
  await second.getByLabel('Name', { exact: true }).focus();
  await first.getByLabel('Name', { exact: true }).fill('First’s');
  await isSaved(first);
  await press(second, 'Home');
  await second.keyboard.type('Mine ');
  await button(second, 'Keep mine as a copy').click();
  await isSaved(second);
  assert.deepEqual(
    (await stored('')).tours.map(({ title }) => title.slice(0, 5)),
    ['First', 'Mine '],
  );
  assert.deepEqual((await stored('/lesson')).tour.later, { kept: true });

  await first.route(
    '**/tours/lesson?*',
    (route) => route.fulfill({ status: 500, json: { error: 'the disk is full' } }),
    { times: 1 },
  );
  await first.getByLabel('Name', { exact: true }).fill('Again');
  await first.getByText('Not saved: the disk is full').waitFor();
  await button(first, 'Try again').click();
  await isSaved(first);
  assert.equal((await stored('/lesson')).title, 'Again');

  for (const page of [second, first]) {
    await page.locator('#tours-body').focus();
    await press(page, 'b');
    await page.getByText('Bookmarked').waitFor();
  }
  const { tour } = await stored('/bookmarks');
  assert.deepEqual([tour.ordered, tour.stops.map(({ state }) => state.e)], [false, [9, Number(query(first).e)]]);
});

test('an exported tour or range works from a file, offline, with its views and source', async (t) => {
  const trace = lessonTrace();
  const { open } = await session(t, [trace], ownData());
  const explorer = await open('?e=10&view=pot', STILL);
  await press(explorer, 'e');
  await explorer.getByLabel('Up to').fill('4');
  const range = await downloaded(explorer, 'Export as HTML');
  await explorer.getByText('kernel addresses').waitFor();
  const lesson = join(scratch(), 'lesson.html');
  writeFileSync(lesson, output(['export', trace, '--format', 'html', '-o', '-']));

  const page = await open(pathToFileURL(lesson).href, { ...STILL, offline: true });
  assert.equal(await page.title(), HOSTILE);
  assert.equal(await page.locator('#view').isVisible(), false);
  await button(page, 'Reveal').click();
  await draws(page, 'pot 3');
  assert.match(await markedLine(page), /static int pour/);
  assert.ok((await page.locator('.token-keyword').count()) > 0);
  await press(page, 'ArrowRight');
  assert.doesNotMatch(await page.locator('body').innerText(), /Secret/);
  await press(page, 'ArrowRight');
  await page.getByText(`Secret note ${HOSTILE}`).waitFor();
  await draws(page, 'pot 30');

  await page.goto(`${pathToFileURL(range)}#4`);
  await settled(page);
  assert.deepEqual(await page.locator('.stop-number').allInnerTexts(), ['#12', '#15', '#18', '#21']);
  await draws(page, 'pot 21');
});
