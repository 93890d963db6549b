import { byId, show } from './dom.js';
import { Signal } from './signal.js';

const RETRY_MS = 1000;

/** @typedef {Record<string, string | number | null>} Query */

/** False while the server does not answer. */
export const online = new Signal(true);

/** The server's refusal. A bad filter has a position and a length, in characters. */
export class ApiError extends Error {
  /** @param {number} status @param {{error?: string, position?: number, length?: number}} body */
  constructor(status, body) {
    super(body.error ?? `The server answered with status ${status}.`);
    this.status = status;
    this.body = body;
  }
}

/** @param {string} path from the server's root @param {Query} query */
export function serverUrl(path, query = {}) {
  const url = new URL(`../../${path}`, import.meta.url);
  for (const [name, value] of Object.entries(query)) {
    if (value !== null && value !== '') url.searchParams.set(name, String(value));
  }
  return url.href;
}

/** @param {number} durationMs @returns {Promise<void>} */
export const sleep = (durationMs) => new Promise((resolve) => setTimeout(resolve, durationMs));

/** @param {string} text */
function parseRefusal(text) {
  try {
    return JSON.parse(text);
  } catch {
    return {};
  }
}

/**
 * Waits for a lost server to come back, so that callers need handle only refusals and their own abort.
 * @param {string} path @param {Query} [query] @param {AbortSignal} [signal]
 */
export async function getText(path, query, signal) {
  for (;;) {
    let response, text;
    try {
      response = await fetch(serverUrl(path, query), { signal });
      text = await response.text();
    } catch {
      signal?.throwIfAborted();
      if (online.value) online.set(false);
      await sleep(RETRY_MS);
      continue;
    }
    if (!online.value) online.set(true);
    if (!response.ok) throw new ApiError(response.status, parseRefusal(text));
    return text;
  }
}

/** @param {string} path @param {Query} [query] @param {AbortSignal} [signal] */
export const getJson = async (path, query, signal) => JSON.parse(await getText(path, query, signal));

/** Turns a refusal into a value: `await getJson(...).catch(refusal)`. @param {unknown} error */
export function refusal(error) {
  if (error instanceof ApiError) return error;
  throw error;
}

/** @param {unknown} error */
export function ignoreAbort(error) {
  if (!(error instanceof DOMException && error.name === 'AbortError')) throw error;
}

export function mountOfflineBanner() {
  const text = 'The server is not answering. Is “tracedeck serve” still running? This page carries on when it is back.';
  online.watch((isOnline) => show(byId('offline'), !isOnline && text));
}
