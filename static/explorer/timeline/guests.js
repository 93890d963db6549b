// Lanes that another pane brings along, such as the chain of a critical path. They are shown above all others.
import { Signal } from '../../lib/signal.js';
import { countBefore } from './tree.js';

/** @import { Lane, Slice } from './types.js' */

/**
 * @typedef {object} GuestSegment
 * @property {string} begin
 * @property {string} end
 * @property {string} label
 * @property {string} tone as in the timeline route's styles
 * @property {number | null} [rank] the event that a click selects
 * @property {[string, string][]} [details] lines of its tooltip
 */

/** Segments are in order of time. @typedef {{title: string, note?: string, segments: GuestSegment[]}} GuestLane */

/** Where a segment begins as one of another lane ends, a line joins them. */
export const guests = new Signal(/** @type {{title: string, lanes: GuestLane[]} | null} */ (null));

const GROUP = 'guest';

/** @param {string} id */
export const isGuest = (id) => id === GROUP || id.startsWith(`${GROUP}:`);

/** @param {number} index */
const idOf = (index) => `${GROUP}:${index}`;

/** @param {string} id */
const segmentsOf = (id) => guests.value?.lanes[Number(id.slice(GROUP.length + 1))]?.segments ?? [];

/** @returns {Lane[]} */
export function guestLanes() {
  if (!guests.value) return [];
  /** @type {Lane[]} */
  const lanes = guests.value.lanes.map(({ title, note }, index) => ({
    id: idOf(index),
    parent: GROUP,
    kind: 'states',
    title,
    note,
  }));
  return [{ id: GROUP, parent: null, kind: 'group', title: guests.value.title, staying: true }, ...lanes];
}

/**
 * Segments as the server would send them, in buckets of a nanosecond.
 * @param {string} id @param {Map<string, string>} endings the lane in which a segment ends, by time @returns {Slice}
 */
function toSlice(id, endings) {
  const segments = segmentsOf(id);
  const beginNs = BigInt(segments[0]?.begin ?? 0);
  const runs = [];
  const arrows = [];
  let buckets = 0;
  for (const [index, { begin, end }] of segments.entries()) {
    const [x, endX] = [Number(BigInt(begin) - beginNs), Number(BigInt(end) - beginNs)];
    runs.push(x - buckets, 0, 0, endX - x, index + 1, 0);
    buckets = endX;
    const from = endings.get(begin) ?? id;
    if (from !== id) arrows.push({ from, to: id, x });
  }
  return {
    id,
    kind: 'states',
    beginNs,
    bucketNs: 1,
    buckets,
    runs,
    styles: [segments[0], ...segments],
    gaps: [],
    arrows,
  };
}

/** @type {Map<string, Slice>} */
export const guestSlices = new Map();

guests.watch((now) => {
  const ids = now?.lanes.map((_, index) => idOf(index)) ?? [];
  const endings = new Map(ids.flatMap((id) => segmentsOf(id).map(({ end }) => [end, id])));
  guestSlices.clear();
  for (const id of ids) guestSlices.set(id, toSlice(id, endings));
});

/** As the server's point route. @param {string} id @param {bigint} timeNs @param {number} slackNs @param {string | null} step */
export function guestPoint(id, timeNs, slackNs, step) {
  const segments = segmentsOf(id);
  const next = countBefore(segments, ({ begin }) => BigInt(begin) > timeNs);
  const within = next > 0 && BigInt(segments[next - 1].end) > timeNs;
  if (step) return segments[step === 'next' ? next : next - (within ? 2 : 1)] ?? null;
  /** @param {GuestSegment} segment */
  const isNear = ({ begin, end }) => BigInt(begin) - timeNs <= slackNs && timeNs - BigInt(end) <= slackNs;
  return segments.slice(Math.max(0, next - 1), next + 1).find(isNear) ?? null;
}
