// The event table, the filter box and the details.
import assert from 'node:assert/strict';
import { appendFileSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { settled } from '../support/browser.js';
import { list, s32, string, struct, u32, u8, writeTrace } from '../support/ctf.js';
import { writeFiles } from '../support/files.js';
import { scratch } from '../support/tracedeck.js';
import { enter, isSelected, kitchenTrace, press, query, session } from './fixtures.js';

const ranks = async (page) => (await page.locator('#table-rows .rank').allTextContents()).map(Number);

/** Event i is at i microseconds and has odd = i % 2. Written in bulk, since there are millions. */
function longTrace(packets) {
  const PACKET_EVENTS = 10_000;
  const events = Array.from({ length: PACKET_EVENTS }, (_, i) => ({
    name: 'tick',
    time: 1000 * i,
    fields: { odd: i % 2 },
  }));
  const folder = writeTrace({ classes: { tick: { odd: u8 } }, events, packetEvents: PACKET_EVENTS });
  const packet = readFileSync(join(folder, 'cpu_0'));
  const timeOffsets = [4, 12, ...events.map((_, i) => 48 + 13 * i + 4)];
  for (let count = 1; count < packets; count++) {
    for (const offset of timeOffsets)
      packet.writeUIntLE(packet.readUIntLE(offset, 6) + 1000 * PACKET_EVENTS, offset, 6);
    appendFileSync(join(folder, 'cpu_0'), packet);
  }
  return folder;
}

test('keys and clicks step through the events, and Back undoes a run of steps at once', async (t) => {
  const { open } = await session(t, [kitchenTrace()]);
  const page = await open('');
  await isSelected(page, 0);
  await page.locator('#event-5').click();
  await isSelected(page, 5);
  await press(page, 'ArrowDown', 'ArrowDown', '.', 'ArrowUp');
  await isSelected(page, 7);
  assert.equal(await page.getByRole('grid').getAttribute('aria-activedescendant'), 'event-7');
  await press(page, 'End', 'ArrowDown');
  await isSelected(page, 2999);
  for (const rank of [7, 5, 0]) {
    await page.goBack();
    await isSelected(page, rank);
  }

  for (const [place, rank] of [
    ['1234', 1234],
    ['2.5s', 2500],
    ['40.5 ms', 41],
    ['99.0', 2999],
  ]) {
    await enter(page, 'Go to a rank or time', place);
    await isSelected(page, rank);
  }
  await enter(page, 'Go to a rank or time', '3000');
  await page.getByRole('alert').getByText('The last event is #2999.').waitFor();
});

test('every row of a trace too tall for an element can be reached, filtered or not', async (t) => {
  const { open } = await session(t, [longTrace(200)], { env: { XDG_CACHE_HOME: scratch() } });
  const page = await open('?timeline=0');
  const scrollTo = (fraction) =>
    page
      .locator('#table')
      .evaluate((table, f) => (table.scrollTop = f * (table.scrollHeight - table.clientHeight)), fraction);
  const firstRowIs = (rank) => page.locator(`#table-rows > #event-${rank}:first-child`).waitFor();

  for (const [filter, stride] of [
    ['', 1],
    ['odd == 1', 2],
  ]) {
    await enter(page, 'Filter', filter);
    await page.locator(`#table[aria-rowcount="${2e6 / stride + 1}"]`).waitFor();
    await settled(page);
    await scrollTo(1);
    await page.locator('#event-1999999').waitFor();
    await scrollTo(0.5);
    await page.waitForFunction(() => Math.abs(document.querySelector('#table-rows > *').dataset.rank - 1e6) < 50);
    await settled(page);
    const shown = await ranks(page);
    assert.deepEqual(
      shown,
      shown.map((_, i) => shown[0] + i * stride),
    );

    await page.locator('#table').hover();
    await page.mouse.wheel(0, 5 * 22);
    await firstRowIs(shown[5]);
    await page.locator(`#event-${shown[8]}`).click();
    await press(page, 'ArrowDown');
    await isSelected(page, shown[9]);
    await scrollTo(0);
    await firstRowIs(stride - 1);
  }
});

test('the table works while the trace is indexed, and grows', async (t) => {
  const { open, traces } = await session(t, [kitchenTrace()]);
  const page = await open('/');
  // Indexing is too quick to catch, so the server's answers are held back to the first 1000 events.
  let indexing = true;
  await page.route(new RegExp(`/api/traces/${traces[0].id}(/events\\?.*)?$`), async (route) => {
    const json = await (await route.fetch()).json();
    const early = json.state ? { state: 'indexing', progress: 1 / 3, events: 1000 } : { total: 1000, complete: false };
    await route.fulfill({ json: indexing ? { ...json, ...early } : json });
  });
  await page.getByRole('link', { name: 'kitchen' }).click();
  await page.getByText('Indexing 33%').waitFor();
  await isSelected(page, 0);
  await press(page, 'End');
  await isSelected(page, 999);
  indexing = false;
  await page.locator('#indexing').waitFor({ state: 'hidden' });
  await page.locator('#table[aria-rowcount="3001"]').waitFor();
  await press(page, 'ArrowDown');
  await isSelected(page, 1000);
  await page.unrouteAll({ behavior: 'wait' });
});

test('the filter box completes names, points at an error and keeps the selection near', async (t) => {
  const { open } = await session(t, [kitchenTrace()]);
  const page = await open('?e=100');
  await press(page, '/');
  await page.keyboard.type('pou');
  await press(page, 'Tab');
  await page.keyboard.type(' && wh');
  await press(page, 'ArrowDown', 'Enter');
  await page.keyboard.type(' == "tea"\n');
  await isSelected(page, 105);
  assert.equal(query(page).filter, '$name == "pour_entry" && what == "tea"');
  await page.getByText('500 of 3,000 events').waitFor();
  await press(page, 'ArrowDown');
  await isSelected(page, 111);

  await enter(page, 'Filter', 'what == "😀" && n < ) && n');
  assert.equal(await page.locator('#filter-marks mark').textContent(), ')');
  assert.ok(await page.locator('#filter-error').isVisible());
  assert.ok((await ranks(page)).includes(111), 'the last good rows stay');
  await enter(page, 'Filter', 'n > 99999');
  await page.getByText('No event matches this filter').waitFor();
  await page.locator('#table-message').getByRole('button', { name: 'Clear the filter' }).click();
  await page.locator('#event-112').waitFor();
  await isSelected(page, 111);

  const linked = await open('?filter=n+%3C+)');
  assert.equal(await linked.locator('#filter-marks mark').textContent(), ')');
});

test('every example in the filter help is a good filter', async (t) => {
  const { open, server, traces } = await session(t, [kitchenTrace(3)]);
  const page = await open('');
  await page.getByRole('button', { name: 'How to write a filter' }).click();
  const examples = await page.locator('#filter-help code').allTextContents();
  assert.ok(examples.length > 5);
  for (const filter of examples)
    await server.json(`/api/traces/${traces[0].id}/events?${new URLSearchParams({ filter })}`);
  await page.getByRole('button', { name: examples[1] }).click();
  await page.getByText('0 of 3 events').waitFor();
});

test('a click on a value narrows the filter, whatever it holds so far', async (t) => {
  const { open } = await session(t, [kitchenTrace()]);
  const page = await open('?e=3');
  const details = page.locator('#details');
  for (const start of ['', 'pour', 'n > 0 || n == 0', 'pour_ent']) {
    await enter(page, 'Filter', start);
    await settled(page);
    await details.getByRole('button', { name: '"tea"', exact: true }).click();
    await page.getByText('500 of 3,000 events').waitFor();
  }
  await details.getByRole('button', { name: /^Hide events where n/ }).click();
  await page.getByText('499 of 3,000 events').waitFor();
  await isSelected(page, 9);
});

test('details show descriptions, flag names and lists; lost events show where they were lost', async (t) => {
  const fields = { flags: 0x40, fds: [{ fd: 3, pos: 77 }] };
  const event = (time) => ({ name: 'open', time, fields });
  const trace = writeTrace({
    classes: { open: { flags: u32, fds: list(struct({ fd: s32, pos: u32 })) } },
    events: [event(1), event(2), { lost: 1234, time: 3 }, event(4)],
  });
  const dictionary = `<dictionary><event name="open"><description>Opens a thing.</description>
    <field name="flags" type="u32" base="16"><description>How to open it.</description><flag value="0x40" label="O_CREAT"/></field>
  </event></dictionary>`;
  writeFiles({ 'dictionary/d.xml': dictionary }, trace);
  const page = await (await session(t, [trace])).open('');
  await page.locator('#details .children summary').click();
  await page.locator('#details').getByRole('button', { name: '77', exact: true }).waitFor();
  const text = await page.locator('#details').innerText();
  for (const part of ['Opens a thing.', 'How to open it.', '0x40', 'O_CREAT', 'u32'])
    assert.ok(text.includes(part), part);
  assert.doesNotMatch(text, /_length/);

  await page.getByRole('button', { name: '1,234 lost' }).click();
  await page.getByRole('button', { name: '1,234 events on CPU 0' }).click();
  await isSelected(page, 2);
  assert.equal(await page.locator('#event-2 .loss').textContent(), '1,234 lost before');
  assert.ok(
    await page.locator('#details').getByRole('button', { name: '77', exact: true }).isVisible(),
    'it stays unfolded',
  );
});

test('markup in a trace stays text', async (t) => {
  const markup = '<img src=x onerror=alert(1)><b>&amp;';
  const folder = join(scratch(), markup);
  writeTrace({
    folder: join(folder, 'trace'),
    classes: { [markup]: { text: string } },
    context: { pid: s32, tid: s32, procname: string },
    env: { tracer_name: markup, kernel_release: markup },
    events: [{ name: markup, time: 1, fields: { text: markup }, context: { pid: 1, tid: 1, procname: markup } }],
  });
  writeFileSync(join(folder, 'README.md'), `# ${markup}\n\n${markup}\n`);
  const page = await (await session(t, [folder])).open('/');
  const injected = page.locator('img[src="x"], b:not(.head b)');
  assert.equal(await page.locator('.description').textContent(), markup);
  assert.equal(await injected.count(), 0);
  await page.getByRole('link', { name: markup }).click();
  await isSelected(page, 0);
  for (const selector of ['#trace-title', '#event-0 .name', '#event-0 .comm', '#event-0 .fields', '#details-body']) {
    assert.ok((await page.locator(selector).textContent()).includes(markup), selector);
  }
  await page.locator('#details-title').getByRole('button').click();
  await page.getByText('1 of 1 event').waitFor();
  await page.getByLabel('Filter', { exact: true }).fill('img');
  await page.getByRole('option', { name: markup }).waitFor();
  await enter(page, 'Filter', `text == ${markup}`);
  await page.locator('#filter-marks mark').waitFor();
  assert.equal(await injected.count(), 0);
});
