// Taking, writing and exporting tours in the page.
import assert from 'node:assert/strict';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { pathToFileURL } from 'node:url';
import { settled } from '../support/browser.js';
import { writeFiles } from '../support/files.js';
import { ownData, tourOf } from '../support/tours.js';
import { output, scratch } from '../support/tracedeck.js';
import { kitchenTrace, markedLine, picture, press, reaches, viewFiles } from './fixtures.js';
import { fileSession, restate } from './one-page.js';

const STILL = { reducedMotion: 'reduce' };
const HOSTILE = '</script><img src=x onerror="throw 1"> @TITLE@';

const LESSON = tourOf(
  [
    { title: 'Start', question: 'Ready?', state: { e: 3, view: 'pot' } },
    { title: 'Secret title', note: `Secret note ${HOSTILE}`, question: 'What next?', state: { e: 31, view: 'pot' } },
  ],
  { title: HOSTILE, later: { kept: true } },
);

const trace = writeFiles({ 'tours/lesson.json': JSON.stringify(LESSON) }, kitchenTrace(60));
writeFiles(viewFiles('pot', '<text y="20">pot <xsl:value-of select="$n"/></text>', { priority: 1 }), join(trace, 'views'));

// The tests take turns with the owner's page, and each leaves its tours behind.
const { server, traces, open } = await fileSession([trace, '--share', '--listen', '127.0.0.1'], ownData());
const owner = await open(server.ownerLink('/'), STILL);
const stored = (path) => server.json(`/api/traces/${traces[0].id}/tours${path}`);

const button = (page, name) => page.getByRole('button', { name, exact: true });
const draws = (page, text) => picture(page).getByText(text, { exact: true }).waitFor();
const isSaved = (page) => page.locator('#tours-progress').getByText('Saved').waitFor();

async function downloaded(page, name) {
  const [download] = await Promise.all([page.waitForEvent('download'), button(page, name).click()]);
  const path = join(scratch(), download.suggestedFilename());
  await download.saveAs(path);
  return path;
}

test('a newcomer goes from a card with a picture into the tour, and Back goes back a stop', async () => {
  await owner.waitForFunction(() => document.querySelector('.card img')?.naturalWidth > 0);
  await owner.getByRole('link', { name: 'Take the tour' }).click();
  await owner.getByText('Ready?').waitFor();
  assert.equal(await owner.locator('#view').isVisible(), false);
  await press(owner, 'PageDown', 'PageDown', 'PageDown');
  await draws(owner, 'pot 30');
  await owner.goBack();
  await reaches(owner, { e: '3', stop: '2', ask: '1', present: '1' });
});

test('a question hides its stop, also from a follower, until the presenter reveals it', async (t) => {
  const guest = await open('about:blank', { ...STILL, width: 390, height: 800 });
  t.after(() => guest.close());
  await guest.goto(server.link, { waitUntil: 'commit' });
  for (const page of [owner, guest]) {
    await page.getByText('What next?').waitFor();
    await draws(page, 'pot 3');
    await reaches(page, { e: '3', ask: '1' });
    assert.doesNotMatch(await page.content(), /Secret/);
  }
  await button(guest, 'Next event (→)').click();
  await reaches(guest, { e: '6' });
  assert.equal(await button(guest, 'Reveal').count(), 0);
  await button(guest, 'Rejoin the presenter').click();

  await button(owner, 'Reveal').click();
  for (const page of [owner, guest]) {
    await page.getByText(`Secret note ${HOSTILE}`).waitFor();
    await draws(page, 'pot 30');
  }
});

test('an exported tour or range works from a file, offline, with its views and source', async (t) => {
  await restate(owner, '?e=10&view=pot');
  await press(owner, 'e');
  await owner.getByLabel('Up to').fill('4');
  const range = await downloaded(owner, 'Export as HTML');
  await owner.getByText('kernel addresses').waitFor();
  await press(owner, 'Escape');
  const lesson = join(scratch(), 'lesson.html');
  writeFileSync(lesson, output(['export', trace, '--format', 'html', '-o', '-']));

  const page = await open(pathToFileURL(lesson).href, { ...STILL, offline: true });
  t.after(() => page.close());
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

test('a second tab neither overwrites nor loses anything, and a failed save recovers', async (t) => {
  const [first, second] = [owner, await open(server.ownerLink(`/t/${traces[0].id}?e=9&tour=lesson`), STILL)];
  t.after(() => second.close());
  await restate(first, '?e=3&tour=lesson');
  for (const page of [first, second]) await press(page, 'e');
  await settled(second);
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
  assert.deepEqual([tour.ordered, tour.stops.map(({ state }) => state.e)], [false, [9, 3]]);
});

test('the owner builds a tour, reorders it by keyboard, exports it and imports it', async () => {
  const tourCalled = async (id) => (await stored(`/${id}`)).tour;
  await restate(owner, '?e=3&filter=n+present');
  // The list arrives in the middle of the name.
  let hold;
  const held = new Promise((resolve) => (hold = resolve));
  await owner.route('**/tours', hold, { times: 1 });
  await button(owner, 'All tours').click();
  await owner.getByLabel('Name of a new tour').fill('Pour');
  await (await held).continue();
  await settled(owner);
  await owner.keyboard.type('ing');
  await button(owner, 'New tour').click();
  await button(owner, 'Add what the page shows').click();
  await owner.getByLabel('Title', { exact: true }).fill('Tea');
  await owner.locator('#event-6').click();
  await reaches(owner, { e: '6' });
  await button(owner, 'Add what the page shows').click();
  await owner.getByLabel('Question to ask').fill('Why milk?');
  await button(owner, 'Move stop 2 up').press('Enter');
  assert.equal(await owner.evaluate(() => document.activeElement.ariaLabel), 'Move stop 1 up');
  await button(owner, 'Remove stop 2').click();
  await button(owner, 'Undo').click();
  await isSaved(owner);
  const tour = await tourCalled('pouring');
  assert.deepEqual(
    tour.stops.map(({ question, state }) => [question, state.e, state.view, state.filter, state.tour]),
    [
      ['Why milk?', 6, 'pot', 'n present', undefined],
      [undefined, 3, 'pot', 'n present', undefined],
    ],
  );
  await owner.locator('.stop-head').last().dragTo(owner.locator('.stop-head').first());
  await owner.locator('.stop-link').first().getByText('Tea').waitFor();

  const file = await downloaded(owner, 'Tour file');
  await button(owner, 'All tours').click();
  await owner
    .locator('#tours [type=file]')
    .setInputFiles({ name: 'x.json', mimeType: 'text/plain', buffer: Buffer.from('{') });
  await owner.getByText('x.json was not imported').waitFor();
  await owner.locator('#tours [type=file]').setInputFiles(file);
  await isSaved(owner);
  assert.deepEqual(await tourCalled('pouring-2'), JSON.parse(readFileSync(file, 'utf8')));
  assert.deepEqual(await tourCalled('pouring-2'), { ...tour, stops: [...tour.stops].reverse() });
  owner.once('dialog', (dialog) => dialog.accept());
  await button(owner, 'Delete').click();
  await button(owner, 'Start “Pouring”').click();
  await reaches(owner, { tour: 'pouring', e: '3' });
  assert.equal(await owner.locator('#tours').isVisible(), false);
});

test('a tour can be stepped through on a page that was opened by its plain link', async (t) => {
  const page = await open(server.ownerLink(`/t/${traces[0].id}`), STILL);
  t.after(() => page.close());
  await press(page, 'e');
  await button(page, 'Start “Pouring”').click();
  await reaches(page, { tour: 'pouring', e: '3' });
  await press(page, 'PageDown');
  await reaches(page, { stop: '2', ask: '1' });
  await button(page, 'Reveal').click();
  await reaches(page, { e: '6' });
});
