// Stored tours: their format, where they are kept, and who may overwrite what.
import assert from 'node:assert/strict';
import { existsSync, mkdirSync, readFileSync, readdirSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { u32, writeTrace } from '../support/ctf.js';
import { ownData, tourOf } from '../support/tours.js';
import { info, refuses, run, scratch, seeded, serve } from '../support/tracedeck.js';

const STOP = { title: 'First', state: { e: 1 } };

/** As the first release wrote it. Every later one must open it. */
const VERSION_1 = `{
  "format": "tracedeck-tour",
  "version": 1,
  "title": "Thé à 5 h",
  "description": "Two cups.",
  "trace": "0123456789abcdef",
  "stops": [
    {
      "title": "One",
      "note": "A \`note\`\\nof two lines",
      "state": {
        "e": 2,
        "view": "call",
        "filter": "n > 1",
        "v": 1
      }
    },
    {
      "question": "And now?",
      "cover": true,
      "state": {
        "e": "3",
        "view": "sequence",
        "later": "parameter"
      },
      "later": {
        "weights": [
          0.123046875,
          12345678901
        ]
      }
    }
  ],
  "later": null
}
`;

const smallTrace = () =>
  writeTrace({
    classes: { tick: { n: u32 } },
    events: Array.from({ length: 5 }, (_, n) => ({ time: 1e9 + n, name: 'tick', fields: { n } })),
  });

async function library(t, { trace = smallTrace(), options = ownData(), args = [] } = {}) {
  const server = await serve([trace, ...args], options);
  t.after(server.stop);
  const [{ id }] = await server.indexed();
  const base = `/api/traces/${id}/tours`;
  async function write(method, path, tour, fetcher = server.asOwner) {
    const body = typeof tour === 'string' || Buffer.isBuffer(tour) ? tour : JSON.stringify(tour);
    const response = await fetcher(base + path, { method, body });
    return { status: response.status, ...(await response.json()) };
  }
  const folder = join(options.env.XDG_DATA_HOME, 'tracedeck/tours', id);
  return { server, id, trace, options, folder, write, read: (path = '') => server.json(base + path) };
}

test('a tour of version 1 is kept as it came, unknown members too, in the data folder', async (t) => {
  const { write, read, folder, trace, options } = await library(t);
  const made = await write('POST', '', `\ufeff${VERSION_1.replaceAll('\n', '\r\n')}`);
  assert.deepEqual([made.status, made.id, made.origin], [201, 'the-a-5-h', 'user']);
  assert.equal(readFileSync(join(folder, 'the-a-5-h.json'), 'utf8'), VERSION_1);
  assert.equal((await write('POST', '', VERSION_1)).id, 'the-a-5-h-2');

  const again = await library(t, { trace, options: { env: { ...options.env, XDG_CACHE_HOME: scratch() } } });
  assert.deepEqual((await again.read('/the-a-5-h')).tour, JSON.parse(VERSION_1));
  const [{ title, stops, ordered, cover }] = (await read()).tours;
  assert.deepEqual([title, stops, ordered, cover], ['Thé à 5 h', 2, true, { rank: 3, view: 'sequence' }]);
});

test('of many writers that saw one revision, in two processes, exactly one wins', async (t) => {
  const first = await library(t);
  const second = await library(t, first);
  const { revision } = await first.write('PUT', '/tea', tourOf([STOP]));
  const titles = Array.from({ length: 16 }, (_, i) => `by ${i}`);
  const answers = await Promise.all(
    titles.map((title, i) => [first, second][i % 2].write('PUT', `/tea?revision=${revision}`, tourOf([], { title }))),
  );
  assert.deepEqual(answers.map(({ status }) => status).sort(), [200, ...Array(15).fill(409)]);
  const winner = answers.find(({ status }) => status === 200);
  assert.equal((await second.read('/tea')).title, winner.title);
  assert.deepEqual(readdirSync(first.folder).sort(), ['.lock', 'tea.json']);

  assert.equal((await first.write('PUT', '/tea', tourOf([]))).status, 409);
  assert.equal((await first.write('DELETE', '/tea')).status, 400);
  assert.equal((await first.write('DELETE', `/tea?revision=${revision}`)).status, 409);
  assert.equal((await first.write('DELETE', `/tea?revision=${winner.revision}`)).status, 200);
  assert.match((await first.write('PUT', `/tea?revision=${winner.revision}`, tourOf([]))).error, /deleted elsewhere/);
});

test('a tour in the trace’s folder changes neither its id nor its warnings, and is never written', async (t) => {
  const trace = smallTrace();
  const before = info(trace);
  mkdirSync(join(trace, 'tours'));
  writeFileSync(join(trace, 'tours/My lesson.json'), VERSION_1);
  writeFileSync(join(trace, 'tours/later.json'), JSON.stringify(tourOf([], { version: 2 })));
  const outside = join(scratch(), 'outside.json');
  writeFileSync(outside, VERSION_1);
  symlinkSync(outside, join(trace, 'tours/link.json'));
  assert.deepEqual(info(trace), before);

  const { read, write } = await library(t, { trace });
  const [shipped, later, link] = (await read()).tours;
  assert.deepEqual([shipped.id, shipped.origin, shipped.error], ['My lesson', 'trace', null]);
  assert.match(later.error, /later.json: it is a tour of version 2.*upgrade/);
  assert.match(link.error, /no link/);
  const path = (revision) => `/My%20lesson?revision=${revision}`;
  assert.match((await write('DELETE', path(shipped.revision))).error, /part of the trace/);
  const own = await write('PUT', path(shipped.revision), tourOf([STOP]));
  assert.deepEqual([own.origin, (await read('/My%20lesson')).stops], ['user', 1]);
  assert.equal(readFileSync(join(trace, 'tours/My lesson.json'), 'utf8'), VERSION_1);
  await write('DELETE', path(own.revision));
  assert.equal((await read('/My%20lesson')).origin, 'trace');
});

test('a bad tour is refused with its cause, and the saved one stays', async (t) => {
  const { write, read, folder } = await library(t);
  const { revision } = await write('PUT', '/tea', tourOf([STOP]));
  for (const [tour, cause] of [
    ['', /it is empty/],
    ['{\n"format": "tracedeck-tour",\n}', /line 3/],
    ['{"version": 1, "version": 1}', /duplicate/],
    [Buffer.from(`\ufeff${VERSION_1}`, 'utf16le'), /UTF-8/],
    [[], /not a tour/],
    [tourOf([], { version: '1' }), /"version": 1/],
    [tourOf({}), /list of "stops"/],
    [tourOf([], { ordered: 'false' }), /true or false/],
    [tourOf([STOP, { title: 'no state' }]), /stop 2: it needs a "state"/],
    [tourOf([{ state: { e: -1 } }]), /stop 1: .*rank/],
    [tourOf([{ state: { e: 1.5 } }]), /rank/],
    [tourOf([{ state: { pins: ['a'] } }]), /"pins"/],
    [tourOf([{ state: { marks: 1798e15 } }]), /"marks".*double quotes/],
    [tourOf([{ ...STOP, note: 5 }]), /"note" must be text/],
    [tourOf(Array(1001).fill(STOP)), /1000 stops/],
    [tourOf([{ ...STOP, note: 'x'.repeat(1 << 20) }]), /1 MiB/],
    [tourOf([], { wide: Array(200_000).fill(0) }), /1 MiB/],
  ]) {
    const answer = await write('PUT', `/tea?revision=${revision}`, tour);
    assert.equal(answer.status, 422, answer.error);
    assert.match(answer.error, cause);
  }
  for (const id of ['.lock', '..%2Fescape', 'a%0Ab', 'x'.repeat(201), ''])
    assert.ok([400, 404].includes((await write('PUT', `/${id}`, tourOf([]))).status), id);
  assert.deepEqual(readdirSync(join(folder, '..'), { recursive: true }).length, 3);
  assert.equal((await read('/tea')).revision, revision);
  assert.equal((await write('PUT', '/full', tourOf(Array(1000).fill(STOP)))).status, 201);
});

test('a damaged file is either refused or read as JSON.parse reads it', async (t) => {
  const { write } = await library(t);
  const random = seeded(7);
  const pieces = ['', '"', '{', '}', '[', ']', ',', '7', 'null', '\\', 'é'];
  let accepted = 0;
  for (let i = 0; i < 120; i++) {
    const at = random(VERSION_1.length);
    const text = VERSION_1.slice(0, at) + pieces[random(pieces.length)] + VERSION_1.slice(at + random(3));
    const answer = await write('POST', '', text);
    if (answer.status !== 422) assert.deepEqual(answer.tour, JSON.parse(text), text);
    accepted += answer.status === 201;
  }
  assert.ok(accepted > 5 && accepted < 115, String(accepted));
});

test('guests read tours and cannot write them; a folder that cannot be made is named', async (t) => {
  const { server, write, read, folder } = await library(t, { args: ['--share', '--listen', '127.0.0.1'] });
  assert.equal((await write('POST', '', tourOf([]), server.get)).status, 403);
  assert.equal(existsSync(folder), false);
  const { revision } = await write('POST', '', tourOf([STOP]));
  assert.equal((await write('DELETE', `/tea?revision=${revision}`, undefined, server.get)).status, 403);
  assert.equal((await read('/tea')).stops, 1);

  const blocked = await library(t, { options: { env: { XDG_DATA_HOME: join(folder, 'tea.json') } } });
  assert.match((await blocked.write('POST', '', tourOf([]))).error, /cannot make the folder.*XDG_DATA_HOME/);
});

test('the HTML export refuses what it cannot make, and writes no file then', () => {
  const [trace, folder] = [smallTrace(), scratch()];
  const file = join(folder, 'far.json');
  writeFileSync(file, JSON.stringify(tourOf([STOP, { state: { e: 99 } }])));
  const exporting = (...args) => ['export', trace, '--format', 'html', '-o', join(folder, 'out.html'), ...args];
  refuses(exporting('--tour', file), 1, /stop 2 of the tour/);
  refuses(exporting('--tour', 'missing'), 1, /no tour 'missing'/);
  refuses(exporting('--tour', file, '--from', '1'), 2, /not both/);
  refuses(exporting('--limit', '1001'), 2, /1000/);
  refuses(exporting('--filter', 'n > 9'), 1, /no event is in this range/);
  assert.deepEqual(readdirSync(folder), ['far.json']);
});

test('the HTML export warns of a tour that was made for another trace', () => {
  const [trace, file] = [smallTrace(), join(scratch(), 'tour.json')];
  for (const [id, warns] of [[`${info(trace).id}-2`, false], ['0123456789abcdef', true]]) {
    writeFileSync(file, JSON.stringify(tourOf([STOP], { trace: id })));
    const { status, stderr } = run(['export', trace, '--format', 'html', '-o', '-', '--tour', file]);
    assert.deepEqual([status, stderr.includes('made for another trace')], [0, warns]);
  }
});
