import assert from 'node:assert/strict';
import { mkdirSync, readdirSync, writeFileSync } from 'node:fs';
import { request } from 'node:http';
import { join } from 'node:path';
import { after, before, test } from 'node:test';
import { enumeration, list, s32, string, struct, u32, writeTrace } from '../support/ctf.js';
import { events, refuses, root, sample, scratch, serve } from '../support/tracedeck.js';

const pipeline = sample('lttng-pipeline');
const unreadable = scratch();
writeFileSync(join(unreadable, 'metadata'), '/* CTF 1.8 */ trace {');

let server, traces, api;
before(async () => {
  server = await serve([pipeline, unreadable, scratch()]);
  traces = await server.indexed();
  api = `/api/traces/${traces[0].id}`;
});
after(() => server.stop());

/** The status of a request that fetch() would tidy up. */
const rawStatus = (path, options) =>
  new Promise((resolve, reject) => {
    request(server.url, { path, ...options }, (response) => resolve(response.resume().statusCode)).on('error', reject).end();
  });

test('a bad trace is listed as failed, and the others are served', async () => {
  assert.deepEqual(traces.map(({ state, events }) => [state, events]), [['ready', 9275], ['failed', 0], ['failed', 0]]);
  assert.match(traces[1].error, /metadata/);
  assert.match(traces[2].error, /not a CTF trace/);
  const response = await server.get(`/api/traces/${traces[1].id}/events`);
  assert.deepEqual([response.status, await response.json()], [422, { error: traces[1].error }]);
});

test('the API gives the same events as the CLI', async () => {
  const filter = '$name == "syscall_exit_*" && ret < 0';
  const page = await server.json(`${api}/events?from=5000&limit=7&filter=${encodeURIComponent(filter)}`);
  assert.deepEqual(page.events, events(pipeline, '--filter', filter, '--from', 5000, '--limit', 7));
  assert.equal((await server.json(`${api}/events?at=1798190169632405810`)).events[0].rank, 7502);
  assert.equal((await server.json(`${api}/events`)).events.length, 200);
  assert.deepEqual((await server.json(`${api}/events?at=+550ms&limit=1`)).events, events(pipeline, '--begin', '+550ms', '--limit', 1));
});

test('an event comes with its views and the meaning of its fields', async () => {
  const [{ rank }] = events(pipeline, '--filter', '$name == "syscall_exit_access" && ret == -2');
  const event = await server.json(`${api}/events/${rank}`);
  assert.deepEqual(event.site, { kind: 'syscall-exit', symbol: 'access', module: null });
  assert.ok(event.views.some((view) => view.id === 'call'));
  const [{ name, text, note, filter }] = event.details.fields;
  assert.deepEqual([name, text, note, filter], ['ret', '-2', 'ENOENT', 'ret == -2']);
});

test('each wrong request gets its status and a sentence', async () => {
  const cases = [
    ['/api/traces/nope', 404], ['/api/nope', 404], ['/api/', 404], [`${api}/nope`, 404], ['/nope', 404],
    [`${api}/events/9275`, 404], [`${api}/events/-1`, 400], [`${api}/events/1/nope`, 404],
    [`${api}/events/1/views/nope.svg`, 404], [`${api}/events/7502/views/call.svg?theme=red`, 400],
    [`${api}/events?limit=10001`, 400], [`${api}/events?from=x`, 400], [`${api}/events?at=x`, 400],
    [`${api}/events?from=1&at=1`, 400], [`${api}/events?filter=a%00b`, 400], [`${api}/events?filter=%ff`, 400],
    ['/api/traces/%ff%3Cb%3E', 404],
  ];
  for (const [path, status] of cases) {
    const response = await server.get(path);
    assert.deepEqual([response.status, typeof (await response.json()).error], [status, 'string'], path);
  }
  assert.equal((await server.json(`${api}/events?limit=10000`)).events.length, 9275);
  const wrongMethod = await server.asOwner(`${api}/events`, { method: 'DELETE' });
  assert.deepEqual([wrongMethod.status, wrongMethod.headers.get('allow')], [405, 'GET']);
});

test('only loopback names pass the Host check', async () => {
  const statusFor = (host) => rawStatus('/api/traces', { headers: { host } });
  for (const host of ['localhost', 'LOCALHOST:1', '127.0.0.1:9', '[::1]:9']) assert.equal(await statusFor(host), 200, host);
  for (const host of ['example.org', 'localhost.example.org', '127.0.0.1.example.org:80']) assert.equal(await statusFor(host), 403, host);
});

test('pages run only our scripts, and nothing else runs any', async () => {
  const policy = async (path) => (await server.get(path)).headers.get('content-security-policy');
  for (const path of ['/', `/t/${traces[0].id}`]) {
    assert.match(await policy(path), /^default-src 'none'; script-src 'self';/);
    assert.doesNotMatch(await policy(path), /unsafe/);
  }
  for (const path of ['/api/traces', `${api}/events/7502/views/call.svg`, `${api}/events/7502/views/call.xml`]) {
    assert.match(await policy(path), /^default-src 'none';.*sandbox/);
    assert.doesNotMatch(await policy(path), /script/);
  }
});

test('no file outside the page is served', async () => {
  assert.equal(await rawStatus('/static/theme.css'), 200);
  assert.equal(await rawStatus('/prism/prism-c.js'), 200);
  for (const path of ['/static/../eslint.config.js', '/static/%2e%2e/eslint.config.js', `/static/${root}eslint.config.js`, '/prism/../prism.js']) {
    assert.equal(await rawStatus(path), 404, path);
  }
});

test('requests are answered side by side', async () => {
  const pages = await Promise.all(Array.from({ length: 100 }, (_, i) => server.json(`${api}/events?limit=1&filter=$rank>=${i * 90}`)));
  assert.deepEqual(pages.map((page) => page.events[0].rank), pages.map((_, i) => i * 90));
});

test('serve refuses what it cannot do', () => {
  refuses(['serve', pipeline, '--port', new URL(server.url).port], 1, /^tracedeck: .*already in use.*--port[^\n]*\n$/);
  refuses(['serve', pipeline, '--port', '65536'], 2, /--port takes a whole number from 0 to 65535/);
  refuses(['serve', pipeline, '--listen', 'nowhere'], 2, /--listen takes a loopback address/);
  refuses(['serve', scratch()], 1, /not a CTF trace/);
});

test('with no trace it serves every sample, and SIGTERM ends it cleanly', async () => {
  const own = await serve([]);
  const samples = readdirSync(sample(''), { withFileTypes: true }).filter((entry) => entry.isDirectory());
  const listed = await own.indexed();
  assert.deepEqual(listed.map(({ name, state }) => [name, state]), samples.map(({ name }) => [name, 'ready']));
  for (const { name, description } of listed) assert.ok(description, name);
  assert.equal(await own.stop(), 0);
});

test('events are served while indexing goes on, and the second open needs no indexing', async () => {
  const total = 400_000;
  const trace = writeTrace({ classes: { e: { n: u32 } }, events: Array.from({ length: total }, (_, n) => ({ name: 'e', time: n, cpu: n % 2, fields: { n } })) });
  const first = await serve([trace]);
  const [{ id }] = (await first.json('/api/traces')).traces;
  let page;
  do {
    page = await first.json(`/api/traces/${id}/events?from=${page ? page.total - 1 : 0}&limit=1`);
    assert.equal(page.events[0].fields.n, page.events[0].rank);
  } while (!page.complete);
  assert.equal(page.total, total);
  await first.stop();

  const second = await serve([trace]);
  assert.equal((await second.json('/api/traces')).traces[0].state, 'ready');
  await second.stop();
});

function describedTrace() {
  const marks = list(struct({ field: enumeration({ name: 0, 'rows.path': 1 }), problem: enumeration({ unreadable: 0, truncated: 1 }), item: list(u32) }));
  const trace = writeTrace({
    classes: { e: { mode: s32, flags: u32, name: string, rows: list(struct({ path: string })), marks } },
    events: [{
      name: 'e', time: 1,
      fields: {
        mode: -1, flags: 0x141, name: 'a*"', rows: [{ path: 'p' }, { path: '' }],
        marks: [{ field: 0, problem: 1, item: [] }, { field: 1, problem: 0, item: [1] }],
      },
    }],
  });
  mkdirSync(join(trace, 'dictionary'));
  writeFileSync(join(trace, 'dictionary/broken.xml'), '<dictionary>\n<evnt/></dictionary>');
  writeFileSync(join(trace, 'dictionary/own.xml'), `<dictionary><event name="e"><description>An
    event.</description><field name="mode"><enum value="-1" label="OWN"/></field>
    <field name="flags" type="u32" base="16"><flag mask="3" value="1" label="W"/><flag value="0x40" label="C"/><flag value="0x80" label="X"/></field>
    <field name="rows.path"><description>A path.</description></field></event></dictionary>`);
  return trace;
}

test("a trace's dictionary and marks explain its fields, and --dictionary comes first", async () => {
  const overlay = join(scratch(), 'overlay.xml');
  writeFileSync(overlay, '<dictionary><event name="*"><field name="mode"><enum value="-1" label="MINE"/></field></event></dictionary>');
  const own = await serve([describedTrace(), '--dictionary', overlay]);
  const path = `/api/traces/${(await own.indexed())[0].id}`;
  const { description, details } = await own.json(`${path}/events/0`);
  const [mode, flags, name, rows] = details.fields;
  assert.deepEqual([description, details.fields.length, mode.note], ['An event.', 4, 'MINE']);
  assert.deepEqual([flags.text, flags.note, flags.type], ['0x141', 'W|C|0x100', 'u32']);
  assert.equal(name.problem, 'truncated');
  assert.deepEqual(rows.children.map(({ children: [field] }) => [field.description, field.problem]), [['A path.', undefined], ['A path.', 'unreadable']]);
  for (const { filter } of [mode, flags, name, rows.children[1].children[0]]) {
    assert.equal((await own.json(`${path}/events?filter=${encodeURIComponent(filter)}`)).total, 1, filter);
  }
  const { summary } = (await own.json(`${path}/events?summary=1`)).events[0];
  assert.deepEqual(summary.slice(0, 3), [['mode', 'MINE'], ['flags', 'W|C|0x100'], ['name', '"a*\\"" (truncated)']]);
  assert.match((await own.json(path)).warnings[0], /dictionary\/broken.xml:2: <dictionary> holds <event>, not <evnt>/);
  await own.stop();

  writeFileSync(overlay, '<dictionary><event name="e">');
  refuses(['serve', pipeline, '--dictionary', overlay], 1, /overlay.xml:1: this is not well-formed XML/);
  writeFileSync(overlay, '<dictionary><event name="e"><field name="f"><enum value="0x10000000000000000" label="L"/></field></event></dictionary>');
  refuses(['serve', pipeline, '--dictionary', overlay], 1, /not a number that fits 64 bits/);
  refuses(['serve', pipeline, '--dictionary', `${overlay}.missing`], 1, /No such file/);
});
