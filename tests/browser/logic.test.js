// The frontend's logic that needs no browser.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { complete, narrowed, quoted } from '../../static/explorer/events/expression.js';
import { parsePlace } from '../../static/explorer/events/place.js';
import { afterScroll, barRangePx, toBarPx } from '../../static/explorer/events/scroll.js';
import { cutIntoChunks } from '../../static/explorer/source/chunks.js';
import { DEFAULT_STATE, queryFromState, stateFromQuery } from '../../static/explorer/url.js';
import { zoomed } from '../../static/explorer/views/camera.js';
import { formatDuration, formatSeconds } from '../../static/lib/format.js';
import { RELEASED_URLS } from '../released/urls.js';
import { seeded } from '../support/tracedeck.js';

test('every part of the state is in a released URL', () => {
  const released = Object.assign({}, ...Object.values(RELEASED_URLS));
  assert.deepEqual(Object.keys(released).sort(), Object.keys(DEFAULT_STATE).sort());
});

test('released URLs keep their meaning, also when written again', () => {
  for (const [query, change] of Object.entries(RELEASED_URLS)) {
    const state = { ...DEFAULT_STATE, ...change };
    assert.deepEqual(stateFromQuery(query), state, query);
    assert.deepEqual(stateFromQuery(queryFromState(state)), state, query);
  }
});

test('nonsense in a URL takes the default', () => {
  const queries = ['e=-1', 'e=1e3', 'e=99999999999999999999', 'zoom=0,0,0', 'zoom=1,NaN,2', 'panes=1,2,3', 'panes=50'];
  queries.push('range=9_1', 'range=1e3_2e3', 'selection=_', 'marks=,x', 'timeline=5', 'lane=<b>', 'pins=,');
  for (const query of [...queries, 'max=__proto__', 'part=x', 'candidate=', 'view=', 'later=1', '%=%']) {
    assert.deepEqual(stateFromQuery(`?${query}`), DEFAULT_STATE, query);
  }
});

test('any filter survives the URL', () => {
  const random = seeded(1);
  const pieces = [...'a %2C,&=+#?"\\/é😀\n', '%2C', '%25'];
  for (let round = 0; round < 500; round++) {
    const filter = Array.from({ length: random(12) }, () => pieces[random(pieces.length)]).join('');
    assert.equal(stateFromQuery(queryFromState({ ...DEFAULT_STATE, filter })).filter, filter);
  }
});

test('the scroll bar reaches both ends of any list, and a small move scrolls by just as much', () => {
  const random = seeded(2);
  for (const rangePx of [500, 5_999_999, 6_000_001, 22e8, 22e10]) {
    const barPx = barRangePx(rangePx);
    assert.equal(afterScroll(rangePx / 2, rangePx, barPx / 2, 0), 0);
    assert.equal(afterScroll(rangePx / 2, rangePx, barPx / 2, barPx), rangePx);
    for (let round = 0; round < 500; round++) {
      const nearAnEnd = [200 + random(100), rangePx - 200 - random(100)][round];
      const contentPx = nearAnEnd ?? 200 + Math.floor((random(1e6) / 1e6) * (rangePx - 400));
      const fromPx = Math.round(toBarPx(contentPx, rangePx));
      const movePx = random(300) - 150;
      assert.equal(afterScroll(contentPx, rangePx, fromPx, fromPx + movePx), contentPx + movePx);
    }
  }
  assert.equal(afterScroll(0, 22e8, 0, barRangePx(22e8) / 2), 11e8);
});

test('a place is a rank, a time since the start, or a time on the clock', () => {
  const begin = 1798190169000000001n;
  const after = (ns) => ({ at: String(begin + ns) });
  const places = {
    '7502': { from: 7502 },
    '#1,000,000': { from: 1e6 },
    '1.5': after(1_500_000_000n),
    '0.632 405 810': after(632_405_810n),
    '20 ms': after(20_000_000n),
    '.5us': after(500n),
    '3µs': after(3000n),
    '7NS': after(7n),
    '1798190169632405810': { at: '1798190169632405810' },
  };
  for (const [text, place] of Object.entries(places)) assert.deepEqual(parsePlace(text, begin), place, text);
  for (const text of ['', '.', 's', '-1', '1.2.3', '5 parsecs', '#1.5'])
    assert.equal(parsePlace(text, begin), null, text);
});

test('times are exact and durations have three figures', () => {
  assert.equal(formatSeconds(9007199254740993123n), '9007199254.740 993 123');
  assert.equal(formatSeconds(5n), '0.000 000 005');
  const durations = [0n, 999n, 1000n, 12_345n, 999_999n, 201_123_240n, 90_000_000_000n];
  assert.deepEqual(durations.map(formatDuration), [
    '0 ns',
    '999 ns',
    '1.00 µs',
    '12.3 µs',
    '1.00 ms',
    '201 ms',
    '1.50 min',
  ]);
});

test('completion offers what can stand at the caret', () => {
  const classes = [
    { name: 'sched_switch', count: 5, fields: ['prev_tid', 'next_tid'] },
    { name: 'sched_waking', count: 9, fields: ['tid'] },
    { name: 'sched_unused', count: 0, fields: ['tidy'] },
  ];
  function results(typed) {
    const text = typed.replace('^', '');
    return complete(text, typed.indexOf('^'), classes).map(
      (each) => text.slice(0, each.from) + each.text + text.slice(each.to),
    );
  }
  assert.deepEqual(results('$na^'), ['$name']);
  assert.deepEqual(results('swi^'), ['$name == "sched_switch"']);
  assert.deepEqual(results('$name == "sch^'), ['$name == "sched_waking"', '$name == "sched_switch"']);
  assert.deepEqual(results('$name == "sw^x" && a'), ['$name == "sched_switch" && a']);
  assert.deepEqual(
    results('$name == "sched_switch" && _ti^').map((text) => text.slice(27)),
    ['next_tid', 'prev_tid'],
  );
  assert.deepEqual(results('tid con^'), ['tid contains']);
  for (const typed of ['^', 'comm == "sch^', 'tid == 1^', '$name == "sched_switch"^'])
    assert.deepEqual(results(typed), [], typed);
});

test('narrowing keeps the meaning of the filter so far', () => {
  assert.equal(narrowed(' ', 'a == 1'), 'a == 1');
  assert.equal(narrowed('b == "x || y"', 'a == 1'), 'b == "x || y" && a == 1');
  assert.equal(narrowed('b == 1 or c == 2', 'a == 1'), '(b == 1 or c == 2) && a == 1');
  assert.equal(narrowed('b == 1 && a == 1', 'a == 1'), 'b == 1 && a == 1');
  assert.equal(narrowed('two words', 'a == 1'), '"two words" && a == 1');
  assert.equal(narrowed('b present', 'a == 1'), 'b present && a == 1');
  assert.equal(quoted('a"b\\c*'), '"a\\"b\\\\c\\*"');
});

test('chunks hold the whole file, and never part of a comment or a macro', () => {
  const random = seeded(3);
  const pieces = ['x;\n', '\n', '/* open\n\n close */\n', '#define open \\\n close\n', '"/*";\n', '// /*\n', "'\"';\n"];
  for (let round = 0; round < 30; round++) {
    const text = Array.from({ length: 1 + random(900) }, () => pieces[random(pieces.length)]).join('');
    const chunks = cutIntoChunks(text, 'c');
    assert.equal(chunks.map((chunk) => `${chunk.text}\n`).join(''), text);
    const lines = text.split('\n');
    for (const chunk of chunks) {
      assert.equal(lines.slice(chunk.firstLine - 1, chunk.firstLine - 1 + chunk.lines).join('\n'), chunk.text);
      assert.equal(chunk.text.split('open').length, chunk.text.split('close').length);
      assert.ok(chunk.lines < 50);
    }
  }
});

test('zooming keeps the point under the pointer', () => {
  assert.deepEqual(zoomed({ scale: 1, x: 100, y: 100 }, 2, { x: 40, y: -20 }), { scale: 2, x: 120, y: 90 });
});
