// Who may read and who may write.
import assert from 'node:assert/strict';
import { execFileSync, spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { request as requestSecurely } from 'node:https';
import { join } from 'node:path';
import { after, before, test } from 'node:test';
import { ask, share } from '../support/sharing.js';
import { refuses, sample, scratch, serve } from '../support/tracedeck.js';

const trace = sample('fd-tables');
let shared, local, id;
before(async () => {
  [shared, local] = await Promise.all([share([trace]), serve([trace])]);
  [{ id }] = await shared.indexed();
});
after(() => Promise.all([shared.stop(), local.stop()]));

const statusOf = async (...args) => (await ask(...args)).status;
const bearer = (token) => ({ authorization: `Bearer ${token}` });
const secretOf = (server) => server.ownerLink().split('=').at(-1);

test('without the token a shared server tells nothing, not even which traces it has', async () => {
  const paths = ['traces', 'session', 'share', 'presenter', 'presenter/moves', 'nope', 'traces/nope', `traces/${id}/events.csv`, `traces/${id}/events/3/source`];
  const wrong = [{}, bearer(''), bearer(shared.token.slice(0, -1)), bearer(`${shared.token}0`), { cookie: `tracedeck-1=${shared.token}0` }];
  for (const headers of wrong) {
    for (const path of paths) assert.equal(await statusOf(`${shared.url}/api/${path}`, { headers }), 403, path);
  }
  const [known, unknown] = await Promise.all([id, 'nope'].map((name) => ask(`${shared.url}/t/${name}`)));
  assert.deepEqual([known.status, unknown.status, known.body], [403, 403, unknown.body]);
});

test('the link gives a cookie and leaves the address; the token is in no log', async () => {
  assert.match(shared.link, /^http:\/\/127\.0\.0\.1:\d+\/\?token=[0-9a-f]{32}$/);
  const { status, headers } = await ask(`${shared.url}/t/${id}?e=3&token=${shared.token}&filter=a%26b`);
  assert.deepEqual([status, headers.location, headers['referrer-policy']], [303, `./${id}?e=3&filter=a%26b`, 'no-referrer']);
  assert.match(headers['set-cookie'][0], /; Path=\/; Max-Age=\d+; HttpOnly; SameSite=Lax$/);
  const cookie = `other=1; ${headers['set-cookie'][0].split(';')[0]}`;
  assert.equal(await statusOf(`${shared.url}/api/traces/${id}/events/3`, { headers: { cookie } }), 200);

  const refused = await ask(`${shared.url}/?token=wrong`);
  assert.deepEqual([refused.status, refused.headers.location, refused.headers['set-cookie']], [303, './', undefined]);
  assert.equal(shared.stderr().match(/kernel addresses, file names and captured data/g).length, 1);
  assert.ok(!shared.stderr().includes(shared.token) && !shared.stderr().includes(secretOf(shared)));
});

test('each start draws new secrets, unless the environment gives them', async () => {
  const env = { TRACEDECK_OWNER_SECRET: undefined };
  const [drawn, fixed] = await Promise.all([share([trace], { env }), share([trace], { env: { TRACEDECK_GUEST_TOKEN: 'a-token-for-the-term' } })]);
  assert.notEqual(drawn.token, shared.token);
  assert.equal((await drawn.asOwner('/api/session')).status, 403);
  assert.equal(fixed.token, 'a-token-for-the-term');
  await Promise.all([drawn.stop(), fixed.stop()]);
  const args = ['serve', trace, '--share', '--listen', '127.0.0.1', '--port', '0'];
  refuses(args, 2, /TRACEDECK_GUEST_TOKEN must be 16 to 128/, { env: { TRACEDECK_GUEST_TOKEN: 'short' } });
  refuses(args, 2, /guests could write/, { env: { TRACEDECK_GUEST_TOKEN: 'x'.repeat(16), TRACEDECK_OWNER_SECRET: 'x'.repeat(16) } });
});

test("only the owner's secret writes, in a header, however local a request looks", async () => {
  const body = JSON.stringify({ trace: id, query: '' });
  const writes = [['PUT', 'presenter'], ['DELETE', 'presenter'], ['POST', 'traces?name=a.tar'], ['POST', `traces/${id}/tours`], ['PATCH', 'nope']];
  for (const server of [shared, local]) {
    const ownCookie = (await server.asOwner('/api/session')).headers.get('set-cookie')?.split(';')[0] ?? '';
    const looksLocal = { origin: server.url, 'sec-fetch-site': 'same-origin', 'x-forwarded-for': '127.0.0.1', cookie: ownCookie };
    for (const headers of [{}, bearer(shared.token), looksLocal]) {
      for (const [method, path] of writes) assert.equal(await statusOf(`${server.url}/api/${path}`, { method, headers }), 403, path);
    }
    assert.equal(await statusOf(`${server.url}/api/presenter?token=${secretOf(server)}`, { method: 'PUT', body }), 403);
    assert.equal((await server.asOwner('/api/presenter', { method: 'PUT', body })).status, 200);
    for (const path of ['/api/session', '/api/share']) assert.ok(!(await (await server.get(path)).text()).includes(secretOf(server)));
  }
});

test("another site's page can neither read nor write, even with a secret", async () => {
  for (const server of [shared, local]) {
    const statusFor = (headers, method = 'GET') => statusOf(`${server.url}/api/presenter`, { method, headers: { ...bearer(secretOf(server)), ...headers } });
    const foreign = [{ origin: 'http://example.org' }, { origin: 'null' }, { origin: 'http://127.0.0.1:1' }, { host: 'example.org' },
      { 'sec-fetch-site': 'cross-site', 'sec-fetch-dest': 'image' }, { 'sec-fetch-site': 'same-site', 'sec-fetch-dest': 'iframe' }];
    for (const headers of foreign) {
      for (const method of ['GET', 'DELETE', 'OPTIONS']) assert.equal(await statusFor(headers, method), 403, JSON.stringify(headers));
    }
    const followedLink = { 'sec-fetch-site': 'cross-site', 'sec-fetch-dest': 'document' };
    assert.deepEqual([await statusFor(followedLink), await statusFor(followedLink, 'DELETE')], [200, 403]);
    assert.equal(await statusFor({ origin: server.url }, 'DELETE'), 200);
    assert.equal(await statusFor({ host: '192.0.2.7:8420' }), server === shared ? 200 : 403);
  }
});

test("the door tells the secret only to the server's own page, and a shared server has none", async () => {
  assert.equal((await shared.json('/api/session')).door, null);
  const { door, owner, port } = await local.json('/api/session');
  assert.equal(owner, false);
  for (const origin of [local.url, `http://localhost:${port}`]) {
    const { headers, body } = await ask(door, { headers: { origin } });
    assert.deepEqual([headers['access-control-allow-origin'], JSON.parse(body).secret], [origin, secretOf(local)]);
  }
  const origins = ['null', 'http://127.0.0.1:1', `http://127.0.0.2:${port}`, `http://example.org:${port}`];
  for (const headers of [{}, { origin: local.url, host: 'example.org' }, ...origins.map((origin) => ({ origin }))]) {
    assert.equal(await statusOf(door, { headers }), 403, JSON.stringify(headers));
  }
});

test('the door tells another user nothing', { skip: process.getuid() !== 0 && 'only root can be another user' }, async () => {
  const { door } = await local.json('/api/session');
  const script = 'import sys, urllib.request as u; print(u.build_opener(u.ProxyHandler({})).open(u.Request(sys.argv[1], headers={"Origin": sys.argv[2]})).read().decode())';
  const { stdout, stderr } = spawnSync('/usr/bin/python3', ['-c', script, door, local.url], { uid: 65534, cwd: '/', encoding: 'utf8' });
  assert.equal(stdout.trim(), '{"secret":null}', stderr);
});

test('a body is taken up to its limit, announced or not', async () => {
  const json = JSON.stringify({ trace: id, query: '' });
  const put = (body, headers) => statusOf(`${local.url}/api/presenter`, { method: 'PUT', body, headers: { ...bearer(secretOf(local)), ...headers } });
  assert.equal(await put(json.padEnd(4 << 20)), 200);
  assert.equal(await put(json.padEnd((4 << 20) + 1), { 'transfer-encoding': 'chunked' }), 413);
  assert.equal(await put(undefined, { 'content-length': (4 << 20) + 1 }), 413);
  for (const body of ['', '[]', '{"trace":1}', '{"a":1,"a":1}']) assert.equal(await put(body), 400, body);
  assert.equal(await put('{"trace":"nope","query":""}'), 404);
});

test('--public-url and --base-path move the server, and keep the token out of queries', async () => {
  const server = await share([trace, '--public-url', 'https://traces.example.org/os/lab/']);
  assert.equal(server.link, `https://traces.example.org/os/lab/#token=${server.token}`);
  await server.stop();

  const based = await share([trace, '--base-path', 'os/lab/']);
  assert.match(based.link, /:\d+\/os\/lab\/#token=/);
  assert.equal((await based.json('/api/share')).link, based.link);
  assert.match((await based.get('/api/session')).headers.get('set-cookie'), /Path=\/os\/lab\/;/);
  assert.equal((await ask(based.url)).headers.location, './lab/');
  const { origin } = new URL(based.url);
  for (const path of ['/', '/api/traces', '/os/labs/', '/os/labapi/traces']) assert.equal(await statusOf(origin + path, { headers: bearer(based.token) }), 404, path);
  await based.stop();

  const named = await serve([trace, '--public-url', 'https://traces.example.org']);
  const from = (origin) => statusOf(`${named.url}/api/traces`, { headers: { origin } });
  assert.deepEqual([await from('https://traces.example.org'), await from('http://traces.example.org')], [200, 403]);
  assert.equal(await statusOf(`${named.url}/api/traces`, { headers: { host: 'traces.example.org' } }), 200);
  await named.stop();

  refuses(['serve', trace, '--base-path', '/a;b'], 2, /may hold only letters/);
  refuses(['serve', trace, '--public-url', 'example.org'], 2, /--public-url takes an address such as/);
  refuses(['serve', trace, '--public-url', 'http://example.org/a', '--base-path', '/b'], 2, /leave --base-path out/);
});

test('TLS serves with the given certificate, and marks the cookie', async () => {
  const [cert, key] = ['cert.pem', 'key.pem'].map((name) => join(scratch(), name));
  execFileSync('openssl', ['req', '-x509', '-newkey', 'ec', '-pkeyopt', 'ec_paramgen_curve:P-256', '-nodes', '-subj', '/CN=test',
    '-addext', 'subjectAltName=IP:127.0.0.1', '-out', cert, '-keyout', key], { stdio: 'ignore' });
  const server = await share([trace, '--tls-cert', cert, '--tls-key', key]);
  const get = (url) => ask(url, { ca: readFileSync(cert), headers: bearer(server.token) }, requestSecurely);
  assert.match((await get(server.link)).headers['set-cookie'][0], /; Secure$/);
  assert.match(String((await get(`${server.url}/api/traces/${id}/events.csv`)).body), /^rank,.*\n87,[^\n]*\n$/s);
  assert.equal(await server.stop(), 0);

  refuses(['serve', trace, '--tls-cert', cert], 2, /go together/);
  refuses(['serve', trace, '--port', 0, '--tls-cert', cert, '--tls-key', `${key}.missing`], 1, /--tls-key.*No such file/);
  refuses(['serve', trace, '--port', 0, '--tls-cert', cert, '--tls-key', cert], 1, /its PEM key/);
});
