// Dropped archives, clock offsets and live traces in the page.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import { formatOffset, idWithOffsets, parseOffset } from '../../static/explorer/events/offset.js';
import { launch, newPage } from '../support/browser.js';
import { counting, pack, regrow, twoClocks } from '../support/intake.js';
import { info, seeded, serve } from '../support/tracedeck.js';
import { enter, isSelected, press, session, writeFiles } from './fixtures.js';

async function drop(page, name, bytes) {
  const dataTransfer = await page.evaluateHandle(([fileName, content]) => {
    const transfer = new DataTransfer();
    transfer.items.add(new File([Uint8Array.from(content)], fileName));
    return transfer;
  }, [name, [...bytes]]);
  for (const type of ['dragenter', 'drop']) await page.dispatchEvent('body', type, { dataTransfer });
}

test('a dropped archive opens, and what is none is explained', async (t) => {
  const { open } = await session(t, [counting(1)]);
  const page = await open('/');
  await drop(page, 'trace.dat', Buffer.from('\x17\x08\x44tracing6'));
  await page.getByRole('alert').getByText(/^trace\.dat is an ftrace recording/).waitFor();
  await page.getByRole('button', { name: 'Close' }).click();
  const folder = counting(42);
  await drop(page, 'é t.tar.zst', readFileSync(pack(folder, 't.tar.zst')));
  await page.waitForURL(new RegExp(`/t/${info(folder).id}`));
  await page.getByText('42 events').waitFor();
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

test('unrelated clocks are lined up in the page, and the link keeps the offset', async (t) => {
  const { open, traces } = await session(t, [twoClocks()]);
  const page = await open('');
  const order = async (where) => {
    await where.locator('#event-5').waitFor();
    return (await where.locator('#table-rows .name').allTextContents()).map((name) => name[0]).join('');
  };
  await page.getByRole('button', { name: 'Unrelated clocks' }).click();
  await page.getByRole('button', { name: 'Start together' }).click();
  await page.getByRole('button', { name: 'Clock offsets' }).click();
  assert.equal(await order(page), 'bhbhbh');
  const field = page.getByLabel('Offset of board');
  await field.fill('later');
  await field.press('Enter');
  await page.getByText('Write a time with its unit').waitFor();
  await field.fill('4.99999915 s');
  await field.press('Enter');
  await page.waitForURL(new RegExp(`/t/${traces[0].id}~0_4999999150`));
  assert.equal(await order(await open(page.url())), 'hhbhbb');
});

test('events without a clock are listed without times', async (t) => {
  const metadata = `/* CTF 1.8 */ trace { major = 1; minor = 8; byte_order = le; };
    event { name = "e"; fields := struct { integer { size = 8; } n; }; };`;
  const { open } = await session(t, [writeFiles({ metadata, stream: Buffer.of(200, 201, 202) })]);
  const page = await open('');
  await page.locator('#event-2').waitFor();
  assert.deepEqual(await page.locator('#table-rows .gap').allTextContents(), ['', '', '']);
});

test('the page follows a live trace until the user scrolls or selects, and goes back on request', async (t) => {
  const { folder, grow } = regrow(counting(700, { packetEvents: 100 }));
  const [server, browser] = await Promise.all([serve(['--follow', folder]), launch()]);
  t.after(() => Promise.all([server.stop(), browser.close()]));
  const page = await newPage(browser);
  const mark = (name) => page.locator('#live').getByRole('button', { name, exact: true });
  async function growUnfollowed(count, selectedRank) {
    await mark('Go live').waitFor();
    grow();
    await page.locator('#trace-facts').getByText(`${count} events`).waitFor();
    assert.equal(new URL(page.url()).searchParams.get('e'), String(selectedRank));
    assert.equal(await page.locator(`#event-${count - 1}`).count(), 0);
  }
  await page.goto(`${server.url}/t/pending-1`);
  await page.getByText('Waiting for the recording to begin').waitFor();
  for (const rank of [99, 199]) {
    grow();
    await isSelected(page, rank);
  }
  await page.locator('#table').hover();
  await page.mouse.wheel(0, -400);
  await growUnfollowed(300, 199);
  await mark('Go live').click();
  await isSelected(page, 299);
  await press(page, 'ArrowUp');
  await growUnfollowed(400, 298);
  await press(page, 'End');
  await isSelected(page, 399);
  await enter(page, 'Filter', '!(n & 1)');
  await isSelected(page, 398);
  grow();
  await isSelected(page, 498);
  await mark('Live').waitFor();
  assert.deepEqual(page.problems, []);
});
