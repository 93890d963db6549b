// Measures the text of the bundled views in Chromium, all through their samples.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { launch, newPage } from '../support/browser.js';
import { SHOWN_BY, exhibit, spread } from '../support/gallery.js';
import { sample } from '../support/tracedeck.js';

/** Runs in the page. */
function findFaults(markup) {
  const { document, getComputedStyle } = globalThis;
  document.body.innerHTML = markup;
  const page = document.querySelector('svg').getBoundingClientRect();
  const ids = [...document.querySelectorAll('[id]')].map(({ id }) => id);
  const faults = ids.filter((id, i) => ids.indexOf(id) !== i).map((id) => `two elements are ${id}`);
  if (markup.includes('NaN')) faults.push('NaN');
  if (page.width > 760 || page.height > 540) faults.push(`the picture is ${page.width} by ${page.height}`);

  const lines = [...document.querySelectorAll('text')].filter(({ textContent }) => textContent.trim());
  const boxes = lines.map((line) => line.getBoundingClientRect());
  for (const [i, a] of boxes.entries()) {
    const words = lines[i].textContent;
    if (parseFloat(getComputedStyle(lines[i]).fontSize) < 12) faults.push(`"${words}" is tiny`);
    if (a.left < page.left || a.right > page.right || a.top < page.top || a.bottom > page.bottom) faults.push(`"${words}" is cut off`);
    const other = boxes.findIndex((b, j) => j < i && a.left < b.right && b.left < a.right && a.top + 3 < b.bottom && b.top + 3 < a.bottom);
    if (other >= 0) faults.push(`"${words}" overlaps "${lines[other].textContent}"`);
  }
  return faults;
}

test('no text is tiny, cut off or on top of another, and no id is used twice', async (t) => {
  const browser = await launch();
  t.after(() => browser.close());
  const page = await newPage(browser);
  const faults = [];
  for (const name of new Set(Object.values(SHOWN_BY).flat())) {
    const { matches, draw, stop } = await exhibit(sample(name));
    t.after(stop);
    for (const view of Object.keys(SHOWN_BY).filter((id) => SHOWN_BY[id].includes(name))) {
      const shown = spread(matches(view), 40);
      assert.ok(shown.length >= 4, `${view} has little to show in ${name}`);
      for (const { rank } of shown) {
        const found = await page.evaluate(findFaults, await draw(view, rank));
        faults.push(...found.map((fault) => `${view} at ${rank} of ${name}: ${fault}`));
      }
    }
  }
  assert.deepEqual(faults, []);
});
