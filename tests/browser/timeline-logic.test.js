// The timeline's logic that needs no browser.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { formatAmount } from '../../static/explorer/timeline/amount.js';
import { guestPoint, guests } from '../../static/explorer/timeline/guests.js';
import { indexAt, stack, treeRows } from '../../static/explorer/timeline/tree.js';
import {
  axisTicks,
  between,
  confined,
  fractionAt,
  panned,
  timeAt,
  zoomed,
} from '../../static/explorer/timeline/viewport.js';
import { seeded } from '../support/tracedeck.js';

const ORIGIN_NS = 1798190169632405811n;

test('zooming keeps the time under the pointer to the nanosecond, far beyond what a double holds', () => {
  const random = seeded(1);
  const whole = { beginNs: ORIGIN_NS, spanNs: 3600e9 };
  let view = whole;
  for (let round = 0; round < 2000; round++) {
    const at = random(1001) / 1000;
    const next = zoomed(view, (1 + random(400)) / 100, at);
    assert.equal(timeAt(next, at), timeAt(view, at));
    assert.deepEqual(between(view, next, 1).beginNs, next.beginNs);
    assert.ok(Math.abs(fractionAt(view, between(view, next, 0).beginNs)) < 1e-9);
    view = confined(panned(next, random(5) - 2), whole);
    assert.ok(view.beginNs >= ORIGIN_NS && timeAt(view, 1) <= timeAt(whole, 1));
  }
});

test('the axis has round times, with as many digits as they need', () => {
  const labels = (sinceNs, spanNs) =>
    axisTicks({ beginNs: ORIGIN_NS + sinceNs, spanNs }, ORIGIN_NS, 3).ticks.map(({ label }) => label);
  assert.deepEqual(labels(0n, 50e9), ['0 s', '20 s', '40 s']);
  assert.deepEqual(labels(1_000_000_000n, 1.2e9), ['1.0 s', '1.5 s', '2.0 s']);
  assert.deepEqual(labels(1_234_000_000n, 300e3), ['1.234 0 s', '1.234 1 s', '1.234 2 s', '1.234 3 s']);
  assert.deepEqual(labels(86400_000_000_500n, 1000), ['86400.000 000 5 s', '86400.000 001 0 s', '86400.000 001 5 s']);
});

const LANES = new Map(
  [
    { id: 'threads', parent: null, kind: 'group', title: 'Threads' },
    { id: 'sh', parent: 'threads', kind: 'states', title: 'sh', tid: 1, pid: 1 },
    { id: 'sort', parent: 'sh', kind: 'states', title: 'sort', tid: 12, pid: 12 },
    { id: 'calls', parent: 'sort', kind: 'stack', title: 'Calls', rows: 4 },
    { id: 'worker', parent: 'sort', kind: 'states', title: 'worker', tid: 120, pid: 12 },
    { id: 'types', parent: null, kind: 'group', title: 'Event types', folded: true },
    { id: 'read', parent: 'types', kind: 'ticks', title: 'read' },
  ].map((lane) => [lane.id, lane]),
);

test('folding hides what is below a lane, and a search looks there too', () => {
  const shown = (folds, search) => treeRows(LANES, folds, search).map(({ key }) => key);
  assert.deepEqual(shown([], ''), ['threads', 'sh', 'sort', 'calls', 'worker', 'types']);
  assert.deepEqual(shown(['sh', 'types'], ' , '), ['threads', 'sh', 'types', 'read']);
  assert.deepEqual(shown(['sh'], 'work, types'), ['threads', 'sh', 'sort', 'worker', 'types', 'read']);
  assert.deepEqual(shown(['sh'], 'SORT'), ['threads', 'sh', 'sort', 'calls']);
  assert.deepEqual(shown([], '1'), ['threads', 'sh']);
  assert.deepEqual(shown([], '12'), ['threads', 'sh', 'sort', 'calls', 'worker']);
  assert.deepEqual(shown([], 'nothing'), []);
});

test('every height lies in the row that is found for it', () => {
  const rows = treeRows(LANES, [], '');
  const totalPx = stack(rows, 20);
  for (let yPx = 0; yPx < totalPx; yPx++)
    assert.equal(
      indexAt(rows, yPx),
      rows.findLastIndex(({ topPx }) => topPx <= yPx),
    );
});

test('a guest lane is hit and stepped through like the server’s', () => {
  const segment = (begin, end) => ({ begin: String(begin), end: String(end), label: String(begin), tone: 'user' });
  guests.set({ title: 'Path', lanes: [{ title: 'a', segments: [segment(10, 20), segment(20, 30), segment(50, 60)] }] });
  const at = (timeNs, slackNs, step) => guestPoint('guest:0', timeNs, slackNs, step)?.label;
  assert.deepEqual([at(20n, 0), at(40n, 0), at(48n, 2), at(5n, 0)], ['20', undefined, '50', undefined]);
  assert.deepEqual([at(20n, 0, 'next'), at(20n, 0, 'previous'), at(40n, 0, 'previous')], ['50', '10', '20']);
  assert.deepEqual([at(50n, 0, 'next'), at(10n, 0, 'previous')], [undefined, undefined]);
});

test('a counter’s value has its unit', () => {
  const cases = [
    [2.4e9, 'Hz'],
    [800000, 'kHz'],
    [-1536, 'bytes'],
    [37.4, '%'],
    [1234567, undefined],
    [0.00012, 'constructor'],
  ];
  assert.deepEqual(
    cases.map(([value, unit]) => formatAmount(value, unit)),
    ['2.4 GHz', '800 MHz', '-1.5 KiB', '37%', '1,234,567', '0.00012 constructor'],
  );
});
