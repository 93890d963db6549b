// What the state refers to, fetched from the server. Panes watch these signals and the state, never each other.
import { ApiError, getJson, online, refusal, sleep } from '../lib/api.js';
import { loader } from '../lib/loader.js';
import { Signal, react } from '../lib/signal.js';
import { Matches } from './matches.js';
import { state } from './store.js';

/** @import { FullEvent, Trace, View } from '../lib/types.js' */

const TRACE_POLL_MS = 300;
const VIEW_POLL_MS = 400;

export const tracePath = `api/traces/${location.pathname.split('/').filter(Boolean).at(-1)}`;

/** @param {number} rank */
export const eventPath = (rank) => `${tracePath}/events/${rank}`;

export const trace = new Signal(/** @type {Trace | null} */ (null));
/** Why the trace cannot be shown at all. */
export const traceError = new Signal(/** @type {ApiError | null} */ (null));
export const views = new Signal(/** @type {View[]} */ ([]));
/** The selected event, which lags behind the state while it is fetched. */
export const selected = new Signal(/** @type {FullEvent | null} */ (null));
/** Why there is no selected event, although the state names one. */
export const selectionError = new Signal(/** @type {ApiError | null} */ (null));

/** @param {string} filter @returns {Matches} */
const tableMatches = (filter) => new Matches(tracePath, filter, () => matches.set(matches.value));

/** The table's events. It is set again whenever their count changes. */
export const matches = new Signal(tableMatches(state.value.filter));

function followFilter() {
  state.watch(({ filter }) => {
    if (filter === matches.value.filter) return;
    matches.value.close();
    matches.set(tableMatches(filter));
  });
}

async function followTrace() {
  do {
    const answer = await getJson(tracePath).catch(refusal);
    traceError.set(answer instanceof ApiError ? answer : null);
    if (answer instanceof ApiError) return;
    trace.set(answer);
    await sleep(TRACE_POLL_MS);
  } while (trace.value?.state === 'indexing');
}

async function listViews() {
  const answer = await getJson(`${tracePath}/views`).catch(refusal);
  if (!(answer instanceof ApiError) && JSON.stringify(answer.views) !== JSON.stringify(views.value)) {
    views.set(answer.views);
  }
}

export const viewsListed = listViews();

/** Polling notices a saved view file, and a lost server too. */
async function followViews() {
  await viewsListed;
  for (;;) {
    await sleep(VIEW_POLL_MS);
    if (!document.hidden) await listViews();
  }
}

/** @param {number | null} rank @param {AbortSignal} signal */
async function fetchSelection(rank, signal) {
  const answer = rank === null ? null : await getJson(eventPath(rank), {}, signal).catch(refusal);
  const failed = answer instanceof ApiError;
  selectionError.set(failed ? answer : null);
  selected.set(failed ? null : answer);
}

/** @param {HTMLElement} pane is marked busy meanwhile */
function followSelection(pane) {
  const load = loader(pane);
  function wanted() {
    const rank = state.value.event;
    const indexed = rank !== null && rank < (trace.value?.events ?? 0);
    const revisions = views.value.map((view) => [view.id, view.revision]);
    return { rank, indexed, phase: trace.value?.state, revisions };
  }
  react([state, trace, views], wanted, ({ rank, phase }) => phase && load((signal) => fetchSelection(rank, signal)));
}

/** @param {HTMLElement} pane is marked busy while the selected event is fetched */
export function startModel(pane) {
  followFilter();
  followSelection(pane);
  followViews();
  followTrace();
  online.watch((isOnline) => isOnline && followTrace());
}
