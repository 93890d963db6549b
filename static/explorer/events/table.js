// The event table. Only the rows in sight exist.
import { ApiError, refusal, sleep } from '../../lib/api.js';
import { byId, failure, make, message, placeChildren, show } from '../../lib/dom.js';
import { formatCount, formatPercent, formatTime, plural } from '../../lib/format.js';
import { loader } from '../../lib/loader.js';
import { react } from '../../lib/signal.js';
import { applyFilter, step } from '../actions.js';
import { addShortcut } from '../keys.js';
import { matches, tail, trace } from '../model.js';
import { selecting, state, update } from '../store.js';
import { makeBlankRow, makeRow } from './row.js';
import { Scroller } from './scroll.js';

/** @import { Matches } from '../matches.js' */

const PREFETCH_ROWS = 60;
const MARGIN_ROWS = 2;
const RARE_SHARE = 0.04;
const RETRY_MS = 300;

const table = byId('table');
const body = byId('table-rows');
const scroller = new Scroller(table, byId('table-spacer'), onScroll);
const loadRows = loader(body);
const loadPosition = loader(table);

/** The matches on screen: the old ones stay until the rows of a new filter have arrived. @type {Matches | null} */
let shown = null;
/** The elements on screen, by what they show. @type {Map<string, HTMLElement>} */
let elements = new Map();
/** The offset before which the selected event would be, if the filter hides it. @type {number | null} */
let hiddenAt = null;
let rowPx = 22;
let windowPx = 0;

const rowsInSight = () => Math.ceil(windowPx / rowPx) + 1;

/** @param {Matches} source @param {number} offset */
function rowElement(source, offset) {
  const row = source.peek(offset);
  const above = source.peek(offset - 1);
  const key = [offset, row?.rank, above?.rank, trace.value?.begin, trace.value?.losses.length].join();
  const element = elements.get(key) ?? (row ? makeRow(row, above, trace.value) : makeBlankRow());
  element.ariaRowIndex = String(offset + 2);
  element.ariaSelected = String(row?.rank === state.value.event);
  element.classList.toggle('after-selection', offset === hiddenAt);
  return /** @type {const} */ ([key, element]);
}

/**
 * The offsets that must be at hand to show the rows from `first` on, and a little more.
 * @param {Matches} source
 * @param {number} first
 * @param {number} extra
 */
function missingAround(source, first, extra) {
  const offsets = [first - 1 - extra, first, first + rowsInSight(), first + rowsInSight() + extra];
  return offsets
    .map((offset) => Math.max(0, Math.min(offset, source.total - 1)))
    .filter((offset) => source.total && !source.peek(offset));
}

/** @param {Matches} source @param {number[]} offsets */
async function fetchRows(source, offsets) {
  const rows = await Promise.all(offsets.map((offset) => source.row(offset).catch(refusal)));
  if (rows.some((row) => !row || row instanceof ApiError)) await sleep(RETRY_MS);
}

function draw() {
  const source = shown;
  if (!source || !windowPx) return;
  scroller.setRange(source.total * rowPx - windowPx);
  const first = Math.floor(scroller.topPx / rowPx);
  const length = Math.min(rowsInSight(), source.total - first);
  elements = new Map(Array.from({ length }, (_, index) => rowElement(source, first + index)));
  placeChildren(body, [...elements.values()]);
  body.style.transform = `translateY(${Math.round(first * rowPx - scroller.topPx)}px)`;
  table.ariaRowCount = String(source.complete ? source.total + 1 : -1);
  const active = body.querySelector('[aria-selected="true"]');
  if (active) table.setAttribute('aria-activedescendant', active.id);
  else table.removeAttribute('aria-activedescendant');

  const missing = missingAround(source, first, PREFETCH_ROWS);
  if (missing.length && source === matches.value) loadRows(() => fetchRows(source, missing).then(draw));
}

/** Scrolling up leaves a live trace's newest events, and scrolling to the end goes back to them. @param {number} movedPx */
function onScroll(movedPx) {
  if (movedPx < 0 && !scroller.isAtEnd && tail.value) tail.set(false);
  else if (movedPx > 0 && scroller.isAtEnd && trace.value?.live && !tail.value) tail.set(true);
  // This may be in the midst of drawing.
  queueMicrotask(draw);
}

/**
 * Where to scroll so that a row is in sight: just enough if it is near, to the middle if not.
 * @param {number} offset
 * @param {boolean} near
 */
function topPxFor(offset, near) {
  const marginPx = Math.min(MARGIN_ROWS * rowPx, (windowPx - rowPx) / 2);
  const lowestPx = (offset + 1) * rowPx + marginPx - windowPx;
  const nearestPx = Math.max(lowestPx, Math.min(scroller.topPx, offset * rowPx - marginPx));
  if (near && Math.abs(nearestPx - scroller.topPx) <= windowPx) return nearestPx;
  return (offset - Math.floor(windowPx / rowPx / 2)) * rowPx;
}

/** The row that was clicked is in sight already, and must not move from under the pointer. @type {number | null} */
let clickedRank = null;

async function revealSelection() {
  const source = matches.value;
  await source.answered;
  const rank = state.value.event;
  const atTail = tail.value;
  const unplaced = { offset: atTail ? source.total : 0, exact: true };
  const place = atTail || rank === null || source.error ? unplaced : await source.locate(rank).catch(refusal);
  if (place instanceof ApiError || source.error) return draw();
  const stay = rank !== null && rank === clickedRank && source === shown;
  const topPx = stay
    ? scroller.topPx
    : Math.min(topPxFor(place.offset, source === shown), source.total * rowPx - windowPx);
  const missing = missingAround(source, Math.floor(topPx / rowPx), 0);
  if (missing.length) await fetchRows(source, missing);
  if (source !== matches.value || (atTail && !tail.value)) return;
  shown = source;
  clickedRank = null;
  hiddenAt = place.exact ? null : place.offset;
  scroller.setRange(source.total * rowPx - windowPx);
  scroller.scrollTo(topPx);
  draw();
}

function measure() {
  const wasHidden = windowPx === 0;
  rowPx = parseFloat(getComputedStyle(table).getPropertyValue('--row-height'));
  windowPx = Math.max(0, table.clientHeight - body.offsetTop);
  draw();
  if (wasHidden || tail.value) loadPosition(revealSelection);
}

/** The length that all but the rarest names keep to. @param {import('../../lib/types.js').Trace} now */
function usualNameLength({ classes, events }) {
  let longer = 0;
  const longestFirst = [...classes].sort((a, b) => b.name.length - a.name.length);
  return Math.max(8, longestFirst.find(({ count }) => (longer += count) > RARE_SHARE * events)?.name.length ?? 0);
}

/** Columns are as wide as the trace needs, so that they hold still while scrolling. */
function sizeColumns() {
  const now = trace.value;
  if (!now) return;
  table.style.setProperty('--rank-characters', String(Math.max(3, String(now.events).length)));
  table.style.setProperty('--time-characters', String(formatTime(now.end ?? '0', now).length));
  table.style.setProperty('--name-characters', String(usualNameLength(now)));
}

function explainEmptiness() {
  const { known, total, complete, error, filter } = matches.value;
  const clear = filter && make('button', { className: 'button', onclick: () => applyFilter('') }, 'Clear the filter');
  if (error?.body.position !== undefined) return !shown && message('filter', 'The filter has an error', clear);
  if (error) return failure('The events cannot be listed', error.message, clear);
  if (!known || total > 0) return null;
  const awaited = trace.value?.live ? 'Waiting for events…' : 'Reading the trace…';
  if (!complete) return message('info', filter ? 'No match so far' : awaited);
  return filter
    ? message('filter', 'No event matches this filter', clear)
    : message('info', 'This trace holds no events');
}

function showCount() {
  const { known, total, complete, progress, error, filter, note } = matches.value;
  const events = trace.value?.events ?? 0;
  table.classList.toggle('stale', Boolean(error));
  show(byId('table-message'), explainEmptiness());
  show(byId('filter-note'), note);
  if (!known) return;
  const count = `${formatCount(total)}${complete ? '' : '+'}`;
  const searched = progress < 1 ? ` (${formatPercent(progress)} searched)` : '';
  const text = `${count} of ${plural(Math.max(events, total), 'event')}${searched}`;
  byId('match-count').textContent = error || !filter ? '' : text;
}

/** @param {MouseEvent} event */
function selectClicked({ target }) {
  const rank = /** @type {HTMLElement | null} */ (/** @type {Element} */ (target).closest('[data-rank]'))?.dataset.rank;
  if (rank === undefined || Number(rank) === state.value.event) return;
  clickedRank = Number(rank);
  update(selecting(clickedRank));
}

function addShortcuts() {
  /** @param {number} index */
  const sign = (index) => (index ? 1 : -1);
  const pageRows = () => Math.max(1, rowsInSight() - 3);
  addShortcut('Events', ['ArrowUp', 'ArrowDown'], 'Previous or next event', (index) => step(sign(index)));
  addShortcut('Events', [',', '.'], 'The same, also from the source', (index) => step(sign(index)));
  addShortcut('Events', ['PageUp', 'PageDown'], 'A screenful up or down', (index) => step(sign(index) * pageRows()));
  addShortcut('Events', ['Home', 'End'], 'First or last event', (index) =>
    index && trace.value?.live ? tail.set(true) : step(sign(index) * Infinity),
  );
}

export function mountTable() {
  body.onclick = selectClicked;
  table.addEventListener('wheel', ({ deltaY }) => deltaY < 0 && tail.value && tail.set(false), { passive: true });
  addShortcuts();
  new ResizeObserver(measure).observe(table);
  trace.watch(sizeColumns);
  trace.watch(draw);
  matches.watch(draw);
  function target() {
    const { filter, total } = matches.value;
    const rank = state.value.event;
    return {
      filter,
      rank,
      any: total > 0,
      reached: rank !== null && rank < (filter ? (trace.value?.events ?? 0) : total),
    };
  }
  react([state, matches, trace], target, () => loadPosition(revealSelection));
  const end = () => tail.value && [matches.value.filter, matches.value.total];
  react([tail, matches], end, (isFollowed) => isFollowed && loadPosition(revealSelection));
  const count = () => {
    const { known, total, complete, progress, error, filter } = matches.value;
    return [known, total, complete, progress, error?.message, filter, trace.value?.events];
  };
  react([matches, trace], count, showCount);
}
