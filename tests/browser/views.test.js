// The view pane.
import assert from 'node:assert/strict';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { test } from 'node:test';
import { clickInPicture, settled } from '../support/browser.js';
import { writeFiles } from '../support/files.js';
import { sample } from '../support/tracedeck.js';
import { isSelected, kitchenTrace, picture, press, query, session, viewFiles } from './fixtures.js';

const CUP = `<style>rect { fill: rgb(255, 0, 0) }</style>
  <g id="tray" transform="translate({$n * 20} 0) scale(2)"><rect id="cup" y="20" width="20" height="20"/></g>
  <circle id="drop-{$n}" cx="300" cy="150" r="10"/>
  <text id="link" y="190" data-rank="{$n + 3}">after <xsl:value-of select="$n"/></text>`;

async function withViews(t, files) {
  const views = writeFiles(files);
  return { views, ...(await session(t, [kitchenTrace(30), '--views', views])) };
}

/** Stops the next transition at its start, so that a test can look at any moment of it. */
function pauseTransitions(page) {
  return picture(page)
    .locator('html')
    .elementHandle()
    .then(() =>
      page.evaluate(() => {
        const { Element } = document.querySelector('#view-main iframe').contentWindow;
        const { animate } = Element.prototype;
        window.paused = [];
        Element.prototype.animate = function (...args) {
          const animation = animate.apply(this, args);
          animation.pause();
          window.paused.push(animation);
          return animation;
        };
      }),
    );
}

const cupX = async (page) => (await picture(page).locator('#cup').first().boundingBox()).x;

test('a view is found from any event, stepped through, and its links select events', async (t) => {
  const page = await (await withViews(t, viewFiles('cups', CUP))).open('?e=4');
  await page.locator('#view-message').getByRole('button', { name: 'cups 10 events' }).click();
  await isSelected(page, 6);
  await press(page, 'ArrowRight', 'ArrowRight', 'ArrowLeft');
  await isSelected(page, 9);
  assert.equal(await page.locator('#view-position').textContent(), '4 / 10');
  await clickInPicture(page, picture(page).getByText('after 9'));
  await isSelected(page, 12);
  await press(page, 'ArrowRight');
  await isSelected(page, 15);
  await picture(page).getByRole('link').press('Enter');
  await isSelected(page, 18);
  assert.equal(query(page).view, 'cups');

  await page.getByRole('button', { name: 'Show the view’s $data' }).click();
  await page.locator('#view-document').getByText('<field name="n">18</field>').waitFor();
});

test('a view with priority opens the trace, and keeps its picture between its events', async (t) => {
  const { open } = await withViews(t, viewFiles('cups', CUP, { filter: 'n > 5', priority: 1 }));
  const page = await open('');
  await isSelected(page, 6);
  await press(page, 'ArrowDown', 'ArrowDown');
  await isSelected(page, 8);
  for (const each of [page, await open(page.url())]) {
    assert.equal(await each.locator('#view-held').innerText(), 'as of #6');
    await picture(each).getByText('after 6').waitFor();
  }
  await press(page, 'ArrowRight');
  await isSelected(page, 9);
  assert.equal(await page.locator('#view-held').isVisible(), false);
  await press(page, 'Home', 'ArrowDown');
  await page.getByText('No view draws this event').waitFor();
});

test('between steps elements move and fade, unless the reader wants no motion', async (t) => {
  const { open } = await withViews(t, viewFiles('cups', CUP));
  const page = await open('?e=3');
  const startX = await cupX(page);
  await pauseTransitions(page);
  await press(page, 'ArrowRight');
  await picture(page).getByText('after 6').waitFor();
  const seen = (id) =>
    picture(page)
      .locator(id)
      .evaluate((element) => element.checkVisibility({ opacityProperty: true, visibilityProperty: true }));
  assert.ok(Math.abs((await cupX(page)) - startX) < 0.5);
  assert.deepEqual([await seen('#drop-3'), await seen('#drop-6')], [true, false]);
  await page.evaluate(() => window.paused.forEach((animation) => (animation.currentTime = 80)));
  const midX = await cupX(page);
  await page.evaluate(() => window.paused.forEach((animation) => animation.finish()));
  await picture(page).locator('#drop-3').waitFor({ state: 'detached' });
  assert.ok(startX + 5 < midX && midX < (await cupX(page)) - 5);
  assert.equal(await seen('#drop-6'), true);

  const still = await open('?e=3', { reducedMotion: 'reduce' });
  await pauseTransitions(still);
  await press(still, 'ArrowRight');
  await picture(still).getByText('after 6').waitFor();
  assert.equal(await still.evaluate(() => window.paused.length), 0);
});

test('a picture too large to read whole starts close to its highlight', async (t) => {
  const page = await (await session(t, [sample('usb-mouse')])).open('?view=usb-mouse&filter=usb_mouse_disconnect');
  const label = await picture(page).locator('.uml-current .uml-label').first().boundingBox();
  const pane = await page.locator('#view-main iframe').boundingBox();
  assert.ok(label.y > pane.y && label.y + label.height < pane.y + pane.height);
  await page.locator('#view-main .lifelines').getByText('usbmouse').waitFor();
  await page.locator('#view-main .scale', { hasText: '80%' }).click();
  await page.locator('#view-main .scale', { hasText: /^[1-5]\d%/ }).click();
  await page.locator('#view-main .scale', { hasText: '80%' }).waitFor();
});

test('a picture pans, zooms, fits and is saved', async (t) => {
  const page = await (await withViews(t, viewFiles('cups', CUP))).open('?e=3');
  const box = () => picture(page).locator('#link').boundingBox();
  const fitted = await box();
  await page.mouse.move(fitted.x + 5, fitted.y + 5);
  await page.mouse.down();
  await page.mouse.move(fitted.x + 45, fitted.y - 25, { steps: 3 });
  await page.mouse.up();
  assert.deepEqual([(await box()).x - fitted.x, (await box()).y - fitted.y].map(Math.round), [40, -30]);
  assert.equal(query(page).e, '3', 'a drag is not a click');
  await page.mouse.wheel(0, -120);
  await page.locator('#view-main .scale', { hasText: '154%' }).waitFor();
  assert.ok((await box()).width > 1.2 * fitted.width);
  await press(page, '0');
  assert.deepEqual(await box(), fitted);

  async function save(format) {
    await page.getByRole('button', { name: 'Save the picture' }).click();
    const [download] = await Promise.all([page.waitForEvent('download'), page.getByText(`Save as ${format}`).click()]);
    assert.equal(download.suggestedFilename(), `kitchen-cups-3.${format.toLowerCase()}`);
    return readFileSync(await download.path());
  }
  assert.match(String(await save('SVG')), /<svg[^]*after 3/);
  const png = await page.evaluate(
    async (bytes) => {
      const image = await createImageBitmap(new Blob([new Uint8Array(bytes)]));
      const context = new OffscreenCanvas(image.width, image.height).getContext('2d');
      context.drawImage(image, 0, 0);
      return { width: image.width, cup: [...context.getImageData(160, 120, 1, 1).data] };
    },
    [...(await save('PNG'))],
  );
  assert.deepEqual(png, { width: 800, cup: [255, 0, 0, 255] });
});

test('a zoomed picture pans to what a step highlights', async (t) => {
  const dot = '<circle id="dot" class="td-highlight" cx="20" cy="{$n * 30}" r="4"/>';
  const page = await (await withViews(t, viewFiles('dot', dot))).open('?e=3&zoom=8,20,90');
  const start = await picture(page).locator('#dot').boundingBox();
  await press(page, 'ArrowRight');
  await isSelected(page, 6);
  assert.equal(query(page).zoom, '8,20,180');
  assert.ok(Math.abs((await picture(page).locator('#dot').boundingBox()).y - start.y) < 2);
});

test('two views with the same ids and selectors do not disturb each other, or the page', async (t) => {
  const other = CUP.replace('rgb(255, 0, 0) }', 'rgb(0, 0, 255) } .row, .pane { display: none }');
  const page = await (
    await withViews(t, { ...viewFiles('red', CUP), ...viewFiles('blue', other, { priority: -1 }) })
  ).open('?e=3');
  await page.getByRole('button', { name: 'Show two views side by side' }).click();
  await press(page, 'ArrowRight');
  await isSelected(page, 6);
  const fillOf = (slot) =>
    picture(page, slot)
      .locator('#cup')
      .evaluate((cup) => getComputedStyle(cup).fill);
  assert.deepEqual([await fillOf('main'), await fillOf('beside')], ['rgb(255, 0, 0)', 'rgb(0, 0, 255)']);
  await picture(page, 'beside').getByText('after 6').waitFor();
  await page.locator('#view-beside').getByRole('button', { name: 'Zoom in' }).click();
  assert.deepEqual([query(page).view2, 'zoom' in query(page), 'zoom2' in query(page)], ['blue', false, true]);
});

test('a saved file shows in the open page, and so do its mistakes', async (t) => {
  const { open, views } = await withViews(t, viewFiles('cups', CUP));
  const page = await open('?e=3&view=cups');
  const alert = page.locator('#view').getByRole('alert');
  writeFiles(viewFiles('cups', '<text y="20">saved</text>'), views);
  await picture(page).getByText('saved').waitFor();
  writeFiles(viewFiles('cups', '<text>'), views);
  await alert.getByText(/transform\.xsl/).waitFor();
  writeFiles({ 'cups/view.xml': '<view' }, views);
  await alert.getByText(/view\.xml/).waitFor();

  const nodes = "document('')//node()";
  const endless = `${`<xsl:for-each select="${nodes}">`.repeat(12)}<xsl:if test="$n = 0">x</xsl:if>${'</xsl:for-each>'.repeat(12)}`;
  writeFiles(viewFiles('cups', endless), views);
  await alert.getByText(/stopped|too long|second/).waitFor();
  writeFiles(viewFiles('cups', CUP), views);
  await picture(page).getByText('after 3').waitFor();
  assert.equal(await alert.count(), 0);
});

test('a stranger’s view runs no script and fetches nothing, in the page or opened directly', async (t) => {
  const requests = [];
  const listener = createServer((request, response) => response.end(String(requests.push(request.url))));
  await once(listener.listen(0, '127.0.0.1'), 'listening');
  t.after(() => listener.close());
  const url = `http://127.0.0.1:${listener.address().port}`;
  const script = `top.document.title = 'ran'; fetch('${url}/script')`;
  const body = `<script>${script}</script><style>@import '${url}/import'; svg { background: url(${url}/background) }</style>
    <image href="${url}/image" width="9" height="9" onerror="${script}"/><use href="${url}/use#x"/>
    <a href="${url}/link"><text y="40" onclick="${script}">bait</text></a>
    <foreignObject y="60" width="300" height="100"><div xmlns="http://www.w3.org/1999/xhtml">
      <meta http-equiv="refresh" content="0;url=${url}/refresh"/><img src="${url}/img"/><iframe src="${url}/frame"/>
    </div></foreignObject>`;
  const { open, traces } = await withViews(t, viewFiles('bait', body));

  const page = await open('?e=3');
  await clickInPicture(page, picture(page).getByText('bait'));
  const direct = await open(`/api/traces/${traces[0].id}/events/3/views/bait.svg`);
  await direct.getByText('bait').click();
  assert.notEqual(await direct.title(), 'ran');

  // The frame must hold even if the server's cleaning were to miss everything.
  await page.route('**/bait.svg*', (route) =>
    route.fulfill({ body: `<svg xmlns="http://www.w3.org/2000/svg">${body.replace('bait', 'raw')}</svg>` }),
  );
  await page.evaluate(() =>
    new MutationObserver(() => (window.ran ||= document.title === 'ran')).observe(document.head, {
      subtree: true,
      childList: true,
    }),
  );
  await press(page, 'ArrowRight');
  await clickInPicture(page, picture(page).getByText('raw'));
  await settled(page);
  await press(page, 'ArrowRight');
  await isSelected(page, 9);
  assert.ok(!(await page.evaluate(() => window.ran)));
  assert.deepEqual(requests, []);
  page.problems = page.problems.filter((problem) => !problem.includes('Content Security Policy'));
});
