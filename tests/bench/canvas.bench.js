// What a frame of the timeline costs while it is zoomed and panned.
import { launch, newPage, settled } from '../support/browser.js';
import { serve } from '../support/tracedeck.js';

const FRAMES_A_KEY = 40;

/**
 * Runs in the page. Holds each key for some frames, and times all that a frame's callbacks do. Reading a pixel back
 * makes the browser finish the canvas's drawing, which it would otherwise put off until after the clock has stopped.
 */
async function timeFrames({ codes, frames }) {
  const context = document.getElementById('lanes-canvas').getContext('2d');
  const request = window.requestAnimationFrame;
  const byFrame = new Map();
  window.requestAnimationFrame = (callback) =>
    request((frameMs) => {
      const startMs = performance.now();
      callback(frameMs);
      context.getImageData(0, 0, 1, 1);
      byFrame.set(frameMs, (byFrame.get(frameMs) ?? 0) + performance.now() - startMs);
    });
  for (const code of codes) {
    document.body.dispatchEvent(new KeyboardEvent('keydown', { code, key: code[3], bubbles: true }));
    for (let frame = 0; frame < frames; frame++) await new Promise(request);
    document.body.dispatchEvent(new KeyboardEvent('keyup', { code, key: code[3], bubbles: true }));
  }
  window.requestAnimationFrame = request;
  return [...byFrame.values()].sort((a, b) => a - b);
}

export default async function (bench) {
  const server = await serve([await bench.busyTrace()]);
  const browser = await launch();
  try {
    const [{ id }] = await server.indexed();
    for (const [where, query] of [
      ['in its pane', ''],
      ['maximised', 'max=timeline'],
    ]) {
      const page = await newPage(browser);
      await page.goto(`${server.url}/t/${id}?e=0&${query}`);
      await page.getByRole('treeitem', { name: 'CPU 0' }).first().waitFor();
      await settled(page);
      const codes = ['KeyW', 'KeyD', 'KeyW', 'KeyA', 'KeyW', 'KeyD', 'KeyS', 'KeyA', 'KeyS'];
      const timesMs = await page.evaluate(timeFrames, { codes, frames: FRAMES_A_KEY });
      const what = `A frame of pan and zoom, timeline ${where}, 95th percentile`;
      bench.row({ what, value: timesMs[Math.floor(0.95 * timesMs.length)], unit: 'ms', target: '< 16' });
      await page.context().close();
    }
  } finally {
    await browser.close();
    await server.stop();
  }
}
