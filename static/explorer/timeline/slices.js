// The data that lanes are drawn from. Drawing uses what is at hand; what fits the viewport better is fetched behind it.
import { ApiError, getJson, isShared, refusal } from '../../lib/api.js';
import { loader } from '../../lib/loader.js';
import { matches, trace, tracePath } from '../model.js';
import { lanesError } from './catalogue.js';
import { timeAt } from './viewport.js';

/** @import { Slice } from './types.js' */
/** @import { Viewport } from './viewport.js' */

/**
 * @typedef {object} Entry
 * @property {Slice | null} slice the newest
 * @property {Slice | null} wide an older one that reaches further, to fill the sides while zooming out
 * @property {string} terms what it was asked for, but for the time
 * @property {bigint} beginNs
 * @property {bigint} endNs
 */

const MAX_COLUMNS = 3600;
const MAX_LANES = 200;
const KEPT_LANES = 400;
/** Of the viewport's width, fetched on each side. */
const MARGIN = 0.25;
/** Before asking for the rest of a partial reply: while the server works only when asked, and otherwise. */
const RETRY_MS = { driving: 20, waiting: 400 };

/** @param {Slice | null | undefined} slice */
const reachNs = (slice) => (slice ? slice.buckets * slice.bucketNs : 0);

const validFilter = () => (matches.value.known && !matches.value.error ? matches.value.filter : '');

export class Slices {
  /** The most recently fetched last. @type {Map<string, Entry>} */
  #entries = new Map();
  #load;
  #onChange;
  #retry = 0;

  /** @param {HTMLElement} element is marked busy while fetching @param {() => void} onChange */
  constructor(element, onChange) {
    this.#load = loader(element);
    this.#onChange = onChange;
  }

  /** @param {string} id */
  get = (id) => this.#entries.get(id);

  forget = () => this.#entries.clear();

  /**
   * Makes sure that these lanes arrive, at about a bucket for each column.
   * @param {string[]} ids @param {string[]} nearby come along, if anything is fetched
   * @param {Viewport} view @param {number} columns
   */
  want(ids, nearby, view, columns) {
    const bucketNs = 2 ** Math.max(0, Math.ceil(Math.log2((0.75 * view.spanNs) / Math.min(columns, MAX_COLUMNS))));
    const filter = validFilter();
    // While a trace is indexed, each reply is partial and is asked for again, which is often enough unless it is live.
    const terms = JSON.stringify([bucketNs, filter, trace.value?.live && trace.value.events, trace.value?.state]);
    const endNs = timeAt(view, 1);
    /** @param {string} id */
    const isLacking = (id) => {
      const entry = this.#entries.get(id);
      return entry?.terms !== terms || entry.beginNs > view.beginNs || entry.endNs < endNs;
    };
    if (!ids.some(isLacking)) return;
    // A request that is overtaken runs on: a slow answer is still better than none.
    this.#load(async () => {
      if (!ids.some(isLacking)) return;
      const lacking = [...new Set([...ids, ...nearby])].filter(isLacking).slice(0, MAX_LANES);
      await this.#fetch(lacking, view, bucketNs, filter, terms);
      this.#onChange();
    });
  }

  /** @param {string[]} ids @param {Viewport} view @param {number} bucketNs @param {string} filter @param {string} terms */
  async #fetch(ids, view, bucketNs, filter, terms) {
    const width = Math.ceil(((1 + 2 * MARGIN) * view.spanNs) / bucketNs);
    const beginNs = timeAt(view, -MARGIN);
    const endNs = beginNs + BigInt(width) * BigInt(bucketNs) - 1n;
    const query = { begin: String(beginNs), end: String(endNs), width, lanes: ids.join(), filter, arrows: 1 };
    const reply = await getJson(`${tracePath}/timeline`, query).catch(refusal);
    const failed = reply instanceof ApiError;
    lanesError.set(failed ? reply.message : null);
    for (const id of ids)
      this.#keep(id, { slice: failed ? null : sliceOf(reply, id), wide: null, terms, beginNs, endNs });
    if (!failed && !reply.complete) this.#askAgainSoon();
  }

  /** @param {string} id @param {Entry} entry */
  #keep(id, entry) {
    const old = this.#entries.get(id);
    const wider = [old?.wide, old?.slice].find((slice) => reachNs(slice) > 1.5 * reachNs(entry.slice));
    this.#entries.delete(id);
    this.#entries.set(id, { ...entry, wide: wider ?? null });
    if (this.#entries.size > KEPT_LANES) this.#entries.delete(this.#entries.keys().next().value ?? '');
  }

  #askAgainSoon() {
    if (this.#retry) return;
    const isDriving = trace.value?.state === 'ready' && !isShared.value;
    this.#retry = setTimeout(() => {
      this.#retry = 0;
      for (const entry of this.#entries.values()) entry.terms = '';
      this.#onChange();
    }, RETRY_MS[isDriving ? 'driving' : 'waiting']);
  }
}

/** @param {any} reply @param {string} id @returns {Slice} */
function sliceOf({ begin, bucket_ns, buckets, lanes, styles, gaps = [], arrows = [] }, id) {
  return {
    ...lanes.find((/** @type {Slice} */ lane) => lane.id === id),
    beginNs: BigInt(begin),
    bucketNs: Number(bucket_ns),
    buckets,
    styles,
    gaps,
    arrows: arrows.filter((/** @type {import('./types.js').Arrow} */ arrow) => arrow.to === id),
  };
}
