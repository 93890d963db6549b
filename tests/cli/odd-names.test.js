// Names with markup, quotes, formulas, terminal escapes and invalid UTF-8 stay text in every output.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { after, test } from 'node:test';
import { findControl, NAMES, ODD_FILE, oddNames } from '../support/odd-names.js';
import { ownData, tourOf } from '../support/tours.js';
import { events, run, scratch, serve } from '../support/tracedeck.js';
import { parse } from '../support/views.js';

const trace = oddNames(ODD_FILE);
writeFileSync(Buffer.concat([Buffer.from(join(trace, ODD_FILE)), Buffer.of(0xff)]), 'a stray file, which earns a warning');
const opens = events(trace, '--filter', '$name == "syscall_entry_openat"');
const tids = opens.map(({ tid }) => tid);
const [parent] = events(trace, '--filter', '$name == "syscall_entry_wait4"');

const server = await serve([trace], ownData());
const api = `/api/traces/${(await server.indexed())[0].id}`;
after(() => server.stop());

/** Asserts that bytes are UTF-8 with nothing that would act on a terminal. */
function harmless(bytes, what) {
  const text = new TextDecoder('utf-8', { fatal: true }).decode(bytes);
  assert.deepEqual([findControl(text), text.includes('\r')], [null, false], what);
  return text;
}

function printed(args, status = 0) {
  const done = run(args, { encoding: 'buffer' });
  const [stdout, stderr] = [done.stdout, done.stderr].map((bytes) => harmless(bytes, args.join(' ')));
  assert.equal(done.status, status, stderr);
  assert.doesNotMatch(stdout.startsWith('<?xml') ? stderr : stdout + stderr, /^X: ?1/m, 'a name starts a line of its own');
  return status ? stderr : stdout;
}

function assertShowsAll(text, what) {
  for (const { sign } of NAMES) assert.ok(text.includes(sign), `${what} lacks ${sign}`);
}

/** The cells, which must be as many in each row, with none that a spreadsheet would run. */
function cellsOf(csv) {
  const script = 'import csv, json, sys; json.dump(list(csv.reader(sys.stdin, strict=True)), sys.stdout)';
  const rows = JSON.parse(execFileSync('python3', ['-X', 'utf8', '-c', script], { input: csv, maxBuffer: 1 << 28 }));
  assert.deepEqual([rows.length, new Set(rows.map((row) => row.length)).size], [csv.split('\n').length - 1, 1]);
  assert.deepEqual(rows.flat().filter((cell) => /^\s*[=+@-]/.test(cell) && !/^-\d+$/.test(cell)), []);
  return rows;
}

test('events keep the names, in every format', async () => {
  assert.deepEqual(opens.map(({ fields }) => fields.filename), NAMES.map(({ name }) => `${name}.txt`));
  for (const format of ['text', 'jsonl']) assertShowsAll(printed(['events', trace, '--format', format]), format);
  const csv = printed(['events', trace, '--format', 'csv']);
  const rows = cellsOf(csv);
  assert.deepEqual(opens.map(({ rank }) => JSON.parse(rows[rank + 1].at(-1))), opens.map(({ fields }) => fields));
  assert.equal(await (await server.get(`${api}/events.csv`)).text(), csv);
});

test('the filter that the details offer for a name finds just that name', async () => {
  for (const { rank, tid } of opens) {
    const { details } = await server.json(`${api}/events/${rank}`);
    for (const { filter } of [...details.fields, ...details.context].filter(({ name }) => /^(file|proc)name$/.test(name))) {
      harmless(Buffer.from(filter), 'the filter');
      const found = (await server.json(`${api}/events?${new URLSearchParams({ filter: `${filter} && $name == "syscall_entry_openat"` })}`)).events;
      assert.deepEqual(found.map((event) => event.tid), [tid], filter);
    }
  }
});

test('every report keeps them, in every format', async () => {
  const needs = { 'critical-path': ['--tid', parent.tid], 'latency': ['--start', 'sched_waking', '--stop', 'sched_switch'] };
  const showing = new Set();
  for (const { kind, by: choices } of (await server.json(`${api}/reports`)).reports) {
    for (const by of choices.length ? choices.map((choice) => ['--by', choice]) : [[]]) {
      const report = (...options) => printed(['report', kind, trace, '--limit', 0, ...by, ...(needs[kind] ?? []), ...options]);
      const texts = [report('--histograms'), cellsOf(report('--format', 'csv')).join(), JSON.stringify(JSON.parse(report('--format', 'json')))];
      if (!texts[0].includes(NAMES[0].sign)) continue;
      for (const text of texts) assertShowsAll(text, kind);
      showing.add(kind);
    }
  }
  assert.deepEqual([...showing], ['events', 'cpu', 'wakeup', 'blocking', 'critical-path', 'ipc', 'profile', 'memory', 'files']);
});

test('every bundled view that draws this trace shows them as text', async () => {
  const drawn = [];
  for (const { id, filter } of (await server.json(`${api}/views`)).views) {
    const query = (tid) => new URLSearchParams({ filter: `(${filter}) && $tid == ${tid}`, limit: 10_000 });
    const pages = await Promise.all(tids.map((tid) => server.json(`${api}/events?${query(tid)}`)));
    if (!pages[0].total) continue;
    drawn.push(id);
    for (const [index, page] of pages.entries()) {
      const ranks = [...new Map(page.events.map(({ name, rank }) => [name, rank])).values()].sort((a, b) => a - b).slice(-6);
      const pictures = await Promise.all(ranks.map((rank) => server.get(`${api}/events/${rank}/views/${id}.svg`)));
      const roots = await Promise.all(pictures.map(async (picture) => parse(harmless(await picture.arrayBuffer(), id))));
      const nodes = roots.flatMap((root) => root.all(() => true));
      assert.ok(nodes.some(({ text }) => text.includes(NAMES[index].sign)), `${id} lacks ${NAMES[index].sign}`);
      assert.deepEqual(nodes.filter(({ tag, attributes }) => ['u', 'img'].includes(tag) || attributes.onclick), []);
    }
  }
  assert.deepEqual(drawn.sort(), ['address-space', 'call', 'context-switch', 'fd-tables', 'process-tree', 'sequence', 'task-states']);
  for (const { rank } of opens) for (const data of [[], ['--data']]) parse(printed(['render', trace, '--view', 'call', '--event', rank, ...data]));
});

test('exports and archives keep them', () => {
  const { traceEvents } = JSON.parse(printed(['export', trace, '--format', 'chrome-json', '-o', '-']));
  assert.deepEqual(traceEvents.filter(({ name }) => name === 'openat').map(({ args }) => args.fields), opens.map(({ fields }) => fields));
  assertShowsAll(traceEvents.filter(({ name }) => name === 'process_name').map(({ args }) => args.name).join(), 'chrome-json');
  assert.doesNotMatch(printed(['export', trace, '--format', 'html', '--from', opens[0].rank, '--limit', 1, '-o', '-']), /<u id=odd/);

  for (const name of ['odd.tar.zst', 'odd.zip']) {
    const archive = join(scratch(), name);
    printed(['pack', trace, '-o', archive]);
    assert.deepEqual(events(archive, '--filter', '$name == "syscall_entry_openat"'), opens);
  }
});

test("the folder's own name stays text in summaries, warnings, errors and headers", async () => {
  assert.match(printed(['info', trace]), /^ID/);
  assert.match(JSON.parse(printed(['info', trace, '--format', 'json'])).warnings.join(), /<u id=odd>/);
  printed(['source', trace, '--event', opens[3].rank]);
  printed(['view', 'list', trace]);
  printed(['cache']);
  assert.match(printed(['info', `${trace}x`], 1), /<u id=odd>/);
  printed(['events', trace, '--filter', `$comm == == "${ODD_FILE}"`], 2);
  assert.match(harmless(Buffer.from(server.stderr()), 'the log'), /^tracedeck: warning: =<u id=odd>/);

  const body = JSON.stringify(tourOf([{ state: { e: 1 } }]));
  const tour = encodeURIComponent('<u>"\u202e;');
  assert.equal((await server.asOwner(`${api}/tours/${tour}`, { method: 'PUT', body })).status, 201);
  for (const path of ['events.csv?end=0', 'export.html?limit=1', `export.html?tour=${tour}`]) {
    const { headers } = await server.get(`${api}/${path}`);
    const [, exact] = headers.get('content-disposition').match(/^attachment; filename="[\w.-]+"; filename\*=UTF-8''([\w.%~-]+)$/);
    assert.match(harmless(Buffer.from(decodeURIComponent(exact)), path), /<u/);
    assert.equal(headers.get('x'), null);
  }
});
