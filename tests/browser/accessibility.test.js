// axe-core over each part of the page, and the way through it with Tab.
import assert from 'node:assert/strict';
import { join } from 'node:path';
import { test } from 'node:test';
import { pathToFileURL } from 'node:url';
import axe from 'axe-core';
import { settled } from '../support/browser.js';
import { ownData } from '../support/tours.js';
import { output, sample, scratch } from '../support/tracedeck.js';
import { press, session } from './fixtures.js';

const LAPTOP = { width: 1366, height: 768, reducedMotion: 'reduce' };

/** A view's frame runs no script, so axe cannot look into it. */
async function seriousFindings(page, within) {
  await settled(page);
  if (!(await page.evaluate(() => 'axe' in window))) await page.evaluate(axe.source);
  const { violations } = await page.evaluate(
    (part) => window.axe.run(part, { iframes: false, resultTypes: ['violations'] }),
    within,
  );
  return violations
    .filter(({ impact }) => ['serious', 'critical'].includes(impact))
    .flatMap(({ id, nodes }) =>
      nodes.slice(0, 3).map(({ target, failureSummary }) => `${id} at ${target}: ${failureSummary}`),
    );
}

/** What Tab reaches before it comes round or leaves the page. */
async function tabStops(page) {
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

test('axe-core finds nothing serious on any screen', async (t) => {
  const trace = sample('client-server');
  const { server, traces, open } = await session(t, [trace, '--share', '--listen', '127.0.0.1'], ownData());
  const handout = join(scratch(), 'tour.html');
  output(['export', trace, '-o', handout]);
  const explorer = (query) => server.ownerLink(`/t/${traces[0].id}?${query}`);
  const findings = [];
  /** Checks a page, and then the part of it that each key opens. */
  async function check(url, options, parts = {}) {
    const page = await open(url, { ...LAPTOP, ...options });
    findings.push(...(await seriousFindings(page, 'html')));
    for (const [key, part] of Object.entries(parts)) {
      await press(page, key);
      await page.locator(part).waitFor();
      findings.push(...(await seriousFindings(page, part)));
      await press(page, 'Escape');
    }
    await page.close();
  }
  await check(server.ownerLink('/'), { width: 390 });
  const dialogs = { '?': '#help', 'q': 'dialog[open]', 'v': '#view-list', 'r': '#reports', 'e': '#tours' };
  await check(explorer('e=421&timeline=40'), {}, dialogs);
  await check(
    explorer('e=421&report=critical-path&tid=101&tour=slow-request&stop=2'),
    { theme: 'dark' },
    { e: '#tours' },
  );
  await check(explorer('tour=slow-request&stop=3&present=1'), { width: 1024 }, { o: '#source' });
  await check(pathToFileURL(handout).href, {});
  assert.deepEqual([...new Set(findings)], []);
});

test('Tab reaches every control of projector mode, and none of them outside it', async (t) => {
  const { open } = await session(t, [sample('client-server')], ownData());
  const page = await open('?tour=slow-request&stop=2&present=1', LAPTOP);
  const reached = (await tabStops(page)).join('|');
  assert.match(reached, /Leave the tour\|Previous stop.*\|Next.*\|Play.*\|Pace\|View\|Source\|.*Leave projector mode/);
  await press(page, 'Escape');
  assert.equal(await page.locator('#projector-controls').isVisible(), false);
});
