// The main path in Firefox, which is driven through WebDriver BiDi.
import assert from 'node:assert/strict';
import { join } from 'node:path';
import { test } from 'node:test';
import { pathToFileURL } from 'node:url';
import { launchFirefox } from '../support/firefox.js';
import { ownData } from '../support/tours.js';
import { output, sample, scratch, serve } from '../support/tracedeck.js';

test('Firefox takes a tour, explores, saves a bookmark and opens the exported file', async (t) => {
  const [server, browser] = await Promise.all([serve([sample('ring-driver')], ownData()), launchFirefox()]);
  t.after(() => Promise.all([browser.close(), server.stop()]));
  const [{ id }] = await server.indexed();
  const page = await browser.newPage();
  const problems = [];
  page.on('pageerror', (error) => problems.push(error.message));
  page.setDefaultTimeout(120_000);
  const until = (condition, ...args) => page.waitForFunction(condition, { polling: 50 }, ...args);
  const says = (selector, text) =>
    until((s, words) => document.querySelector(s)?.innerText.includes(words), selector, text);
  const draws = (text) =>
    until(
      (words) => document.querySelector('#view-main iframe')?.contentDocument?.body?.textContent.includes(words),
      text,
    );

  await page.goto(server.url);
  await until(() => document.querySelector('.card img')?.naturalWidth > 0);
  await page.click('.card .primary');
  await says('#tour-bar', 'The reader finds the ring empty');
  await says('#source-title', 'ring.c');
  await page.keyboard.press('PageDown');
  await draws('reader 96 blocks');
  await says('.sentence', 'CPU 0 switches from reader (96)');

  await page.keyboard.press('Escape');
  await says('.row[aria-selected="true"]', 'sched_switch');
  await page.type('#filter', 'ring_full\n');
  await says('#details-title', '#68');
  await page.focus('#table');
  await page.keyboard.press('b');
  await says('#toast', 'Bookmarked');
  assert.equal((await server.json(`/api/traces/${id}/tours/bookmarks`)).tour.stops[0].state.e, 68);

  const file = join(scratch(), 'ring.html');
  output(['export', sample('ring-driver'), '--format', 'html', '-o', file]);
  await page.goto(pathToFileURL(file).href);
  await says('#source-body', 'tracedeck_mark(ring_empty');
  await page.keyboard.press('ArrowRight');
  await draws('reader 96 blocks');
  assert.deepEqual(problems, []);
});
