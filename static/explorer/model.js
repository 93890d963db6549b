// What the state refers to, fetched from the server. Panes watch these signals and the state, never each other.
import { ApiError, getJson, isOwner, isShared, online, refusal, serverUrl, sleep } from '../lib/api.js';
import { loader } from '../lib/loader.js';
import { Signal, react } from '../lib/signal.js';
import { takeJson } from './ahead.js';
import { Matches, growth } from './matches.js';
import { state } from './store.js';

/** @import { FullEvent, Trace, View } from '../lib/types.js' */

const POLL_MS = { live: 100, indexing: 300, views: 400 };
/** There may be hundreds of guests. */
const GUEST_POLL_MS = { live: 700, indexing: 1500, views: 10_000 };

/** @param {keyof POLL_MS} subject */
const pause = (subject) => sleep((isShared.value && !isOwner.value ? GUEST_POLL_MS : POLL_MS)[subject]);

const traceId = location.pathname.split('/').filter(Boolean).at(-1);
export const tracePath = `api/traces/${traceId}`;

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

/** Whether the page keeps to the newest events of a live trace. Set it to false when the user goes elsewhere. */
export const tail = new Signal(false);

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

/** @param {Trace} now */
function takeTrace(now) {
  const before = trace.value;
  if (JSON.stringify(now) === JSON.stringify(before)) return;
  if (now.live && !before && state.value.event === null) tail.set(true);
  trace.set(now);
  if (now.events !== before?.events || now.state !== before.state) growth.set(growth.value + 1);
}

let isFollowingTrace = false;

async function followTrace() {
  if (isFollowingTrace) return;
  isFollowingTrace = true;
  for (;;) {
    const answer = await getJson(tracePath).catch(refusal);
    if (answer instanceof ApiError || traceError.value) traceError.set(answer instanceof ApiError ? answer : null);
    if (answer instanceof ApiError) break;
    // A provisional ID gives way to the lasting one.
    if (answer.id !== decodeURIComponent(traceId ?? ''))
      return location.replace(serverUrl(`t/${answer.id}`) + location.search);
    takeTrace(answer);
    if (answer.state !== 'indexing') break;
    await pause(answer.live ? 'live' : 'indexing');
  }
  isFollowingTrace = false;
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
    await pause('views');
    if (!document.hidden) await listViews();
  }
}

/** @param {number | null} rank @param {AbortSignal} signal */
async function fetchSelection(rank, signal) {
  const answer = rank === null ? null : await takeJson([eventPath(rank)], signal).catch(refusal);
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
