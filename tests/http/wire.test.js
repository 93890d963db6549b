// HTTP as unusual clients and proxies speak it, where libmicrohttpd leaves the matter to us or its releases differ.
import assert from 'node:assert/strict';
import { once } from 'node:events';
import { connect } from 'node:net';
import { after, before, test } from 'node:test';
import { share } from '../support/sharing.js';
import { sample } from '../support/tracedeck.js';

let server, id, signed;
before(async () => {
  server = await share([sample('fd-tables')]);
  [{ id }] = await server.indexed();
  signed = ['Host: localhost', `Authorization: Bearer ${server.token}`];
});
after(() => server.stop());

const head = (line, headers = signed) => [`${line} HTTP/1.1`, ...headers, '', ''].join('\r\n');

/** Everything that the server says until it hangs up, which it must do well before its idle timeout. */
async function exchange(text) {
  const socket = connect(new URL(server.url).port, '127.0.0.1');
  let heard = '';
  socket.on('data', (piece) => (heard += piece)).on('error', () => {});
  socket.setTimeout(60_000, () => socket.emit('close', 'timeout')).write(text);
  const ending = await new Promise((resolve) => socket.once('close', resolve));
  socket.destroy();
  assert.notEqual(ending, 'timeout');
  return heard;
}

const statusOf = async (line, headers = signed) => Number((await exchange(head(line, [...headers, 'Connection: close']))).split(' ')[1]);

test('HEAD gets no body, not even of a stream', async () => {
  for (const path of [`/api/traces/${id}/events.csv`, '/api/presenter/moves', '/api/traces', '/']) {
    assert.match(await exchange(head(`HEAD ${path}`, [...signed, 'Connection: close'])), /^HTTP\/1.1 200 OK\r\n(.+\r\n)+\r\n$/, path);
  }
  assert.equal((await server.json('/api/presenter')).guests, 0);
});

test('a NUL does not end a path or a name', async () => {
  assert.deepEqual([await statusOf('GET /api/traces%00x'), await statusOf('GET /static/theme.css%00.css')], [404, 404]);
  assert.equal(await statusOf(`GET /api/traces/${id}/events?limit%00x=1`), 400);
});

test('headers of one name are one list, without the space around them', async () => {
  assert.equal(await statusOf('GET /api/traces', ['Host: localhost', `Cookie: tracedeck-1=${server.token}`, 'Cookie: other=1']), 200);
  assert.equal(await statusOf('GET /api/traces', signed.map((header) => `${header} `)), 200);
  assert.ok([400, 403].includes(await statusOf('GET /api/traces', ['Host: example.org', ...signed])));
});

test('too long a head is refused or cut off, and never left waiting', async () => {
  assert.equal(await statusOf(`GET /?a=${'x'.repeat(31_000)}`), 200);
  assert.match(await exchange(head(`GET /t/${id}?token=${server.token}&a=${'x'.repeat(20_000)}`)), /^HTTP\/1.1 414 [^]*without its token/);
  for (const query of ['x'.repeat(40_000), 'a&'.repeat(2000)]) assert.match(await exchange(head(`GET /api/traces?${query}`)), /^(HTTP\/1.1 4(14|31) |$)/);
});

test('a body that has been refused is not taken for ever', async () => {
  const socket = connect(new URL(server.url).port, '127.0.0.1').on('error', () => {});
  socket.write(head('GET /', ['Host: localhost', 'Transfer-Encoding: chunked']));
  await once(socket, 'connect');
  const megabyte = `100000\r\n${'x'.repeat(1 << 20)}\r\n`;
  for (let sent = 0; !(await new Promise((resolve) => socket.write(megabyte, resolve))); sent++) assert.ok(sent < 100);
});
