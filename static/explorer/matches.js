import { ApiError, getJson, ignoreAbort, refusal } from '../lib/api.js';
import { clamp } from '../lib/clamp.js';
import { pollRound } from '../lib/poll.js';
import { Signal } from '../lib/signal.js';

/** @typedef {import('../lib/types.js').Row} Row */
/** @typedef {import('../lib/types.js').EventPage} EventPage */

const PAGE_ROWS = 200;
const KEPT_PAGES = 16;

/** Counts the times that the trace has grown or changed its state. */
export const growth = new Signal(0);

/** @type {(() => void)[]} */
const awaitingGrowth = [];
growth.watch(() => awaitingGrowth.splice(0).forEach((resume) => resume()));

/**
 * The events that match one filter, fetched by the page. An offset is a place among the matches; a rank is
 * a place in the trace. Methods reject with an ApiError, or with an AbortError after close().
 */
export class Matches {
  total = 0;
  /** Whether the server has answered at all, and whether the total is final. */
  known = false;
  complete = false;
  /** How much of the trace so far has been counted, from 0 to 1. */
  progress = 0;
  /** Why the filter may not mean what was intended. @type {string | null} */
  note = null;
  /** @type {ApiError | null} */
  error = null;

  /** By page number, the most recently fetched last. @type {Map<number, Row[]>} */
  #pages = new Map();
  /** @type {Map<number, Promise<void>>} */
  #fetching = new Map();
  #closer = new AbortController();
  #path;
  #onCount;

  /** @param {string} tracePath @param {string} filter @param {() => void} onCount */
  constructor(tracePath, filter, onCount) {
    this.filter = filter;
    this.#path = `${tracePath}/events`;
    this.#onCount = onCount;
    /** Resolves once the server has answered for this filter, or on close(). */
    this.answered = this.#count().catch(ignoreAbort);
  }

  close() {
    this.#closer.abort();
  }

  /** Asks until the total is final: at once while there is more to count, else when the trace has grown. */
  async #count() {
    const growthBefore = growth.value;
    const again = () => void this.#count().catch(ignoreAbort);
    const answer = await pollRound(this.#ask({ limit: 0, wait: 0 }), ({ progress }) => !(progress < 1)).catch(refusal);
    if (answer instanceof ApiError) {
      this.error = answer;
      this.known = true;
      this.#onCount();
    } else if (!this.complete) {
      if (answer.progress < 1 || growth.value !== growthBefore) again();
      else awaitingGrowth.push(again);
    }
  }

  /** @param {import('../lib/api.js').Query} query @returns {Promise<EventPage>} */
  async #ask(query) {
    const page = await getJson(this.#path, { ...query, filter: this.filter }, this.#closer.signal);
    if (!this.complete) {
      this.total = Math.max(this.total, page.total);
      this.complete = page.complete;
      this.progress = page.progress;
      this.note = page.note;
      this.known = true;
      this.#onCount();
    }
    return page;
  }

  /** @param {number} number */
  async #fetchPage(number) {
    try {
      const { events } = await this.#ask({ offset: number * PAGE_ROWS, limit: PAGE_ROWS, summary: 1 });
      this.#pages.delete(number);
      this.#pages.set(number, events);
      if (this.#pages.size > KEPT_PAGES) this.#pages.delete([...this.#pages.keys()][0]);
    } finally {
      this.#fetching.delete(number);
    }
  }

  /** The row, if it is at hand. @param {number} offset @returns {Row | undefined} */
  peek(offset) {
    return this.#pages.get(Math.floor(offset / PAGE_ROWS))?.[offset % PAGE_ROWS];
  }

  /** The row, unless there is none yet. @param {number} offset */
  async row(offset) {
    if (offset < 0 || this.peek(offset)) return this.peek(offset);
    const number = Math.floor(offset / PAGE_ROWS);
    // A fetch that is under way may have left before the row existed.
    if (this.#fetching.has(number)) await this.#fetching.get(number);
    if (this.peek(offset)) return this.peek(offset);
    if (!this.#fetching.has(number)) this.#fetching.set(number, this.#fetchPage(number));
    await this.#fetching.get(number);
    return this.peek(offset);
  }

  /** The rank of the last match so far; null if there is none. */
  async newest() {
    if (!this.total || !this.filter) return this.total ? this.total - 1 : null;
    return (await this.#ask({ offset: this.total - 1, limit: 1 })).events[0]?.rank ?? null;
  }

  /** How many matches come before a rank, and whether it is one itself. @param {number} rank */
  async locate(rank) {
    if (!this.filter) return { offset: rank, exact: true };
    for (const [number, rows] of this.#pages) {
      const index = rows.findIndex((row) => row.rank >= rank);
      const exact = rows[index]?.rank === rank;
      if (exact || index > 0) return { offset: number * PAGE_ROWS + index, exact };
    }
    const { offset, events } = await this.#ask({ from: rank, limit: 1 });
    return { offset, exact: events[0]?.rank === rank };
  }

  /**
   * The rank of the match so many steps away, stopping at the ends; null if there is none that way.
   * @param {number} rank
   * @param {number} steps
   */
  async neighbour(rank, steps) {
    const { offset, exact } = await this.locate(rank);
    const wanted = offset + steps - (steps > 0 && !exact ? 1 : 0);
    const target = clamp(wanted, 0, this.total - 1);
    const found = this.filter ? (await this.row(target))?.rank : target;
    return found !== undefined && Math.sign(found - rank) === Math.sign(steps) ? found : null;
  }

  /**
   * The rank of the first match at or after a rank or a time, or else of the last.
   * @param {{from: number} | {at: string}} place
   */
  async nearest(place) {
    const { events, offset } = await this.#ask({ ...place, limit: 1 });
    return (events[0] ?? (await this.row(offset - 1)))?.rank ?? null;
  }
}
