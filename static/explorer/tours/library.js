// The tours of this trace as the page knows them, and their saving.
import { ApiError, getJson, online, refusal, send } from '../../lib/api.js';
import { Signal } from '../../lib/signal.js';
import { trace, tracePath } from '../model.js';

/** @import { Tour } from './stops.js' */
/** @import { TourSummary } from '../../lib/types.js' */

/** Clock offsets change the ranks, so each set of them has bookmarks of its own. */
export const BOOKMARKS = `bookmarks${decodeURIComponent(tracePath).match(/~.*/)?.[0] ?? ''}`;
export const CONFLICT = 409;
const NOT_FOUND = 404;
const TYPING_PAUSE_MS = 400;
const UNDO_STEPS = 50;

export const tours = new Signal(/** @type {TourSummary[] | ApiError | null} */ (null));
/** Set whenever any copy changes. */
export const copiesChanged = new Signal(null);

/** @param {string} id */
const tourPath = (id) => `${tracePath}/tours/${encodeURIComponent(id)}`;

/** @param {string} title @returns {Tour} */
export const emptyTour = (title) => ({
  format: 'tracedeck-tour',
  version: 1,
  title,
  trace: trace.value?.id,
  stops: [],
});

/** Less the number that tells two served copies apart. @param {string} id */
const lastingId = (id) => id.replace(/^(\w+)-\d+/, '$1');

/** Why the tour's stops may not show what was meant. @param {Tour} tour */
export const doubtAbout = (tour) =>
  tour.trace &&
  trace.value &&
  lastingId(tour.trace) !== lastingId(trace.value.id) &&
  'This tour was made for another trace, or with other clock offsets, so its stops may show other events here.';

export async function listTours() {
  const answer = await getJson(`${tracePath}/tours`).catch(refusal);
  tours.set(answer instanceof ApiError ? answer : answer.tours);
}

/** This page's copy of one tour. Changes are saved by themselves, and kept here if they cannot be. */
export class Copy {
  /** @type {Tour | null} */
  tour = null;
  origin = 'user';
  /** Why the tour cannot be read. @type {string | null} */
  error = null;
  /** Why the last change is not saved. @type {ApiError | null} */
  fault = null;
  /** @type {Tour[]} */
  earlier = [];
  /** Counts the times that the tour was replaced, as against typed into. */
  edition = 0;

  /** @type {string | null} */
  #revision = null;
  /** @type {Tour | null} */
  #saved = null;
  #saving = Promise.resolve();
  /** Meanwhile the server may hold either version, even if Undo has gone back to the saved one. */
  #isWriting = false;
  #timer = 0;
  /** @type {string | null} */
  #run = null;

  /** @param {string} id */
  constructor(id) {
    this.id = id;
  }

  get isUnsaved() {
    return this.tour !== this.#saved || this.#isWriting;
  }

  /** Takes the server's version, unless that would lose a change. */
  async refresh() {
    const before = this.tour;
    const wasUnsaved = this.isUnsaved;
    const answer = await getJson(tourPath(this.id)).catch(refusal);
    if (wasUnsaved || this.tour !== before || (answer.revision && answer.revision === this.#revision)) return;
    const missing = answer instanceof ApiError;
    const isNew = missing && answer.status === NOT_FOUND && this.id === BOOKMARKS;
    this.tour = this.#saved = isNew ? { ...emptyTour('Bookmarks'), ordered: false } : (answer.tour ?? null);
    this.error = isNew ? null : missing ? answer.message : answer.error;
    this.#revision = answer.revision ?? null;
    this.origin = answer.origin ?? 'user';
    this.earlier = [];
    this.edition++;
    copiesChanged.set(null);
  }

  /** @param {(tour: Tour) => void} change works on a copy */
  edit(change) {
    this.edition++;
    this.#apply(change, null);
    return this.save();
  }

  /** A change of text, saved once the typing pauses. @param {string} field @param {(tour: Tour) => void} change */
  type(field, change) {
    this.#apply(change, `${this.edition} ${field}`);
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.save(), TYPING_PAUSE_MS);
  }

  /** @param {(tour: Tour) => void} change @param {string | null} run changes of one run are undone together */
  #apply(change, run) {
    const before = /** @type {Tour} */ (this.tour);
    if (run === null || run !== this.#run) this.earlier = [...this.earlier.slice(1 - UNDO_STEPS), before];
    this.#run = run;
    this.tour = structuredClone(before);
    change(this.tour);
    copiesChanged.set(null);
  }

  undo() {
    this.tour = this.earlier.pop() ?? this.tour;
    this.edition++;
    copiesChanged.set(null);
    return this.save();
  }

  /** Settles when all changes so far are saved, or `fault` says why not. */
  save() {
    return (this.#saving = this.#saving.then(() => this.#write()));
  }

  async #write() {
    const { tour } = this;
    if (!this.isUnsaved) return;
    const query = { revision: this.#revision };
    this.#isWriting = true;
    const answer = await send('PUT', tourPath(this.id), { json: tour, query }).catch(refusal);
    this.#isWriting = false;
    this.fault = answer instanceof ApiError ? answer : null;
    if (!(answer instanceof ApiError)) {
      this.#saved = tour;
      this.#revision = answer.json.revision;
      this.origin = answer.json.origin;
    }
    copiesChanged.set(null);
  }

  /** Gives up the unsaved changes. */
  discard() {
    this.tour = this.#saved;
    this.fault = this.#revision = null;
    return this.refresh();
  }

  async remove() {
    await this.#saving;
    await send('DELETE', tourPath(this.id), { query: { revision: this.#revision } });
    await this.discard();
  }
}

/** @type {Map<string, Copy>} */
const copies = new Map();

/** @param {string} id */
export function copyOf(id) {
  const copy = copies.get(id) ?? new Copy(id);
  copies.set(id, copy);
  return copy;
}

/** Saves a new tour and gives its id. @param {{json: Tour} | {body: Blob}} content @returns {Promise<string>} */
export const addTour = async (content) => (await send('POST', `${tracePath}/tours`, content)).json.id;

export function guardCopies() {
  online.watch((isOnline) => isOnline && copies.forEach((copy) => copy.save()));
  addEventListener('beforeunload', (event) => {
    const unsaved = [...copies.values()].filter((copy) => copy.isUnsaved);
    for (const copy of unsaved) copy.save();
    if (unsaved.length) event.preventDefault();
  });
}
