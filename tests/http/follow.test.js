// A presenter and a crowd of guests; streamed replies.
import assert from 'node:assert/strict';
import { once } from 'node:events';
import { readdirSync, writeFileSync } from 'node:fs';
import { request } from 'node:http';
import { join } from 'node:path';
import { after, before, test } from 'node:test';
import { string, writeTrace } from '../support/ctf.js';
import { eventually } from '../support/intake.js';
import { follow, moveTo, renderedBytes, share } from '../support/sharing.js';
import { output, sample } from '../support/tracedeck.js';
import { svg, writeView } from '../support/views.js';

const pipeline = sample('lttng-pipeline');
const drawing = (word) => svg(`<text>${word}</text>`);
const view = writeView({ template: drawing('before') });
const wordy = writeTrace({
  classes: { '=cmd': { text: string } },
  events: Array.from({ length: 20_000 }, (_, time) => ({ name: '=cmd', time, fields: { text: '@x,"y"\n'.padEnd(1000, 'z') } })),
});

let server, id, wordyId;
before(async () => {
  server = await share([pipeline, wordy, '--views', view]);
  [{ id }, { id: wordyId }] = await server.indexed();
});
after(() => server.stop());

const guests = async () => (await server.json('/api/presenter')).guests;

test('followers hear each move, hold no thread, and are forgotten when they leave', async () => {
  const followers = [];
  while (followers.length < 200) followers.push(await follow(server));
  const heard = async () => new Set(await Promise.all(followers.map(async ({ next }) => JSON.stringify(await next()))));
  assert.deepEqual(await heard(), new Set(['null']));
  assert.equal(await guests(), 200);
  assert.ok(readdirSync(`/proc/${server.pid}/task`).length < 40);

  const place = { trace: id, query: '?e=5&filter=a\n\ndata: null' };
  await moveTo(server, place.trace, place.query);
  assert.deepEqual(await heard(), new Set([JSON.stringify(place)]));
  const late = await follow(server);
  assert.deepEqual(await late.next(), place);
  await server.asOwner('/api/presenter', { method: 'DELETE' });
  assert.deepEqual(await heard(), new Set(['null']));

  for (const { leave } of [...followers, late]) leave();
  await eventually(async () => (await guests()) === 0);
});

test('the presenter and the guests get one render, and a saved view a new one', async () => {
  const picture = async (get, theme = 'light') => (await get(`/api/traces/${id}/events/7/views/test.svg?theme=${theme}`)).text();
  await server.asOwner(`/api/traces/${id}/events/6/views/test.svg`);
  const idle = renderedBytes(server.pid);
  await picture(server.asOwner, 'dark');
  const oneRender = renderedBytes(server.pid) - idle;
  const pictures = await Promise.all([server.asOwner, ...Array(50).fill(server.get)].map((get) => picture(get)));
  assert.equal(new Set(pictures).size, 1);
  assert.equal(Math.round((renderedBytes(server.pid) - idle) / oneRender), 2);
  writeFileSync(join(view, 'template.svg'), drawing('afterwards'));
  assert.match(await picture(server.asOwner), /afterwards/);
});

test('CSV is that of the command line, with no cell that a spreadsheet would run', async () => {
  const filter = '$name == "syscall_exit_*" && ret < 0';
  const response = await server.get(`/api/traces/${id}/events.csv?${new URLSearchParams({ filter, begin: '+100ms', end: '+500ms' })}`);
  assert.match(response.headers.get('content-disposition'), /^attachment; filename="lttng-pipeline-events.csv"/);
  assert.equal(await response.text(), output(['events', pipeline, '--format', 'csv', '--filter', filter, '--begin', '+100ms', '--end', '+500ms']));
  const lines = (await (await server.get(`/api/traces/${wordyId}/events.csv`)).text()).split('\n');
  assert.deepEqual([lines.length, lines.at(-2).split(',')[2]], [20_002, "'=cmd"]);
  for (const query of ['filter=a==', 'begin=x', 'begin=2&end=1']) assert.equal((await server.get(`/api/traces/${id}/events.csv?${query}`)).status, 400, query);
});

/** A guest who asks and never reads. */
async function stall(path) {
  const asking = request(server.url + path, { agent: false, headers: { authorization: `Bearer ${server.token}` } }).end();
  const [response] = await once(asking, 'response');
  return { status: response.on('error', () => {}).statusCode, leave: () => asking.destroy() };
}

test('guests who do not read are limited, and the owner is not', async () => {
  for (const [path, allowed] of [[`/api/traces/${wordyId}/events.csv`, 4], [`/api/traces/${wordyId}/events?limit=10000`, 4]]) {
    const stalled = [];
    while (stalled.length <= allowed) stalled.push(await stall(path));
    assert.deepEqual([stalled[0].status, stalled.at(-1).status], [200, 503], path);
    assert.ok((await (await server.asOwner(path)).arrayBuffer()).byteLength > 1e7);
    assert.equal((await server.get(`/api/traces/${id}/events/1`)).status, 200);
    for (const { leave } of stalled) leave();
    await eventually(async () => {
      const { status, leave } = await stall(path);
      leave();
      return status === 200;
    });
  }
});

test('the server stops cleanly under followers and a stalled download', async () => {
  const follower = await follow(server);
  await follower.next();
  const { leave } = await stall(`/api/traces/${wordyId}/events.csv`);
  assert.equal(await server.stop(), 0);
  assert.equal(await follower.next(), undefined);
  leave();
});
