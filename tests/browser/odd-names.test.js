// Names with markup, quotes, formulas, terminal escapes and invalid UTF-8 stay text in every pane.
import assert from 'node:assert/strict';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { after, test } from 'node:test';
import { pathToFileURL } from 'node:url';
import { launch, newPage, settled } from '../support/browser.js';
import { eventually } from '../support/intake.js';
import { findControl, NAMES, ODD_FILE, oddNames } from '../support/odd-names.js';
import { ownData } from '../support/tours.js';
import { events, scratch, serve } from '../support/tracedeck.js';
import { isSelected, press, query } from './fixtures.js';

const OPENS = '$name == "syscall_entry_openat"';
const trace = oddNames(ODD_FILE);
writeFileSync(join(trace, ODD_FILE), 'a stray file, which earns a warning');
const opens = events(trace, '--filter', OPENS);
const [parent] = events(trace, '--filter', '$name == "syscall_entry_wait4"');

const [server, browser] = await Promise.all([serve([trace], ownData()), launch()]);
const [{ id }] = await server.indexed();
const page = await newPage(browser, { height: 1100, reducedMotion: 'reduce' });
page.on('dialog', (dialog) => page.problems.push(`a script ran: ${dialog.message()}`) && dialog.dismiss());
await page.addInitScript(() => {
  const { fillText } = CanvasRenderingContext2D.prototype;
  window.painted = new Set();
  CanvasRenderingContext2D.prototype.fillText = function (text, ...place) {
    window.painted.add(text);
    fillText.call(this, text, ...place);
  };
});
after(async () => {
  await Promise.all([browser.close(), server.stop()]);
  assert.deepEqual(page.problems, []);
});

async function open(parameters) {
  await page.goto(`${server.url}/t/${id}?${new URLSearchParams(parameters)}`);
  await settled(page);
}

/** Waits for the names in one part of the page. Then nothing anywhere may have become an element, or be a control. */
async function shows(selector, names = NAMES) {
  for (const { sign } of names) await page.locator(selector).filter({ hasText: sign }).first().waitFor({ state: 'attached' });
  await settled(page);
  const { elements, texts } = await page.evaluate(() => {
    const documents = [document, ...[...document.querySelectorAll('iframe')].map((frame) => frame.contentDocument)];
    const all = (wanted) => documents.flatMap((each) => [...each.querySelectorAll(wanted)]);
    return {
      elements: all('#odd, img[src="x"], [onclick]').map((element) => element.outerHTML),
      texts: [...all(':root').map((root) => root.textContent), ...all('[title]').map((element) => element.title), ...window.painted],
    };
  });
  assert.deepEqual([elements, findControl(texts.join())], [[], null], selector);
}

test('the start page, the top bar, the table, the details and the timeline', async () => {
  await page.goto(server.url);
  await shows('main', [NAMES[0]]);
  await open({ e: opens[0].rank, filter: OPENS, timeline: 45, data: 1, top: `t${parent.tid}` });
  await shows('#trace-title', [NAMES[0]]);
  for (const selector of ['.row .comm', '.row .fields', '.lane']) await shows(selector);
  assert.ok(await page.locator('.row .comm').evaluateAll((cells) => cells.every((cell) => cell.scrollHeight < 30)), 'a name takes one line');

  const canvas = await page.locator('#lanes-canvas').boundingBox();
  for (const [index, { tid }] of opens.entries()) {
    const lane = await page.getByRole('treeitem', { name: new RegExp(` ${tid}$`) }).first().boundingBox();
    const { begin, end } = await server.json(`/api/traces/${id}`);
    const share = Number(BigInt(opens[index].time) - BigInt(begin)) / Number(BigInt(end) - BigInt(begin));
    await page.mouse.move(canvas.x + share * canvas.width, lane.y + 5);
    await shows('#timeline-tip', [NAMES[index]]);
  }
  const { time } = opens.at(-1);
  await open({ e: opens.at(-1).rank, timeline: 45, range: `${BigInt(time) - 300_000n}_${BigInt(time) + 300_000n}` });
  await page.waitForFunction((sign) => [...window.painted].some((text) => text.includes(sign)), NAMES.at(-1).sign);
  await shows('#details', [NAMES.at(-1)]);
});

test("a click on a thread's name filters by it, and the filter box holds it whole", async () => {
  for (const index of [1, 3, 4]) {
    await open({ e: opens[index].rank, filter: OPENS, timeline: 0, max: 'details' });
    await page.locator('.circumstances .value', { hasText: NAMES[index].sign }).click();
    await page.locator('#match-count', { hasText: /^1 of/ }).waitFor({ state: 'attached' });
    await page.waitForURL(/comm/);
    assert.equal(await page.locator('#filter').inputValue(), query(page).filter);
  }
});

test('every report, with its chart', async () => {
  await open({ report: 'cpu', timeline: 0, max: 'reports' });
  await shows('#report-thread option');
  for (const kind of ['cpu', 'wakeup', 'blocking', 'ipc', 'files']) {
    await page.selectOption('#report-kind', kind);
    await page.waitForURL(new RegExp(`report=${kind}`));
    await shows('#report-result');
  }
  for (const state of [{ report: 'events', by: 'thread' }, { report: 'profile' }, { report: 'critical-path', tid: parent.tid }]) {
    await open({ ...state, timeline: 0 });
    await shows('#report-result');
  }
});

test('the projector, a tour of these events, and its exported file', async () => {
  await page.goto(server.ownerLink(`/t/${id}?${new URLSearchParams({ e: opens[0].rank, filter: OPENS, timeline: 0 })}`));
  await settled(page);
  for (const [index, { rank }] of opens.entries()) {
    await page.locator(`#event-${rank}`).click();
    await isSelected(page, rank);
    await press(page, 'b');
    await eventually(async () => (await server.json(`/api/traces/${id}/tours`)).tours[0]?.stops > index);
  }
  await press(page, 'e');
  await page.locator('#tours-body').getByText('5 bookmarks').click();
  await shows('#tours');
  assert.equal(await page.locator('#tours .stop-link code').count(), 0);

  await press(page, 'e', 'p');
  await shows('#caption .sentence', [NAMES.at(-1)]);

  const file = join(scratch(), 'odd.html');
  const link = '?e=0&report=files&timeline=40';
  writeFileSync(file, await (await server.get(`/api/traces/${id}/export.html?${new URLSearchParams({ filter: OPENS, link })}`)).text());
  await page.goto(pathToFileURL(file).href);
  await shows('#report-rows');
  for (const name of NAMES) {
    await shows('.sentence', [name]);
    await press(page, 'ArrowRight');
  }
});
