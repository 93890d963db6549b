import assert from 'node:assert/strict';
import test from 'node:test';
import { launch, newPage } from '../support/browser.js';
import { illegible, steps } from '../support/fd-tables.js';
import { sample } from '../support/tracedeck.js';
import { parse, texts } from '../support/views.js';

test('every step of the fd-tables sample is legible, on a page that keeps its size', async (t) => {
  const all = await steps(sample('fd-tables'));
  const browser = await launch();
  t.after(() => browser.close());
  const page = await newPage(browser);
  for (const step of all) assert.deepEqual(await illegible(page, step.text), [], step.call);
  const cut = all.flatMap((step) => texts(parse(step.text)).filter((text) => text.includes('…') && text !== step.call));
  assert.deepEqual(cut, []);
  assert.equal(new Set(all.map((step) => /viewBox="[^"]*"/.exec(step.text)[0])).size, 1);
});
