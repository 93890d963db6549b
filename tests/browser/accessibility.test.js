// axe-core over each part of the page, and the way through it with Tab.
import assert from 'node:assert/strict';
import { join } from 'node:path';
import { test } from 'node:test';
import { pathToFileURL } from 'node:url';
import axe from 'axe-core';
import { settled } from '../support/browser.js';
import { ownData } from '../support/tours.js';
import { output, sample, scratch } from '../support/tracedeck.js';
import { press } from './fixtures.js';
import { fileSession, restate } from './one-page.js';

const LAPTOP = { width: 1366, height: 768, reducedMotion: 'reduce' };

const trace = sample('client-server');
const { server, traces, open } = await fileSession([trace, '--share', '--listen', '127.0.0.1'], ownData());
const page = await open(server.ownerLink(`/t/${traces[0].id}?e=421&timeline=40`), LAPTOP);

/** A view's frame runs no script, so axe cannot look into it. */
async function check(within) {
  await settled(page);
  if (!(await page.evaluate(() => 'axe' in window))) await page.evaluate(axe.source);
  const findings = await page.evaluate(
    async ([part, options]) => {
      const { violations } = await window.axe.run(part, options);
      return violations
        .filter(({ impact }) => ['serious', 'critical'].includes(impact))
        .flatMap(({ id, nodes }) => nodes.slice(0, 3).map((node) => `${id} at ${node.html}: ${node.failureSummary}`));
    },
    [within, { iframes: false, resultTypes: ['violations'], selectors: false }],
  );
  assert.deepEqual(findings, []);
}

/** What Tab reaches before it comes round or leaves the page. */
async function tabStops() {
  const names = [];
  await page.evaluate(() => (window.seen = new Set()));
  for (;;) {
    await press(page, 'Tab');
    const name = await page.evaluate(() => {
      const focused = document.activeElement;
      const inner = focused.contentDocument?.activeElement ?? focused;
      if (focused === document.body || window.seen.has(inner)) return null;
      window.seen.add(inner);
      return focused.ariaLabel ?? (focused.title || focused.textContent);
    });
    if (name === null) return names;
    names.push(name);
  }
}

test('axe-core finds nothing serious in the explorer and what its keys open', async () => {
  await check('html');
  const parts = { '?': '#help', 'q': 'dialog[open]', 'v': '#view-list', 'r': '#reports', 'e': '#tours' };
  for (const [key, part] of Object.entries(parts)) {
    await press(page, key);
    await page.locator(part).waitFor();
    await check(part);
    await press(page, 'Escape');
  }
});

test('nor in the dark, with a report and a tour', async () => {
  await page.emulateMedia({ colorScheme: 'dark' });
  await restate(page, '?e=421&report=critical-path&tid=101&tour=slow-request&stop=2');
  await press(page, 'e');
  await page.locator('#tours').waitFor();
  await check('html');
  await press(page, 'Escape');
  await page.emulateMedia({ colorScheme: 'light' });
});

test('nor in projector mode, where Tab reaches every control', async () => {
  await restate(page, '?e=415&max=timeline&source=1&tour=slow-request&stop=3&present=1');
  await check('html');
  await restate(page, '?e=421&tour=slow-request&stop=2&present=1');
  await page.locator('.tour-text').focus();
  const reached = (await tabStops()).join('|');
  assert.match(reached, /Leave the tour\|Previous stop.*\|Next.*\|Play.*\|Pace\|View\|Source\|.*Leave projector mode/);
  await press(page, 'Escape');
  assert.equal(await page.locator('#projector-controls').isVisible(), false);
});

test('nor in an exported tour, or on the start page of a phone', async () => {
  const handout = join(scratch(), 'tour.html');
  output(['export', trace, '-o', handout]);
  await page.goto(pathToFileURL(handout).href);
  await check('html');
  await page.setViewportSize({ width: 390, height: 768 });
  await page.goto(server.url);
  await check('html');
});
