// A presenter and guests, each in a browser profile of their own.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { after, before, test } from 'node:test';
import { launch, newPage, settled } from '../support/browser.js';
import { reverseProxy, share, until } from '../support/sharing.js';
import { output, sample, scratch, serve } from '../support/tracedeck.js';

const trace = sample('fd-tables');
const PHONE = { width: 390, height: 800, hasTouch: true, isMobile: true };

let browser, server, id, otherId;
before(async () => {
  [browser, server] = await Promise.all([launch(), share([trace, sample('pipe-calls')])]);
  [{ id }, { id: otherId }] = await server.indexed();
});
after(() => Promise.all([browser.close(), server.stop()]));

async function open(t, url, options) {
  const page = await newPage(browser, { reducedMotion: 'reduce', ...options });
  t.after(async () => {
    await page.context().close();
    assert.deepEqual(page.problems, []);
  });
  await page.goto(url);
  return page;
}

const shows = (page, rank) => page.locator('#details-title', { hasText: new RegExp(`#${rank}$`) }).waitFor({ state: 'attached' });
const isOwner = (page, base) => page.evaluate(async (url) => {
  const api = await import(url);
  await api.signedIn();
  return api.isOwner.value;
}, `${base}/static/lib/api.js`);

async function step(page, from) {
  await shows(page, from);
  await page.keyboard.press('ArrowDown');
  await shows(page, from + 1);
}

test('guests come by the QR code, follow, wander off and rejoin with one tap', async (t) => {
  const presenter = await open(t, server.ownerLink(`/t/${id}?e=10`), { width: 1024, height: 768 });
  await shows(presenter, 10);
  assert.doesNotMatch(presenter.url(), /owner/);
  await presenter.click('#share-button');
  const path = join(scratch(), 'qr.png');
  await presenter.locator('.qr').screenshot({ path });
  const scanned = execFileSync('zbarimg', ['--quiet', '--raw', '--nodbus', path], { encoding: 'utf8' }).trim();
  assert.equal(scanned, server.link);

  const guests = await Promise.all([open(t, scanned), open(t, scanned, PHONE)]);
  const [laptop, phone] = guests;
  await presenter.getByText('2 guests connected').waitFor();
  await presenter.keyboard.press('Escape');
  await step(presenter, 10);
  for (const guest of guests) await shows(guest, 11);
  for (const guest of guests) assert.doesNotMatch(guest.url(), /token/);

  await settled(phone);
  await phone.tap('#view-previous');
  await phone.locator('#rejoin button').waitFor();
  await laptop.keyboard.press('+');
  await step(presenter, 11);
  await shows(laptop, 12);
  assert.match(laptop.url(), /zoom=/);
  assert.doesNotMatch(phone.url(), /e=12/);
  await phone.tap('#rejoin button');
  await shows(phone, 12);

  await laptop.reload();
  await presenter.goto(`${server.url}/t/${otherId}?e=20`);
  for (const guest of guests) await shows(guest, 20);

  await presenter.click('#share-button');
  await presenter.getByLabel('Guests can follow me').uncheck();
  await laptop.locator('#follow').waitFor({ state: 'hidden' });
});

test('a copied link lets a colleague in at exactly that state, wherever the presenter is by then', async (t) => {
  const query = '?e=13&view=call&filter=ret+%3E%3D+0&max=view&v=1';
  const owner = await open(t, server.ownerLink(`/t/${id}${query}`), { permissions: ['clipboard-read', 'clipboard-write'] });
  await owner.click('#share-button');
  await owner.locator('.qr').waitFor();
  await owner.keyboard.press('Escape');
  await owner.click('#copy-link');
  await owner.getByText('Link copied').waitFor();
  const link = await owner.evaluate(() => navigator.clipboard.readText());
  assert.equal(link, `${server.url}/t/${id}${query}&token=${server.token}`);

  await owner.goto(`${server.url}/t/${id}?e=30`);
  await until(async () => (await server.json('/api/presenter')).place?.query.includes('e=30'));
  const colleague = await open(t, link);
  await colleague.locator('#follow').waitFor();
  await shows(colleague, 13);
  const parameters = (url) => Object.fromEntries(new URL(url, server.url).searchParams);
  assert.deepEqual(parameters(colleague.url()), parameters(query));
  assert.equal(await isOwner(colleague, server.url), false);

  await colleague.keyboard.press('Escape');
  await colleague.click('[popovertarget=table-save]');
  const [download] = await Promise.all([colleague.waitForEvent('download'), colleague.getByText(/matching events as CSV/).click()]);
  assert.equal(readFileSync(await download.path(), 'utf8'), output(['events', trace, '--filter', 'ret >= 0', '--format', 'csv']));
});

test("behind a proxy no secret reaches its log, and following survives the server's restart", async (t) => {
  const proxy = await reverseProxy();
  const start = (token) => share([trace, '--base-path', '/lab'], { env: { TRACEDECK_GUEST_TOKEN: token } });
  let own = await start('a-token-for-the-term');
  t.after(() => (proxy.stop(), own.stop()));
  proxy.target = own.url;
  const outside = (link) => link.replace(own.url, `${proxy.url}/lab`);
  const presenter = await open(t, outside(own.ownerLink(`/t/${id}?e=10`)));
  const guest = await open(t, outside(own.link));
  await shows(guest, 10);

  await own.stop();
  await guest.locator('#offline').waitFor();
  proxy.target = (own = await start('a-token-for-the-term')).url;
  await step(presenter, 10);
  await shows(guest, 11);
  assert.doesNotMatch(proxy.log.join('\n'), /a-token-for|the-owner-of/);

  const old = own;
  proxy.target = (own = await start('quite-another-token')).url;
  await old.stop();
  await guest.getByText(/ask for a new one/).first().waitFor();
});

test('unshared, a bookmark gives the owner, and the same page through a proxy does not', async (t) => {
  const [own, proxy] = await Promise.all([serve([trace]), reverseProxy()]);
  t.after(() => (proxy.stop(), own.stop()));
  proxy.target = own.url;
  const page = await open(t, own.url);
  assert.equal(await isOwner(page, own.url), true);
  await page.goto(proxy.url);
  assert.equal(await isOwner(page, proxy.url), false);
  await Promise.all([page.waitForEvent('load'), page.evaluate((hash) => (location.hash = hash), new URL(own.ownerLink()).hash)]);
  assert.equal(await isOwner(page, proxy.url), true);
});
