// Dropped archives, clock offsets and live traces in the page.
import assert from 'node:assert/strict';
import { join } from 'node:path';
import { test } from 'node:test';
import { formatOffset, idWithOffsets, parseOffset } from '../../static/explorer/events/offset.js';
import { writeFiles } from '../support/files.js';
import { counting, pack, regrow, twoClocks } from '../support/intake.js';
import { moveTo, share } from '../support/sharing.js';
import { info, seeded } from '../support/tracedeck.js';
import { enter, isSelected, press } from './fixtures.js';
import { fileSession } from './one-page.js';

const { server, traces, open } = await fileSession([twoClocks()]);
const page = await open('/', { width: 1280, height: 720, reducedMotion: 'reduce' });

/** As from a file manager: the browser itself makes the events. */
async function drop(path) {
  const browser = await page.context().newCDPSession(page);
  const data = { items: [], files: [path], dragOperationsMask: 1 };
  for (const type of ['dragEnter', 'dragOver', 'drop']) await browser.send('Input.dispatchDragEvent', { type, x: 300, y: 300, data });
}

test('a dropped folder or foreign file is explained, and an archive opens, here of events without a clock', async () => {
  const metadata = `/* CTF 1.8 */ trace { major = 1; minor = 8; byte_order = le; };
    event { name = "e"; fields := struct { integer { size = 8; } n; }; };`;
  const folder = writeFiles({ metadata, stream: Buffer.of(200, 201, 202) });
  const foreign = join(writeFiles({ 'trace.dat': '\x17\x08\x44tracing6' }), 'trace.dat');
  for (const [path, reason] of [[folder, /cannot hand over a folder/], [foreign, /^trace\.dat is an ftrace recording/]]) {
    await drop(path);
    await page.getByRole('alert').getByText(reason).waitFor();
    await page.getByRole('button', { name: 'Close' }).click();
  }
  await drop(pack(folder, 'é t.tar.zst'));
  await page.waitForURL(new RegExp(`/t/${info(folder).id}`));
  await page.locator('#event-2').waitFor();
  assert.deepEqual(await page.locator('#table-rows .gap').allTextContents(), ['', '', '']);
});

test('offsets are written exactly, and read back', () => {
  const random = seeded(5);
  for (let round = 0; round < 500; round++) {
    const offsetNs = BigInt(random(2e9) - 1e9) * 10n ** BigInt(random(10)) / 10n ** BigInt(random(9));
    assert.equal(parseOffset(formatOffset(offsetNs)), offsetNs);
  }
  assert.deepEqual([100n, -1_500_000n, 20_000_000_000n].map(formatOffset), ['+100 ns', '-1.5 ms', '+20 s']);
  assert.deepEqual(['', '-', 'soon', '1e30', '9999999999999 s'].map(parseOffset), [0n, null, null, null, null]);
  assert.equal(idWithOffsets('a~1_5', [{ parts: [0, 1, 3] }, { parts: [2] }], [-7n, 0n]), 'a~0-1_-7~3_-7');
});

test('unrelated clocks are lined up in the page, and the link keeps the offset', async () => {
  await page.goto(`${server.url}/t/${traces[0].id}`);
  const order = async () => {
    await page.locator('#event-5').waitFor();
    return (await page.locator('#table-rows .name').allTextContents()).map((name) => name[0]).join('');
  };
  await page.getByRole('button', { name: 'Unrelated clocks' }).click();
  await page.getByRole('button', { name: 'Start together' }).click();
  await page.getByRole('button', { name: 'Clock offsets' }).click();
  assert.equal(await order(), 'bhbhbh');
  const field = page.getByLabel('Offset of board');
  await field.fill('later');
  await field.press('Enter');
  await page.getByText('Write a time with its unit').waitFor();
  await field.fill('4.99999915 s');
  await field.press('Enter');
  await page.waitForURL(new RegExp(`/t/${traces[0].id}~0_4999999150`));
  assert.equal(await order(), 'hhbhbb');
});

test('the page follows a live trace until the user scrolls or selects, and goes back on request', async (t) => {
  const { folder, grow } = regrow(counting(700, { packetEvents: 100 }));
  const live = await share(['--follow', folder]);
  t.after(live.stop);
  const mark = (name) => page.locator('#live').getByRole('button', { name, exact: true });
  async function growUnfollowed(count, selectedRank) {
    await mark('Go live').waitFor();
    grow();
    await page.locator('#trace-facts').getByText(`${count} events`).waitFor();
    assert.equal(new URL(page.url()).searchParams.get('e'), String(selectedRank));
    assert.equal(await page.locator(`#event-${count - 1}`).count(), 0);
  }
  // A guest who comes before the recording begins, and is the first to hear of that, must not be left behind.
  await moveTo(live, 'pending-1', '?v=1');
  const guest = await open('about:blank', { width: 390, height: 800, reducedMotion: 'reduce' });
  await guest.goto(live.link, { waitUntil: 'commit' });
  await guest.getByText('Waiting for the recording to begin').waitFor();
  await guest.getByRole('button', { name: 'Following' }).waitFor();
  grow();
  await guest.locator('#event-99').waitFor();
  await page.goto(live.ownerLink(new URL(guest.url()).pathname));
  await isSelected(page, 99);
  grow();
  for (const each of [page, guest]) await isSelected(each, 199);
  await page.locator('#table').hover();
  await page.mouse.wheel(0, -400);
  await growUnfollowed(300, 199);
  await mark('Go live').click();
  await isSelected(page, 299);
  await press(page, 'ArrowUp');
  await growUnfollowed(400, 298);
  await isSelected(guest, 298);
  await guest.close();
  await press(page, 'End');
  await isSelected(page, 399);
  await enter(page, 'Filter', '!(n & 1)');
  await isSelected(page, 398);
  grow();
  await isSelected(page, 498);
  await mark('Live').waitFor();
});
