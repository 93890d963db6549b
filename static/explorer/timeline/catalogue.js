// Which lanes the trace has, and what lies at a point in one.
import { ApiError, getJson, refusal, sleep } from '../../lib/api.js';
import { loader } from '../../lib/loader.js';
import { Signal, react } from '../../lib/signal.js';
import { trace, tracePath } from '../model.js';
import { guestLanes, guestPoint, guests, isGuest } from './guests.js';

/** @import { Catalogue, Field, Lane, Point } from './types.js' */

const POLL_MS = 1000;
/** Thousands of lanes take long to send and to lay out. */
const POLL_MS_PER_LANE = 0.5;

export const catalogue = new Signal(/** @type {Catalogue | null} */ (null));
/** Why the server gave no lanes. */
export const lanesError = new Signal(/** @type {string | null} */ (null));
/** The guests and the trace's own, in order. */
export const lanes = new Signal(/** @type {Map<string, Lane>} */ (new Map()));

/** @param {Field} field @returns {Lane} */
const fieldLane = ({ id, event, field }) => ({ id, parent: null, kind: 'counter', title: field, note: event });

/** A listed lane, or the plot of a field. @param {string | null} id */
export function laneById(id) {
  const listed = lanes.value.get(id ?? '');
  if (listed || !id) return listed;
  const field = catalogue.value?.fields.find((each) => each.id === id);
  return field && fieldLane(field);
}

/**
 * @param {string} lane @param {bigint} timeNs
 * @param {{row?: number, slackNs?: number, step?: string | null}} options @param {AbortSignal} [signal]
 * @returns {Promise<Point | null>}
 */
export async function pointAt(lane, timeNs, { row = 0, slackNs = 0, step = null }, signal) {
  if (isGuest(lane)) return guestPoint(lane, timeNs, slackNs, step);
  const query = { lane, time: String(timeNs), row, slack: Math.ceil(slackNs), step };
  return (await getJson(`${tracePath}/timeline/point`, query, signal).catch(refusal)).point ?? null;
}

function gatherLanes() {
  lanes.set(new Map([...guestLanes(), ...(catalogue.value?.lanes ?? [])].map((lane) => [lane.id, lane])));
}

catalogue.watch(gatherLanes);
guests.watch(gatherLanes);

/** @param {HTMLElement} pane is marked busy until the first answer */
export function followCatalogue(pane) {
  const load = loader(pane);
  let polling = false;
  async function ask() {
    const answer = await getJson(`${tracePath}/lanes`).catch(refusal);
    lanesError.set(answer instanceof ApiError ? answer.message : null);
    if (answer instanceof ApiError) return;
    catalogue.set(answer);
    polling = !answer.complete;
    if (polling) sleep(POLL_MS + POLL_MS_PER_LANE * answer.lanes.length).then(() => load(ask));
  }
  const progress = () => trace.value?.state !== 'failed' && trace.value?.events;
  react([trace], progress, (events) => events && !polling && load(ask));
}
