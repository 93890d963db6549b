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
async function seriousFindings(page, where) {
  await settled(page);
  if (!(await page.evaluate(() => 'axe' in window))) await page.evaluate(axe.source);
  const { violations } = await page.evaluate(() => window.axe.run({ iframes: false, resultTypes: ['violations'] }));
  return violations
    .filter(({ impact }) => ['serious', 'critical'].includes(impact))
    .flatMap(({ id, nodes }) => nodes.slice(0, 3).map(({ target, failureSummary }) => `${where}: ${id} at ${target}: ${failureSummary}`));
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
  for (const [url, options, ...keys] of [
    [server.ownerLink('/'), {}],
    [explorer('e=421&timeline=40'), {}, '?', 'Escape', 'q', 'Escape', 'v'],
    [explorer('tour=slow-request&stop=2'), { theme: 'dark' }, 'e'],
    [explorer('e=421&report=syscalls'), {}, 'e'],
    [explorer('e=421&report=critical-path&tid=101&timeline=40'), { theme: 'dark' }],
    [explorer('tour=slow-request&stop=3&present=1'), { width: 1024 }, 'o', 't'],
    [explorer('e=421'), { width: 390 }],
    [pathToFileURL(handout).href, {}],
  ]) {
    const page = await open(url, { ...LAPTOP, ...options });
    findings.push(...(await seriousFindings(page, url)));
    for (const key of keys) {
      await press(page, key);
      if (key !== 'Escape') findings.push(...(await seriousFindings(page, `${url} after ${key}`)));
    }
    await page.close();
  }
  assert.deepEqual(findings, []);
});

test('Tab reaches every control of projector mode, and none of them outside it', async (t) => {
  const { open } = await session(t, [sample('client-server')], ownData());
  const page = await open('?tour=slow-request&stop=2&present=1', LAPTOP);
  const reached = (await tabStops(page)).join('|');
  assert.match(reached, /Leave the tour\|Previous stop.*\|Next.*\|Play.*\|Pace\|View\|Source\|.*Leave projector mode/);
  await press(page, 'Escape');
  assert.equal(await page.locator('#projector-controls').isVisible(), false);
});
