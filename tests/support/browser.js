// Drives the system's Chromium.
import assert from 'node:assert/strict';
import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { chromium } from 'playwright-core';

const TIMEOUT_MS = 120_000;
/** Delays each of the page's requests by up to this much, to bring out the tests that do not wait. */
const LAG_MS = Number(process.env.TRACEDECK_TEST_LAG_MS ?? 0);

/** The path of the first of these that is installed. The first name is that of its package. */
export function findProgram(...names) {
  const folders = process.env.PATH.split(delimiter);
  const paths = names.flatMap((name) => folders.map((folder) => join(folder, name)));
  const found = paths.find((path) => existsSync(path));
  assert.ok(found, `There is no ${names[0]} on PATH; install the package ${names[0]}.`);
  return found;
}

/** Starts a headless Chromium. The shell has no windows to set up, which halves the cost of a page. Call close() when done. */
export function launch() {
  const executablePath = findProgram('chromium-headless-shell', 'chromium', 'chromium-browser');
  return chromium.launch({ executablePath, args: ['--disable-gpu', '--disable-quic'] });
}

/** Runs in the page. Keeps requests and short timers in `window.unfinished`, but not the sleeps between polls. */
function countUnfinished(lagMs) {
  const SHORT_MS = 250;
  const { fetch, setTimeout, clearTimeout } = window;
  const unfinished = (window.unfinished = new Set());
  async function counted(promise) {
    unfinished.add(promise);
    return promise.finally(() => unfinished.delete(promise));
  }
  const lag = () => new Promise((resolve) => setTimeout(resolve, Math.random() * lagMs));
  window.fetch = (...args) => counted(lagMs ? lag().then(() => fetch(...args)) : fetch(...args));
  for (const [name, read] of ['text', 'json', 'blob'].map((each) => [each, Response.prototype[each]])) {
    Response.prototype[name] = function () {
      return counted(read.call(this));
    };
  }
  window.setTimeout = (action, delayMs = 0, ...args) => {
    const timer = setTimeout(() => (unfinished.delete(timer), action(...args)), delayMs);
    const isSleep = String(action).includes('[native code]');
    if (delayMs <= SHORT_MS && !isSleep) unfinished.add(timer);
    return timer;
  };
  window.clearTimeout = (timer) => (unfinished.delete(timer), clearTimeout(timer));
}

/**
 * Opens a page in a fresh profile. `page.problems` collects uncaught errors and whatever the
 * Content-Security-Policy refused. Other options go to Playwright's newContext().
 */
export async function newPage(browser, { width = 1440, height = 900, theme = 'light', ...options } = {}) {
  const context = await browser.newContext({ viewport: { width, height }, colorScheme: theme, ...options });
  context.setDefaultTimeout(TIMEOUT_MS);
  await context.addInitScript(countUnfinished, LAG_MS);
  const page = await context.newPage();
  page.problems = [];
  page.on('pageerror', (error) => page.problems.push(error.stack ?? error.message));
  page.on('console', (message) => {
    if (message.text().includes('Content Security Policy')) page.problems.push(message.text());
  });
  return page;
}

/** Waits until nothing is loading, moving or about to, for two frames on end: scrolls and resizes are told a frame late. */
export async function settled(page) {
  const isAtRest = (watch) => {
    // A view opened by itself is sandboxed, and gets no frames.
    if (document.contentType !== 'text/html') return true;
    const documents = [document, ...[...document.querySelectorAll('iframe')].map((frame) => frame.contentDocument)];
    const animations = documents.flatMap((each) => each?.getAnimations() ?? []);
    const isMoving = animations.some((animation) => animation.effect.getComputedTiming().endTime !== Infinity);
    const isBusy = isMoving || window.unfinished?.size || document.querySelector('[aria-busy="true"]');
    watch.stillFrames = isBusy ? 0 : watch.stillFrames + 1;
    return watch.stillFrames > 2;
  };
  await page.waitForFunction(isAtRest, { stillFrames: 0 });
}

/** Saves a PNG of each { url, path, width, height, theme }. A file: URL of an SVG works too. */
export async function screenshots(shots) {
  const browser = await launch();
  try {
    for (const { url, path, ...options } of shots) {
      const page = await newPage(browser, options);
      await page.goto(url);
      await settled(page);
      await page.screenshot({ path });
      await page.context().close();
    }
  } finally {
    await browser.close();
  }
}

/** Clicks an element of a view. Playwright's own click would wait for ever on a timer that the frame does not run. */
export async function clickInPicture(page, locator) {
  let box = null;
  // A view whose file was just saved may be drawn again, which replaces the element.
  while (!box) {
    await locator.waitFor();
    await settled(page);
    box = await locator.boundingBox();
  }
  await page.mouse.click(box.x + box.width / 2, box.y + box.height / 2);
}
