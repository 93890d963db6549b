// The one state object, kept in step with the address bar and the history.
import { Signal } from '../lib/signal.js';
import { queryFromState, stateFromQuery } from './url.js';

/** @typedef {import('./url.js').State} State */

// Browsers ignore or refuse a page that writes its history more than 100 times in 10 seconds.
const BURST = { writes: 40, withinMs: 10_000, thenEveryMs: 250 };

export const state = new Signal(stateFromQuery(location.search));

/** @type {string | undefined} */
let lastGesture;
/** @type {number[]} */
let writeTimesMs = [];
let timer = 0;

function replaceUrl() {
  clearTimeout(timer);
  timer = 0;
  writeTimesMs.push(performance.now());
  history.replaceState(null, '', queryFromState(state.value));
}

function replaceUrlSoon() {
  writeTimesMs = writeTimesMs.filter((timeMs) => timeMs > performance.now() - BURST.withinMs);
  if (writeTimesMs.length < BURST.writes) replaceUrl();
  else timer ||= setTimeout(replaceUrl, BURST.thenEveryMs);
}

/** Changes the state without giving Back a stop. @param {Partial<State>} change */
export function amend(change) {
  state.set({ ...state.value, ...change });
  replaceUrlSoon();
}

/**
 * Changes the state so that Back undoes it. A run of changes by one gesture, such as stepping, is undone as one.
 * @param {Partial<State>} change @param {string} [gesture]
 */
export function update(change, gesture) {
  const next = { ...state.value, ...change };
  if (queryFromState(next) === queryFromState(state.value)) return;
  if (gesture && gesture === lastGesture) return amend(change);
  if (timer) replaceUrl();
  lastGesture = gesture;
  history.pushState(null, '', queryFromState(next));
  state.set(next);
}

/** The change that selects an event. @param {number} rank @returns {Partial<State>} */
export const selecting = (rank) =>
  rank === state.value.event ? {} : { event: rank, candidate: null, userCandidate: null };

export const currentLink = () => new URL(queryFromState(state.value), location.href).href;

addEventListener('popstate', () => {
  clearTimeout(timer);
  timer = 0;
  lastGesture = undefined;
  state.set(stateFromQuery(location.search));
});
