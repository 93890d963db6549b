// Traces, source and views for the browser tests, and ways to read the explorer.
import assert from 'node:assert/strict';
import { join } from 'node:path';
import { launch, newPage, settled } from '../support/browser.js';
import { s32, string, u32, writeTrace } from '../support/ctf.js';
import { writeFiles } from '../support/files.js';
import { scratch, serve } from '../support/tracedeck.js';

/** Event i is at i milliseconds. Every third is a pour_entry with its rank as n; the others are idle. */
export function kitchenTrace(count = 3000) {
  const event = (i) => ({
    time: 1e9 + i * 1e6,
    context: { pid: 7, tid: 7 + (i % 2), procname: 'cook' },
    ...(i % 3
      ? { name: 'idle', fields: { left: count - i } }
      : { name: 'pour_entry', fields: { n: i, what: i % 2 ? 'tea' : 'milk' } }),
  });
  const folder = join(scratch(), 'kitchen');
  writeKitchenSource(join(folder, 'source'));
  return writeTrace({
    folder,
    classes: { pour_entry: { n: u32, what: string }, idle: { left: u32 } },
    context: { pid: s32, tid: s32, procname: string },
    env: { tracer_name: 'tracedeck', domain: 'kernel', sysname: 'Linux', kernel_release: '9.9.9' },
    uris: { pour_entry: 'tracedeck:function-entry?symbol=pour', idle: 'tracedeck:other' },
    events: Array.from({ length: count }, (_, i) => event(i)),
  });
}

/** A source tree of another version than the trace. pour() is at line 9001 of pot.c, and again in urn.c. */
function writeKitchenSource(folder) {
  const filler = (lines) =>
    Array.from({ length: lines }, (_, i) => `int filler_${lines}_${i}; /* <b>${i}</b> */\n`).join('');
  const pour = 'static int pour(int n, const char *what)\n{\n\treturn n + 1;\n}\n';
  const files = {
    'Makefile': 'VERSION = 9\nPATCHLEVEL = 8\nSUBLEVEL = 0\n',
    'kernel/pot.c': `${filler(9000)}${pour}${filler(995)}int last_line;\n`,
    'kernel/fork.c': '',
    'kernel/urn.c': pour,
  };
  writeFiles(files, folder);
}

/** The files of a view whose stylesheet writes `body` into an SVG of 400 by 200. $n is the event's field n. */
export function viewFiles(id, body, { filter = 'n present', priority = 0 } = {}) {
  return {
    [`${id}/view.xml`]: `<view id="${id}" title="${id}"><match filter='${filter}' priority="${priority}"/>
      <template href="template.svg"/><transform href="transform.xsl"/></view>`,
    [`${id}/template.svg`]: '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 400 200"/>',
    [`${id}/transform.xsl`]: `<xsl:stylesheet version="1.0" xmlns:xsl="http://www.w3.org/1999/XSL/Transform"
        xmlns="http://www.w3.org/2000/svg">
      <xsl:param name="data"/>
      <xsl:variable name="n" select="($data/descendant-or-self::data)/event/field[@name = 'n']"/>
      <xsl:template match="/"><svg viewBox="0 0 400 200">${body}</svg></xsl:template>
    </xsl:stylesheet>`,
  };
}

let sharedBrowser = null;
let closeTimer;

/** Tests that follow one another share a browser. It closes when no test comes for it. */
function borrowBrowser() {
  clearTimeout(closeTimer);
  return (sharedBrowser ??= launch());
}

function returnBrowser(browser) {
  closeTimer = setTimeout(() => {
    sharedBrowser = null;
    browser.close();
  }, 200);
}

/** A server and a browser for the length of one test, which fails if a page throws or breaks its policy. */
export async function session(t, args, { ready = (server) => server.indexed(), ...serveOptions } = {}) {
  const [server, browser] = await Promise.all([serve(args, serveOptions), borrowBrowser()]);
  const pages = [];
  t.after(async () => {
    await Promise.all(pages.map((page) => page.context().close()));
    await server.stop();
    returnBrowser(browser);
    assert.deepEqual(
      pages.flatMap((page) => page.problems),
      [],
    );
  });
  const traces = await ready(server);

  /** Opens a URL, or a query for the first trace, in a fresh profile. */
  async function open(where, options) {
    const page = await newPage(browser, options);
    pages.push(page);
    await page.goto(new URL(where, `${server.url}/t/${traces[0].id}`).href);
    await settled(page);
    return page;
  }
  return { server, traces, open };
}

export const query = (page) => Object.fromEntries(new URL(page.url()).searchParams);

/** Waits until the URL has these parameters, and lacks the undefined ones. */
export async function reaches(page, wanted) {
  const pairs = Object.entries(wanted).map(([name, value]) => [name, value ?? null]);
  await page.waitForFunction((all) => all.every(([name, value]) => new URLSearchParams(location.search).get(name) === value), pairs);
  await settled(page);
}

/** Waits until the table, the details and the URL all show this event. */
export async function isSelected(page, rank) {
  await page.locator(`#event-${rank}[aria-selected="true"]`).waitFor();
  await page.locator('#details-title').getByText(`#${rank}`, { exact: true }).waitFor();
  await page.waitForFunction((e) => new URLSearchParams(location.search).get('e') === e, String(rank));
  await settled(page);
}

export async function press(page, ...keys) {
  for (const key of keys) await page.keyboard.press(key);
}

export async function enter(page, label, text) {
  await page.getByLabel(label, { exact: true }).fill(text);
  await page.keyboard.press('Enter');
}

export const picture = (page, slot = 'main') => page.frameLocator(`#view-${slot} iframe`);

/** The text of the source line that is marked, read from where the mark is on the screen. */
export function markedLine(page, part = 'kernel') {
  return page.locator(`#source-${part} .line-mark`).evaluate((mark) => {
    const { x, y, height } = mark.getBoundingClientRect();
    const text = document.elementFromPoint(x + 100, y + height / 2).closest('.text');
    return text.textContent.split('\n')[Math.round((y - text.getBoundingClientRect().y) / height)];
  });
}
