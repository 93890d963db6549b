// What a stored tour means, which needs no browser.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import { arrivingAt, placeAfter, savedState, stateAt } from '../../static/explorer/tours/stops.js';
import { DEFAULT_STATE } from '../../static/explorer/url.js';

// Teachers have such files in their courses. Change neither it nor what it shows.
const { stops } = JSON.parse(readFileSync(new URL('../released/0.1/tour.json', import.meta.url)));

const PICTURE = { event: 421, view: 'context-switch', zoom: { scale: 1.5, x: 200, y: -10 }, withSource: true, part: 'kernel' };
const SPAN = { begin: '1798209484178279157', end: '1798209484279990228' };
const SHOWN = [
  { stop: 1, ...PICTURE },
  { stop: 2, ...PICTURE, asking: true },
  { stop: 2, event: 415, filter: '$tid == 101', maximised: 'timeline', range: SPAN, pins: ['t101', 'c0'] },
  { stop: 3, event: 650, report: 'critical-path', tid: 101, selection: SPAN, timeline: 0 },
];

function walk(from, direction) {
  const shown = [];
  for (let place = from; place; place = placeAfter(stops, place, direction)) shown.push(stateAt(stops, place, DEFAULT_STATE));
  return shown;
}

test('a tour of version 1 shows what it showed, forwards and backwards', () => {
  const states = SHOWN.map((change) => ({ ...DEFAULT_STATE, ...change }));
  assert.deepEqual(walk(arrivingAt(stops, 1), 1), states);
  assert.deepEqual(walk({ stop: 3, asking: false }, -1), states.reverse());
});

test('a stop that is saved again shows the same, and holds nothing of the tour that was being taken', () => {
  for (const change of SHOWN) {
    const state = savedState({ ...DEFAULT_STATE, ...change, tour: 'other', presenting: true, pace: '2s' });
    const first = { stop: 1, asking: false };
    assert.deepEqual(stateAt([{ state }], first, DEFAULT_STATE), { ...DEFAULT_STATE, ...change, ...first });
    assert.deepEqual(['tour', 'stop', 'ask', 'present', 'pace'].filter((name) => name in state), []);
  }
});
