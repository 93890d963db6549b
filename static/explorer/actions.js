// Moves of the selection that need the server. They run in the order in which the user asked for them.
import { ApiError, ignoreAbort } from '../lib/api.js';
import { byId, toast } from '../lib/dom.js';
import { Signal } from '../lib/signal.js';
import { narrowed } from './events/expression.js';
import { matches, tail } from './model.js';
import { openingTimeline } from './panes.js';
import { amend, selecting, state, update } from './store.js';

/** A move by so many of some events, and the rank that it reached. @typedef {{among: import('./matches.js').Matches, steps: number, rank: number}} Step */

const MAX_WAITING = 32;

export const lastStep = new Signal(/** @type {Step | null} */ (null));

let queue = Promise.resolve();
let waiting = 0;

/** @param {() => Promise<void>} move */
export function enqueue(move) {
  if (waiting >= MAX_WAITING) return;
  waiting++;
  queue = queue
    .then(move)
    .catch((error) =>
      error instanceof ApiError ? void (matches.value.error || toast(error.message)) : ignoreAbort(error),
    )
    .catch(reportError)
    .finally(() => waiting--);
}

/** Moves among the table's rows; an infinite number of steps reaches an end. @param {number} steps */
export function step(steps) {
  enqueue(async () => {
    const from = state.value.event;
    const among = matches.value;
    const rank = from === null ? null : await among.neighbour(from, steps);
    if (rank === null || from !== state.value.event) return;
    lastStep.set({ among, steps, rank });
    update(selecting(rank), Number.isFinite(steps) ? 'step' : undefined);
  });
}

/**
 * Sets the filter, and moves the selection to the nearest match if it hides the selected event.
 * @param {string} filter
 */
export function applyFilter(filter) {
  if (matches.value.error) amend({ filter });
  else update({ filter });
  if (tail.value) return;
  enqueue(async () => {
    const from = state.value.event;
    const rank = from === null ? null : await matches.value.nearest({ from });
    if (rank !== null && from === state.value.event) amend(selecting(rank));
  });
}

/** Makes the filter demand this too. @param {string} condition */
export function narrowTo(condition) {
  applyFilter(narrowed(matches.value.error ? '' : state.value.filter, condition));
  byId('table').focus();
}

/** Selects the first match at or after a time. @param {string} at @param {{amends?: boolean}} [options] gives Back no stop */
export function selectAt(at, { amends = false } = {}) {
  enqueue(async () => {
    const rank = await matches.value.nearest({ at });
    if (rank !== null) (amends ? amend : update)(selecting(rank));
  });
}

/** A span with room on both sides. @param {import('./url.js').Span} span */
export function around({ begin, end }) {
  const roomNs = (BigInt(end) - BigInt(begin)) / 8n + 500n;
  return { begin: String(BigInt(begin) - roomNs), end: String(BigInt(end) + roomNs) };
}

/**
 * Zooms the timeline to a span and outlines it in a lane, without touching the selection that reports are about.
 * @param {import('./url.js').Span} span @param {{lane?: string | null, rank?: number | null}} [where]
 */
export function showSpan({ begin, end }, { lane = null, rank = null } = {}) {
  const item = { begin, end };
  update({ ...openingTimeline(), ...(rank !== null && selecting(rank)), range: around(item), item, lane, depth: 0 });
}
