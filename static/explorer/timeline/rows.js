// The rows of the timeline, and which of them are in sight. Pinned rows stay put while there is room for the others.
import { byId } from '../../lib/dom.js';
import { Signal, react } from '../../lib/signal.js';
import { amend, state } from '../store.js';
import { laneById, lanes } from './catalogue.js';
import { guests } from './guests.js';
import { palette } from './palette.js';
import { ancestors, indexAt, isFolded, pinnedRow, stack, treeRows } from './tree.js';

/** @import { Row } from './tree.js' */
/** A row, and its distance from the top of the canvas. @typedef {{row: Row, yPx: number}} Placed */

const MOST_FIXED = 0.65;
const RECORD_MS = 250;

const scroller = byId('lanes');

/** `edgePx` is where the scrolling rows begin. */
export const rows = new Signal({ fixed: /** @type {Row[]} */ ([]), scrolling: /** @type {Row[]} */ ([]), edgePx: 0 });

let windowPx = 0;
/** Read once for each scroll, since asking the element in mid-frame would make the browser lay the page out. */
let scrollPx = 0;
/** The state's top lane, when the scroll position last agreed with it. @type {string | null} */
let recordedTop = null;
/** The state's current lane, when it was last brought into sight. @type {string | null} */
let revealedLane = null;
let recordTimer = 0;

/** @param {number} topPx */
export function scrollTo(topPx) {
  scroller.scrollTop = topPx;
  scrollPx = scroller.scrollTop;
  rows.set(rows.value);
}

/** @param {number} downPx */
export const scrollBy = (downPx) => scrollTo(scrollPx + downPx);

export const roomPx = () => windowPx - rows.value.edgePx;

/** The rows in sight, and those within so many pixels of it. @returns {Placed[]} */
export function placedRows(beyondPx = 0) {
  const { fixed, scrolling, edgePx } = rows.value;
  const near = scrolling.slice(
    indexAt(scrolling, scrollPx - beyondPx),
    indexAt(scrolling, scrollPx + roomPx() + beyondPx) + 1,
  );
  return [
    ...fixed.map((row) => ({ row, yPx: palette.value.axisPx + row.topPx })),
    ...near.map((row) => ({ row, yPx: edgePx + row.topPx - scrollPx })),
  ];
}

/** @param {number} yPx */
export const placedAt = (yPx) =>
  placedRows().find((placed) => yPx >= placed.yPx && yPx < placed.yPx + placed.row.heightPx);

/** @type {Map<string, Row>} */
let rowsByKey = new Map();

/** Whether a lane that is out of sight lies above (-1) or below (1); 0 if it has no row. @param {string} id */
export const sideOf = (id) => Math.sign((rowsByKey.get(id)?.topPx ?? scrollPx) - scrollPx);

/** Scrolls no further than it takes, or to the middle from afar. @param {Row} row */
export function revealRow(row) {
  if (rows.value.fixed.includes(row)) return;
  const nearestPx = Math.min(row.topPx, Math.max(scrollPx, row.topPx + row.heightPx - roomPx()));
  scrollTo(
    Math.abs(nearestPx - scrollPx) < roomPx() / 2 ? nearestPx : row.topPx - Math.max(0, roomPx() - row.heightPx) / 2,
  );
}

/** Scrolls to a lane if it has a row and none of its rows is in sight. @param {string} id */
export function revealLane(id) {
  const row = rowsByKey.get(`pinned/${id}`) ?? rowsByKey.get(id);
  if (row && placedRows().filter((placed) => placed.row.lane.id === id).length < 2) revealRow(row);
}

/** Undoes the folds and the search that hide a lane. @param {string} id */
function uncover(id) {
  const { folds, pins } = state.value;
  if (rowsByKey.has(id) || pins.includes(id)) return;
  const closed = ancestors(lanes.value, id).filter((lane) => isFolded(lane, folds));
  const opened = closed.filter((lane) => lane.folded).map((lane) => lane.id);
  amend({ folds: [...folds.filter((fold) => !closed.some((lane) => lane.id === fold)), ...opened], laneSearch: '' });
}

/** Scrolls to where the state says, once that lane is known. */
function followState() {
  if (!windowPx) return;
  const { topLane, lane } = state.value;
  const top = rowsByKey.get(topLane ?? '');
  if (topLane !== recordedTop && (top || !topLane)) {
    recordedTop = topLane;
    if (top) revealedLane = lane;
    scrollTo(top?.topPx ?? 0);
  }
  if (lane === revealedLane || (lane && !laneById(lane))) return;
  revealedLane = lane;
  if (!lane) return;
  uncover(lane);
  revealLane(lane);
}

function recordScroll() {
  const { scrolling } = rows.value;
  if (!windowPx || scrolling.length === 0) return;
  recordedTop =
    scrollPx > 0 ? (scrolling[indexAt(scrolling, scrollPx + palette.value.lanePx / 2)]?.lane.id ?? null) : null;
  if (recordedTop !== state.value.topLane) amend({ topLane: recordedTop });
}

/** The row at the top stays there, whatever comes and goes above it. */
function layOut() {
  const { lanePx, axisPx } = palette.value;
  const { pins, folds, laneSearch } = state.value;
  const anchor = rows.value.scrolling[indexAt(rows.value.scrolling, scrollPx)];
  const pinned = pins.flatMap((id) => laneById(id) ?? []).map(pinnedRow);
  const fixed = stack(pinned, lanePx) <= MOST_FIXED * (windowPx - axisPx) ? pinned : [];
  const scrolling = [...pinned.slice(fixed.length), ...treeRows(lanes.value, folds, laneSearch)];
  const edgePx = axisPx + stack(fixed, lanePx);
  rowsByKey = new Map([...fixed, ...scrolling].map((row) => [row.key, row]));
  byId('lanes-spacer').style.height = `${Math.max(0, edgePx + stack(scrolling, lanePx) - windowPx)}px`;
  rows.value = { fixed, scrolling, edgePx };
  const moved = scrollPx > 0 && rowsByKey.get(anchor?.key);
  scrollTo(moved ? scrollPx + moved.topPx - anchor.topPx : 0);
  followState();
}

export function mountRows() {
  new ResizeObserver(() => {
    windowPx = scroller.clientHeight;
    if (windowPx) layOut();
  }).observe(scroller);
  scroller.onscroll = () => {
    if (!windowPx) return;
    scrollPx = scroller.scrollTop;
    rows.set(rows.value);
    clearTimeout(recordTimer);
    recordTimer = setTimeout(recordScroll, RECORD_MS);
  };
  lanes.watch(layOut);
  palette.watch(layOut);
  react([state], () => [state.value.pins, state.value.folds, state.value.laneSearch], layOut);
  react([state], () => [state.value.topLane, state.value.lane], followState);
  guests.watch((now) => now && scrollTo(0));
}
