// The page as a whole: its URL, its source pane, and what it says when something fails.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { settled } from '../support/browser.js';
import { writeFiles } from '../support/files.js';
import { freePorts } from '../support/ports.js';
import { sample, serve } from '../support/tracedeck.js';
import {
  enter,
  isSelected,
  kitchenTrace,
  markedLine,
  picture,
  press,
  query,
  session,
  viewFiles
} from './fixtures.js';

/** What a reader would notice. */
async function appearance(page) {
  await settled(page);
  return {
    filter: await page.getByLabel('Filter', { exact: true }).inputValue(),
    row: await page.locator('.row[aria-selected="true"]').innerText(),
    source: await page.locator('#source-title').innerText(),
    tab: await page.getByRole('tab', { selected: true }).innerText(),
    scale: await page.locator('#view-main .scale').innerText(),
    drawing: await picture(page).locator('text').textContent(),
    panes: await page
      .locator('#workspace .pane:visible')
      .evaluateAll((panes) => panes.map((pane) => [pane.offsetWidth, pane.offsetHeight])),
  };
}

test('a copied link, a reload and Back all restore the page', async (t) => {
  const label = (word) => `<text y="20">${word} <xsl:value-of select="$n"/></text>`;
  const views = writeFiles({
    ...viewFiles('first', label('first')),
    ...viewFiles('second', label('second'), { priority: -1 }),
  });
  const { open } = await session(t, [kitchenTrace(), '--views', views]);
  const page = await open('?e=2000', { permissions: ['clipboard-read', 'clipboard-write'] });
  await enter(page, 'Filter', 'what == "tea" && n > 10');
  await isSelected(page, 2001);
  await page.getByRole('tab', { name: 'second' }).click();
  await page.getByLabel('2 places').selectOption({ index: 1 });
  await settled(page);
  await page.getByRole('button', { name: 'Zoom in' }).click();
  await page.getByRole('separator', { name: 'Width of the source' }).hover();
  await page.mouse.down();
  await page.mouse.move(432, 600);
  await page.mouse.up();
  await page.getByRole('separator', { name: 'Height of the events' }).press('ArrowDown');
  const expected = await appearance(page);
  assert.equal(expected.drawing, 'second 2001');
  assert.equal(expected.panes[2][0], 432);
  assert.equal(query(page).panes, '46,70,30');

  await page.getByRole('button', { name: 'Copy link' }).click();
  await page.getByText('Link copied').waitFor();
  assert.deepEqual(await appearance(await open(await page.evaluate(() => navigator.clipboard.readText()))), expected);
  await page.reload();
  assert.deepEqual(await appearance(page), expected);
  await press(page, 'Home');
  await isSelected(page, 15);
  await press(page, 'x');
  assert.equal(await page.locator('.pane:visible').count(), 1);
  await page.goBack();
  await page.goBack();
  await isSelected(page, 2001);
  assert.deepEqual(await appearance(page), expected);
});

test('the source opens coloured at its line, with the whole file, notes and candidates', async (t) => {
  const { open } = await session(t, [kitchenTrace(9)]);
  const page = await open('?e=3');
  const source = page.locator('#source');
  await page.getByLabel('2 places').selectOption({ label: 'kernel/pot.c:9001 in pour' });
  await page.locator('#source-title').getByText('kernel/pot.c:9001').waitFor();
  assert.equal(await markedLine(page), 'static int pour(int n, const char *what)');
  assert.equal(await source.locator('.token-function').textContent(), 'pour');
  assert.match(await source.locator('.notes:visible').innerText(), /9\.8\.0.*9\.9\.9|9\.9\.9.*9\.8\.0/);
  assert.ok((await source.locator('.finished').count()) < 8, 'only what is in sight is coloured');
  assert.equal(await source.locator('b').count(), 0);

  await source.getByRole('group', { name: 'Source code', exact: true }).press('End');
  await source.locator('.finished', { hasText: 'last_line' }).locator('[data-numbers$="10000"]').waitFor();
  assert.equal(query(page).e, '3');
  await source.getByRole('button', { name: 'Scroll back' }).click();
  assert.match(await markedLine(page), /^static int pour/);

  const withSource = page.url();
  await press(page, 'ArrowDown');
  await source.getByText('No source for this event').waitFor();

  // This source is scanned too quickly to catch, so the first answers are made up.
  const scan = { state: 'scanning', progress: 0.25, message: 'A quarter is read.' };
  await page.route('**/source?*', (route) => route.fulfill({ status: 202, json: scan }));
  await page.goto(withSource);
  await source.getByText(scan.message).waitFor();
  assert.equal(await source.getByRole('progressbar').getAttribute('value'), '0.25');
  await page.unrouteAll({ behavior: 'wait' });
  await source.getByText(scan.message).waitFor({ state: 'detached' });
  assert.match(await markedLine(page), /^static int pour/);
});

test('the line of the user’s program is shown with the kernel’s source', async (t) => {
  const { open } = await session(t, [sample('fd-tables')]);
  const page = await open(`?${new URLSearchParams({ filter: '$name == "do_dup2_return" && fd == 1' })}`);
  assert.match(await markedLine(page, 'kernel'), /int do_dup2\(/);
  assert.match(await markedLine(page, 'user'), /dup2\(/);
  await page.getByLabel('Call stack').selectOption({ index: 1 });
  await page.getByRole('button', { name: 'Program', exact: true }).click();
  await page.reload();
  await settled(page);
  assert.match(await page.locator('#source-title').innerText(), /workload\.c/);
  assert.doesNotMatch(await markedLine(page, 'user'), /dup2\(/);
  assert.equal(await page.locator('#source-kernel').isVisible(), false);
});

test('the theme follows the system until the reader chooses', async (t) => {
  const page = await (await session(t, [kitchenTrace(3)])).open('', { theme: 'dark' });
  const isDark = () => page.evaluate(() => parseInt(getComputedStyle(document.body).backgroundColor.slice(4)) < 100);
  assert.equal(await isDark(), true);
  await page.getByRole('button', { name: 'Switch to the light theme' }).click();
  await page.getByRole('link', { name: 'tracedeck' }).click();
  await page.getByRole('heading', { name: 'Traces' }).waitFor();
  assert.equal(await isDark(), false);
});

test('a failed trace, an unknown trace and an unknown event each say why', async (t) => {
  const broken = writeFiles({ metadata: '/* CTF 1.8 */ trace { nonsense', stream: 'x' });
  const { open, traces } = await session(t, [kitchenTrace(3), broken]);
  const { id, error } = traces.find(({ state }) => state === 'failed');
  const page = await open('/');
  assert.equal(await page.locator('.card .fault').textContent(), error);
  await page.locator(`a[href$="${id}"]`).click();
  assert.equal(await page.locator('#failure p').textContent(), error);
  await page.getByRole('link', { name: 'All traces' }).click();
  await page.getByRole('link', { name: 'kitchen' }).waitFor();

  await (await open('/t/nothing')).getByText('This trace cannot be opened').waitFor();
  const past = await open('?e=3');
  await past.getByText('This event cannot be shown').waitFor();
  await press(past, 'ArrowUp');
  await isSelected(past, 2);
});

test('a step on or back asks nothing of the server, unless the replies at hand are old', async (t) => {
  const { open } = await session(t, [kitchenTrace()]);
  const page = await open('?e=1');
  const setClock = (ms) => page.evaluate((now) => void (performance.now = () => now), ms);
  let asked;
  page.on('request', (request) => asked?.push(...(request.url().match(/(?<=\/events\/)\d+$/) ?? [])));
  async function stepTo(key, rank, next) {
    asked = [];
    await Promise.all([page.waitForRequest(`**/events/${next}`), press(page, key)]);
    await isSelected(page, rank);
    return asked.map(Number);
  }
  await setClock(1e9);
  assert.deepEqual(await stepTo('ArrowDown', 2, 3), [2, 3]);
  assert.deepEqual(await stepTo('ArrowDown', 3, 4), [4]);
  assert.deepEqual(await stepTo('ArrowUp', 2, 1), [1]);
  await setClock(1e9 + 6000);
  assert.deepEqual(await stepTo('ArrowDown', 3, 4), [3, 4]);
});

test('a lost server is announced, and the page carries on when it is back', async (t) => {
  const args = [kitchenTrace(), '--port', ...(await freePorts(1))];
  const { open, server } = await session(t, args);
  const page = await open('?e=1');
  await server.stop();
  const banner = page.getByRole('alert').filter({ hasText: 'The server is not answering' });
  await banner.waitFor();
  await press(page, 'End');

  const again = await serve(args);
  t.after(again.stop);
  await banner.waitFor({ state: 'hidden' });
  await isSelected(page, 2999);
});

test('every control has a name, and the help lists the keys', async (t) => {
  const page = await (await session(t, [kitchenTrace(9)])).open('?e=3');
  await page.getByLabel('2 places').waitFor();
  const outline = await page.locator('body').ariaSnapshot();
  assert.match(outline, /- grid "Events"/);
  assert.doesNotMatch(outline, /- (button|tab|combobox|textbox|link|separator)(:| \[|$)/m);
  await press(page, '?');
  await page.getByRole('dialog').getByText('Previous or next event of this view').waitFor();
  await press(page, 'ArrowDown', 'Escape', 'ArrowDown');
  await isSelected(page, 4);
});
