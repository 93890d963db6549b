// A presenter and guests, each in a browser profile of their own.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { settled } from '../support/browser.js';
import { eventually } from '../support/intake.js';
import { moveTo, reverseProxy, share } from '../support/sharing.js';
import { output, sample, scratch, serve } from '../support/tracedeck.js';
import { fileSession, restate } from './one-page.js';

const trace = sample('fd-tables');
const PHONE = { width: 390, height: 800, hasTouch: true, isMobile: true };

const session = await fileSession([trace, sample('ring-driver'), '--share', '--listen', '127.0.0.1']);
const { server, traces: [{ id }, { id: otherId }] } = session;

async function open(t, url, options) {
  const page = await session.open(url, { reducedMotion: 'reduce', width: 1024, height: 768, ...options });
  t.after(() => page.close());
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

test('a presenter, a colleague with a laptop and a guest with a phone', async (t) => {
  const query = '?e=13&view=call&filter=ret+%3E%3D+0&max=view&v=1';
  const presenter = await open(t, server.ownerLink(`/t/${id}${query}`), { permissions: ['clipboard-read', 'clipboard-write'] });
  const [laptop, phone] = [await open(t, 'about:blank'), await open(t, 'about:blank', PHONE)];

  await t.test('the QR code leads a guest to where the presenter is', async () => {
    assert.doesNotMatch(presenter.url(), /owner/);
    await presenter.click('#share-button');
    const path = join(scratch(), 'qr.png');
    await presenter.locator('.qr').screenshot({ path });
    const scanned = execFileSync('zbarimg', ['--quiet', '--raw', '--nodbus', path], { encoding: 'utf8' }).trim();
    assert.equal(scanned, server.link);
    await phone.goto(scanned, { waitUntil: 'commit' });
    await shows(phone, 13);
    assert.doesNotMatch(phone.url(), /token/);
    await presenter.getByText('1 guest connected').waitFor();
    await presenter.keyboard.press('Escape');
  });

  await t.test('a copied link lets a colleague in at exactly that state, wherever the presenter is by then', async () => {
    await presenter.click('#copy-link');
    await presenter.getByText('Link copied').waitFor();
    const link = await presenter.evaluate(() => navigator.clipboard.readText());
    assert.equal(link, `${server.url}/t/${id}${query}&token=${server.token}`);
    await restate(presenter, '?e=10');
    await eventually(async () => (await server.json('/api/presenter')).place?.query.includes('e=10'));

    await laptop.goto(link);
    await laptop.locator('#follow').waitFor();
    await shows(laptop, 13);
    const parameters = (url) => Object.fromEntries(new URL(url, server.url).searchParams);
    assert.deepEqual(parameters(laptop.url()), parameters(query));
    assert.equal(await isOwner(laptop, server.url), false);

    await laptop.keyboard.press('Escape');
    await laptop.click('[popovertarget=table-save]');
    const [download] = await Promise.all([laptop.waitForEvent('download'), laptop.getByText(/matching events as CSV/).click()]);
    assert.equal(readFileSync(await download.path(), 'utf8'), output(['events', trace, '--filter', 'ret >= 0', '--format', 'csv']));
  });

  await t.test('guests follow, wander off and rejoin with one tap', async () => {
    await laptop.click('#follow');
    await presenter.focus('#table');
    await step(presenter, 10);
    for (const guest of [laptop, phone]) await shows(guest, 11);
    for (const guest of [laptop, phone]) await settled(guest);
    await phone.tap('#view-previous');
    await phone.locator('#rejoin button').waitFor();
    await laptop.keyboard.press('+');
    await step(presenter, 11);
    await shows(laptop, 12);
    assert.match(laptop.url(), /zoom=/);
    assert.doesNotMatch(phone.url(), /e=12/);
    await phone.tap('#rejoin button');
    await shows(phone, 12);
  });

  await t.test('they are let go when the presenter says so, and go along to another trace', async () => {
    await presenter.click('#share-button');
    await presenter.getByLabel('Guests can follow me').uncheck();
    await laptop.locator('#follow').waitFor({ state: 'hidden' });
    await Promise.all([presenter.close(), laptop.close()]);
    await moveTo(server, otherId, '?e=20');
    await shows(phone, 20);
    assert.ok(phone.url().includes(otherId));
  });
});

test("behind a proxy no secret reaches its log, and following survives the server's restart", async (t) => {
  const proxy = await reverseProxy();
  const start = (token) => share([trace, '--base-path', '/lab'], { env: { TRACEDECK_GUEST_TOKEN: token } });
  let own = await start('a-token-for-the-term');
  t.after(() => (proxy.stop(), own.stop()));
  proxy.target = own.url;
  const outside = (link) => link.replace(own.url, `${proxy.url}/lab`);
  const presenter = await open(t, outside(own.ownerLink(`/t/${id}?e=10`)));
  const guest = await open(t, 'about:blank');
  await guest.goto(outside(own.link), { waitUntil: 'commit' });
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
