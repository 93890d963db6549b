// What a tour's file holds, and how a stop and the page's state turn into each other.
import { DEFAULT_STATE, queryFromState, stateFromQuery } from '../url.js';

/** @import { State } from '../url.js' */

/**
 * @typedef {object} Stop
 * @property {string | null} [title]
 * @property {string | null} [note]
 * @property {string | null} [question]
 * @property {Record<string, string | number | null>} state the parameters of a link
 */

/**
 * @typedef {object} Tour
 * @property {string} format
 * @property {number} version
 * @property {string | null} [title]
 * @property {string | null} [description]
 * @property {string | null} [trace]
 * @property {boolean | null} [ordered]
 * @property {Stop[]} stops
 */

export const NO_TOUR = { tour: null, stop: 1, asking: false };

/** How the page is being shown, as against what it shows. No stop holds these. @param {State} state */
const mannerOf = ({ presenting, pace, tour, stop, asking }) => ({ presenting, pace, tour, stop, asking });

/** @param {State} state @returns {Stop['state']} */
export function savedState(state) {
  const query = new URLSearchParams(queryFromState({ ...state, ...mannerOf(DEFAULT_STATE) }));
  return { ...Object.fromEntries(query), ...(state.event !== null && { e: state.event }), v: Number(query.get('v')) };
}

/** @param {Stop | undefined} stop */
export function stateOf(stop) {
  const given = Object.entries(stop?.state ?? {}).filter(([, value]) => value !== null);
  return stateFromQuery(String(new URLSearchParams(given.map(([name, value]) => [name, String(value)]))));
}

/** Whether both show the same event in the same way. @param {State} a @param {State} b */
export const isSamePicture = (a, b) =>
  a.event === b.event && a.view === b.view && a.report === b.report && a.maximised === b.maximised;

/**
 * A question is asked over the picture of the stop before, unless there is none or that is the answer.
 * @param {Stop[]} stops @param {number} number
 */
export const hasPictureToAskOver = (stops, number) =>
  number > 1 && !isSamePicture(stateOf(stops[number - 2]), stateOf(stops[number - 1]));

/** @typedef {{stop: number, asking: boolean}} Place */

/**
 * Where a step leads: each question comes before its stop. Null past an end.
 * @param {Stop[]} stops @param {Place} from @param {1 | -1} direction @returns {Place | null}
 */
export function placeAfter(stops, { stop, asking }, direction) {
  if (direction > 0) return asking ? { stop, asking: false } : stop < stops.length ? arrivingAt(stops, stop + 1) : null;
  if (!asking && stops[stop - 1]?.question) return { stop, asking: true };
  return stop > 1 ? { stop: Math.min(stop - 1, stops.length), asking: false } : null;
}

/** @param {Stop[]} stops @param {number} number @returns {Place} */
export const arrivingAt = (stops, number) => ({ stop: number, asking: Boolean(stops[number - 1]?.question) });

/**
 * Nothing of a stop enters the state while its question is open.
 * @param {Stop[]} stops @param {Place} place @param {State} now @returns {State}
 */
export const stateAt = (stops, place, now) => ({
  ...stateOf(stops[place.stop - (place.asking ? 2 : 1)]),
  ...mannerOf(now),
  ...place,
});

/** What a list calls a stop, without giving an answer away. @param {Stop} stop */
export const labelOf = (stop) => stop.question || stop.title || `Event #${stop.state.e ?? 0}`;
