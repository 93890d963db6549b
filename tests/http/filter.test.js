import assert from 'node:assert/strict';
import { after, before, test } from 'node:test';
import { enumeration, hex, list, real, s32, s64, string, struct, u64, variant, writeTrace } from '../support/ctf.js';
import { seeded, serve } from '../support/tracedeck.js';

const examples = writeTrace({
  env: { domain: 'kernel' },
  context: { vtid: s32, procname: string },
  classes: {
    syscall_entry_open: { filename: string, flags: hex },
    syscall_exit_open: { ret: s64, not: s32, or: string, matches: s32 },
    usb_probe: { big: u64, ratio: real, state: enumeration({ IDLE: 0, BUSY: '1 ... 3' }), v: variant({ n: s32, s: string }) },
    table: { fildes: list(s32), rows: list(struct({ path: string })) },
  },
  events: [
    { name: 'syscall_entry_open', fields: { filename: '/etc/passwd', flags: 0x41 } },
    { name: 'syscall_exit_open', fields: { ret: -1, not: 6, or: 'xy', matches: 2 } },
    { name: 'syscall_entry_open', fields: { filename: 'a*b "É" c', flags: 0 }, cpu: 1 },
    { name: 'usb_probe', fields: { big: 2n ** 64n - 1n, ratio: 0.5, state: 2, v: { n: 7 } } },
    { name: 'usb_probe', fields: { big: 2n ** 53n + 1n, ratio: NaN, state: 0, v: { s: 'seven' } } },
    { name: 'table', fields: { fildes: [3, 4], rows: [{ path: 'x' }, { path: '/etc/hosts' }] } },
    { name: 'table', fields: { fildes: [], rows: [] } },
  ].map((event, i) => ({ ...event, time: 100 + i, context: { vtid: 160 + (i % 2), procname: i < 2 ? 'sort' : 'gzip' } })),
});

const random = seeded(7);
const pick = (items) => items[random(items.length)];
const WORDS = ['', 'a', 'ab', 'abc', 'b', 'Ba'];
const NUMBERS = [-(2n ** 63n), -2n, 0n, 1n, 3n, 64n, 2n ** 53n + 1n, 2n ** 63n - 1n];
const many = Array.from({ length: 10_000 }, (_, rank) => ({
  name: rank > 5000 && rank < 9000 ? 'p' : pick(['p', 'q']),
  time: rank * 3,
  cpu: random(3),
  fields: { i: pick(NUMBERS), u: BigInt.asUintN(64, pick(NUMBERS)), s: pick(WORDS) },
}));
const randomTrace = writeTrace({ classes: { p: { i: s64, s: string }, q: { s: string, u: u64, i: s64 } }, events: many });

// Long texts, and a rare word in only some of the blocks. A space and a NUL, or [ and {, differ as the cases of a letter do.
const RARE = ['Needle[1]', 'nEEDLE[1]', 'needle{1}', 'needle[1', 'x'];
const filler = () => Array.from({ length: random(40) }, () => pick([...'ndl[]e '])).join('');
const texts = Array.from({ length: 12_000 }, (_, rank) => ({
  name: random(900) ? 'text' : 'marked',
  time: rank,
  context: { vtid: 1 + (rank % 1500 ? 0 : 1), procname: rank % 1500 ? 'main' : 'marker' },
  fields: { s: filler() + (rank % 6000 < 600 && rank % 9 === 0 ? pick(RARE) : '') + filler(), state: random(700) ? 0 : 1 },
}));
const textFields = { s: string, state: enumeration({ OFF: 0, WORKING: 1 }) };
const textTrace = writeTrace({ env: { domain: 'kernel' }, context: { vtid: s32, procname: string }, classes: { text: textFields, marked: textFields }, events: texts });

let server, exampleApi, randomApi, textApi;
before(async () => {
  server = await serve([examples, randomTrace, textTrace]);
  [exampleApi, randomApi, textApi] = (await server.indexed()).map(({ id }) => `/api/traces/${id}/events`);
});
after(() => server.stop());

const query = (parameters) => `?${new URLSearchParams(parameters)}`;

test('each construct of the language matches what it should', async () => {
  const cases = [
    ['', '0123456'],
    ['$name == "syscall_exit_*" && ret < 0', '1'],
    ['"*_open" == $name', '012'],
    ['$name != "*_open"', '3456'],
    ['$site == "syscall-entry"', '02'],
    ['$comm == "sort" || $ctx.vtid == 161', '0135'],
    ['$tid == 160 and not $cpu == 0', '2'],
    ['not == 6 and or contains "y" and not & 2 and not present', '1'],
    ['not not > 5 and not matches == 2', '023456'],
    ['$ctx.cpu_id == 1 or $rank >= 6', '26'],
    ['$time > 104 || $time == "100"', '056'],
    ['$time >= 0.000000105 || 0.000000101 > $time', '056'],
    ['"104" < $time || "100" >= $time', '056'],
    ['$pid present', ''],
    ['filename contains "/etc" && !(flags & 0x40)', ''],
    ['filename present && !(flags & 0x40)', '2'],
    ['flags & 0x40 == 0x40', '0'],
    ['(flags | 2) ^ 1 == 0b1000010 && flags >> 6 == 01 && 1 << 6 == flags & ~1', '0'],
    ['-ret == 1', '1'],
    ['filename == "a\\*b*"', '2'],
    ['filename == "a\\*"', ''],
    ['filename contains \'"\\u00c9"\'', '2'],
    ['filename > "0"', '2'],
    ['$name matches "^usb_"', '34'],
    ['filename matches "^/\\w+/p"', '0'],
    ['ret != 5', '1'],
    ['!(ret == -1)', '023456'],
    ['ret == 0xffffffffffffffff', ''],
    ['big == 18446744073709551615 && big > -1', '3'],
    ['big == 9007199254740992', ''],
    ['big == "9007199254740993"', '4'],
    ['ratio < 1', '3'],
    ['ratio != 5e-1', '4'],
    ['state == 2', '3'],
    ['state == "IDLE"', '4'],
    ['state != "B*"', '4'],
    ['v.n == 7 || v == "seven"', '34'],
    ['v.s present', '4'],
    ['fildes present', '56'],
    ['fildes[0] present', '5'],
    ['fildes[1] > fildes[0]', '5'],
    ['fildes contains 4', '5'],
    ['rows[1].path == "/etc/*"', '5'],
    ['rows contains "hosts"', '5'],
    ['filename == 5', ''],
    ['"a 2024 b" contains 2024 && $rank < 1', '0'],
    ['USB', '34'],
    ['/etc', '05'],
    ['/ETC/*wd && $cpu == 0', '0'],
    ['busy', '3'],
    ['0x41', '0'],
    ['fildes', '56'],
    ['"é\\" C"', '2'],
    ['etc passwd', ''],
    ['!open && !gzip', ''],
    ['sort', '01'],
  ];
  for (const [filter, expected] of cases) {
    const { events } = await server.json(exampleApi + query({ filter }));
    assert.equal(events.map((event) => event.rank).join(''), expected, filter);
  }
});

test('a bad filter points at its fault', async () => {
  const cases = [
    ['ret = 1', 4, 1, /write ==/],
    ['ret <', 5, 0, /ends where/],
    ['"é" == "b', 7, 2, /no closing quote/],
    ['(ret < 0', 0, 1, /never closed/],
    ['ret < 0)', 7, 1, /closes nothing/],
    ['$nmae == 1', 0, 5, /did you mean \$name/],
    ['$cpu', 0, 4, /needs a comparison/],
    ['filename == /etc', 12, 4, /put text in quotes/],
    ['ret == 18446744073709551616', 7, 20, /fits 64 bits/],
    ['a matches "("', 10, 3, /regular expression is wrong/],
    ['1 < ret < 3', 8, 1, /do not chain/],
    ['ret < 0 x', 8, 1, /must come before 'x'/],
    ['&& a', 0, 2, /must come before '&&'/],
    ['('.repeat(101), 100, 1, /nested more than 100/],
    ['a'.repeat(8193), 0, 0, /longer than 8192/],
  ];
  for (const [filter, position, length, message] of cases) {
    const response = await server.get(exampleApi + query({ filter }));
    const body = await response.json();
    assert.match(body.error, message, filter);
    assert.deepEqual([response.status, body.position, body.length], [400, position, length], filter);
  }
});

test('random text is a filter or a clear error', async () => {
  const pieces = [...'()!~-&|^<>="\'\\[].$* ', '==', '&&', 'ret', 'rows', '[0]', '$ctx', '$name', ' matches ', ' contains ', ' present', '1', 'é'];
  for (let round = 0; round < 600; round++) {
    const filter = Array.from({ length: 1 + random(8) }, () => pick(pieces)).join('');
    const response = await server.get(exampleApi + query({ filter }));
    const body = await response.json();
    if (response.status !== 200) assert.ok(response.status === 400 && body.position + body.length <= filter.length, filter);
  }
});

const COMPARISONS = { '==': (a, b) => a === b, '!=': (a, b) => a !== b, '<': (a, b) => a < b, '>=': (a, b) => a >= b };

/** A random expression, as [text, the same in JavaScript]. */
function expression(depth) {
  const [operator, compare] = pick(Object.entries(COMPARISONS));
  const [number, word] = [pick(NUMBERS), pick(WORDS)];
  if (depth === 0) {
    return pick([
      [`i ${operator} ${number}`, (e) => compare(e.fields.i, number)],
      [`u ${operator} ${number}`, (e) => e.name === 'q' && compare(e.fields.u, number)],
      [`u ${operator} i`, (e) => e.name === 'q' && compare(e.fields.u, e.fields.i)],
      ['u & 0x41', (e) => e.name === 'q' && (e.fields.u & 0x41n) !== 0n],
      [`s ${operator} "${word}"`, (e) => compare(e.fields.s, word)],
      [`s == "*${word}"`, (e) => e.fields.s.endsWith(word)],
      [`s contains "${word}"`, (e) => e.fields.s.includes(word)],
      [`$cpu ${operator} 1`, (e) => compare(e.cpu, 1)],
      [`$name ${operator} "q"`, (e) => compare(e.name, 'q')],
      ['u present', (e) => e.name === 'q'],
      ['BA', (e) => e.fields.s === 'Ba'],
    ]);
  }
  const [[a, first], [b, second]] = [expression(depth - 1), expression(random(depth))];
  return pick([
    [`(${a} && ${b})`, (e) => first(e) && second(e)],
    [`(${a} or ${b})`, (e) => first(e) || second(e)],
    [`(!(${a}))`, (e) => !first(e)],
  ]);
}

test('random filters page as a plain scan does', async () => {
  for (let round = 0; round < 150; round++) {
    const [filter, holds] = expression(random(4));
    const ranks = many.flatMap((event, rank) => (holds(event) ? [rank] : []));
    const [rank, limit] = [random(many.length + 1), random(40)];
    const offset = ranks.filter((match) => match < rank).length;
    const start = pick([{ from: rank }, { at: Math.max(rank * 3 - 1, 0) }, { offset }]);
    const page = await server.json(randomApi + query({ filter, limit, ...start }));
    assert.deepEqual(
      [page.events.map((event) => event.rank), page.offset, page.next],
      [ranks.slice(offset, offset + limit), offset, ranks[offset + limit] ?? null],
      `${filter} ${JSON.stringify(start)}`,
    );
    if (page.complete) assert.equal(page.total, ranks.length, filter);
  }
});

test('a search that passes over whole blocks finds what a look at each event does', async () => {
  for (const text of ['needle[1]', 'NEEDLE{1}', 'nee*1]', 'e[1', '{', 'mark', 'working', texts[7000].fields.s.slice(0, 25)]) {
    const pattern = new RegExp(text.replace(/[[\]{}]/g, '\\$&').replace('*', '.*'), 'i');
    const holds = ({ name, context, fields }) => [name, context.procname, fields.s, fields.state ? 'WORKING' : 'OFF'].some((part) => pattern.test(part));
    const ranks = texts.flatMap((event, rank) => (holds(event) ? [rank] : []));
    const page = await server.json(textApi + query({ filter: JSON.stringify(text), limit: 10_000 }));
    assert.ok(ranks.length, text);
    assert.deepEqual(page.events.map((event) => event.rank), ranks, text);
  }
});
