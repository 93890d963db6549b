// Stands in for lib/api.js in an exported file: the explorer's timeline and reports get their answers from the file.
import { ApiError } from '../lib/refusal.js';
import { Signal } from '../lib/signal.js';

export { ApiError, ignoreAbort, refusal } from '../lib/refusal.js';

/** @import { Query } from '../lib/api.js' */
/** @import { KeptReport, KeptTimeline } from './content.js' */

const NOT_FOUND = 404;

export const [online, isOwner, isShared] = [true, false, false].map((value) => new Signal(value));
export const serverUrl = () => '';
/** Nothing in a file changes, so nothing is worth asking again. @returns {Promise<void>} */
export const sleep = () => new Promise(() => {});

/** What the slide in sight holds. */
export const kept = { timeline: /** @type {KeptTimeline | null} */ (null), reports: /** @type {KeptReport[]} */ ([]) };

/** @param {Query} query */
function keptReport({ by, sort, reverse }) {
  const order = sort ? `${reverse ? '-' : ''}${sort}` : null;
  const found = kept.reports.find((each) => each.sort === order && (!by || each.by === by)) ?? kept.reports[0];
  if (!found?.answer) throw new ApiError(NOT_FOUND, { error: found?.error ?? undefined });
  return found.answer;
}

/** @param {string} path @param {Query} query */
export async function getJson(path, query = {}) {
  if (path.endsWith('/timeline') && kept.timeline) return kept.timeline;
  if (path.includes('/reports/')) return keptReport(query);
  throw new ApiError(NOT_FOUND, { error: 'That is not in this file.' });
}

/** @param {string} path @param {Query} [query] */
export const getText = async (path, query) => JSON.stringify(await getJson(path, query));
