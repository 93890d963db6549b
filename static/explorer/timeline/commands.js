// What the user can do to the timeline, by whichever key, button or gesture.
import { toast } from '../../lib/dom.js';
import { around, enqueue, selectAt } from '../actions.js';
import { selected } from '../model.js';
import { openingTimeline } from '../panes.js';
import { selecting, state, update } from '../store.js';
import { MAX_LISTED } from '../url.js';
import { rangeOf, record, revealTime, view } from './camera.js';
import { laneById, pointAt } from './catalogue.js';
import { cursor } from './pointing.js';
import { fractionAt, isInView, isSameSpan, spanBetween, viewOf } from './viewport.js';

/** @import { Span } from '../url.js' */
/** @import { Point } from './types.js' */

/** The list without the item if it has it, else with it. The oldest make room. @template T @param {T[]} list @param {T} item */
function toggled(list, item) {
  const others = list.filter((each) => JSON.stringify(each) !== JSON.stringify(item));
  return others.length < list.length ? others : [...list, item].slice(-MAX_LISTED);
}

/** @param {string} id */
export const togglePin = (id) => update({ pins: toggled(state.value.pins, id) });

/** @param {string} id */
export const toggleFold = (id) => update({ folds: toggled(state.value.folds, id) }, 'fold');

/** Shows a field's values as a pinned counter. @param {string} id */
export function plot(id) {
  const { pins } = state.value;
  update({ ...openingTimeline(), pins: pins.includes(id) ? pins : toggled(pins, id), lane: id, item: null });
}

/** @param {string} lane */
export const chooseLane = (lane) => lane !== state.value.lane && update({ lane, item: null, depth: 0 }, 'lane');

/** Outlines an item and selects the event that began it. @param {string} lane @param {number} depth @param {Point} point @param {string} [gesture] */
export function chooseItem(lane, depth, { begin, end, rank }, gesture) {
  record();
  update({ lane, depth, item: { begin, end }, ...(typeof rank === 'number' && selecting(rank)) }, gesture);
}

/** Selects a stretch of time, and its first event unless the selected one lies in it. @param {Span | null} selection */
export function selectTime(selection) {
  record();
  update({ selection });
  const time = selected.value?.time;
  if (selection && !(time && isInView(viewOf(selection), time))) selectAt(selection.begin, { amends: true });
}

/** @param {Span} span */
export function zoomTo(span) {
  record();
  update({ range: rangeOf(viewOf(around(span))) });
}

/** Fits the selection or the current item; the whole trace if there is neither, or it is fitted already. */
export function fit() {
  record();
  const { selection, item, range } = state.value;
  const span = selection ?? item;
  if (span && !isSameSpan(range, rangeOf(viewOf(around(span))))) zoomTo(span);
  else update({ range: null });
}

/** Marks the selection, the current item or the selected event; or takes that mark away. */
export function toggleMark() {
  const { selection, item, marks } = state.value;
  const time = selected.value?.time;
  const span = selection ?? item ?? (time ? { begin: time, end: time } : null);
  if (span) update({ marks: toggled(marks, span) });
}

/** Where zooming by key keeps its place: under the mouse, or else at what is selected. */
export function zoomCentre() {
  const span = state.value.selection ?? state.value.item;
  const times = [span && (BigInt(span.begin) + BigInt(span.end)) / 2n, selected.value?.time];
  const time = times.find((each) => each && isInView(view.value, each));
  return cursor.value ?? (time ? fractionAt(view.value, time) : 0.5);
}

export const hasItems = () => (laneById(state.value.lane)?.kind ?? 'group') !== 'group';

/** Where stepping in a lane starts. */
function currentTime() {
  const time = state.value.item?.begin ?? selected.value?.time;
  return time && (state.value.item || isInView(view.value, time)) ? BigInt(time) : view.value.beginNs;
}

/** The selection, grown to hold these too. @param {(Span | null)[]} spans */
function widened(...spans) {
  const times = [state.value.selection, ...spans].flatMap((span) =>
    span ? [BigInt(span.begin), BigInt(span.end)] : [],
  );
  times.sort((a, b) => Number(a - b));
  return spanBetween(times[0], times[times.length - 1]);
}

/** Moves to the current lane's previous or next item. @param {boolean} forward @param {boolean} [selects] what it passes over */
export function stepItem(forward, selects = false) {
  enqueue(async () => {
    const { lane, depth, item } = state.value;
    if (!lane) return;
    const point = await pointAt(lane, currentTime(), { row: depth, step: forward ? 'next' : 'previous' });
    if (!point) return toast(`This lane has nothing ${forward ? 'later' : 'earlier'}.`);
    chooseItem(lane, depth, point, 'step');
    if (selects) update({ selection: widened(item, point) }, 'step');
    revealTime(point.begin);
  });
}

/**
 * Moves to what a lane holds at the current time.
 * @param {string} lane @param {number} depth @param {boolean} [seeks] whether the next item will do if there is none
 * @param {bigint} [atNs] another time
 */
export function enterLane(lane, depth, seeks = false, atNs = undefined) {
  enqueue(async () => {
    const timeNs = atNs ?? currentTime();
    const here = await pointAt(lane, timeNs, { row: depth });
    const point = here ?? (seeks ? await pointAt(lane, timeNs, { row: depth, step: 'next' }) : null);
    if (point) chooseItem(lane, depth, point, 'step');
    else update({ lane, depth: 0, item: null }, 'step');
  });
}
