// The whole path: record in the guest, then find the event, its source and its diagram in the browser.
import assert from 'node:assert/strict';
import { join } from 'node:path';
import { test } from 'node:test';
import { events, output, scratch } from '../support/tracedeck.js';
import { enter, isSelected, markedLine, picture, query, session } from './fixtures.js';

async function showsTheOpen(page, rank) {
  await isSelected(page, rank);
  assert.match(await page.locator('#details').innerText(), /do_sys_openat2_entry[^]*filename\s+"\/etc\/passwd"/);
  await page.locator('#source-title').getByText('fs/open.c').waitFor({ timeout: 600_000 });
  assert.match(await markedLine(page), /long do_sys_openat2\(int dfd/);
  const drawn = await picture(page).locator('body > div > svg').textContent();
  assert.match(drawn, /do_sys_openat2/);
  assert.match(drawn, /\/etc\/passwd/);
}

test('a recording of cat leads from the start page to fs/open.c and a diagram, and back through the URL', async (t) => {
  const trace = join(scratch(), 't');
  output(['record', '--vm', '--function', 'do_sys_openat2', '-o', trace, '--', 'cat', '/etc/passwd']);
  const { rank } = events(trace).find(({ comm, fields }) => comm === 'cat' && fields.filename === '/etc/passwd');

  const { open } = await session(t, [trace]);
  const page = await open('/');
  await page.getByRole('link', { name: 't', exact: true }).click();
  await page.locator('.row[aria-selected="true"]').waitFor();
  await enter(page, 'Filter', 'filename == "/etc/passwd"');
  await page.locator(`#event-${rank}`).click();
  await page.getByRole('tab').first().click();
  await showsTheOpen(page, rank);
  assert.equal(query(page).view, 'call');

  await showsTheOpen(await open(page.url()), rank);
  await page.reload();
  await showsTheOpen(page, rank);
  await page.getByRole('link', { name: 'tracedeck' }).click();
  await page.getByRole('heading', { name: 'Traces' }).waitFor();
  await page.goBack();
  await showsTheOpen(page, rank);
});
