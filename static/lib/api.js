import { byId, show } from './dom.js';
import { ApiError } from './refusal.js';
import { introduce, takeLinkSecret, tokenHeaders } from './secrets.js';
import { Signal, react } from './signal.js';

export { ApiError, ignoreAbort, refusal } from './refusal.js';

const RETRY_MS = 1000;
const LONGEST_RETRY_MS = 8000;
const FORBIDDEN = 403;
const FAILED = 500;
const BUSY = 503;
const PROXY_FAILURES = [502, 504];

/** @typedef {Record<string, string | number | null>} Query */

/** False while the server does not answer. */
export const online = new Signal(true);
/** What the server said of each request that is being tried again. */
const failures = new Signal(/** @type {Map<object, string>} */ (new Map()));
/** Whether this page may write. False until the server has said so. */
export const isOwner = new Signal(false);
/** Whether the server lets guests in. */
export const isShared = new Signal(false);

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
 * Waits for a lost or busy server, so that callers need handle only refusals and their own abort.
 * @param {string} url @param {RequestInit} options
 */
async function fetchPatiently(url, options) {
  for (;;) {
    try {
      const response = await fetch(url, options);
      const text = await response.text();
      if (response.status !== BUSY && !PROXY_FAILURES.includes(response.status)) {
        if (!online.value) online.set(true);
        return { response, text };
      }
      if (response.status !== BUSY && online.value) online.set(false);
    } catch {
      options.signal?.throwIfAborted();
      if (online.value) online.set(false);
    }
    await sleep(RETRY_MS);
  }
}

/**
 * A failure of the server's own, such as a full disk, may pass. The banner names it meanwhile.
 * @param {string} url @param {RequestInit} options
 */
async function fetchUntilDone(url, options) {
  try {
    for (let waitMs = RETRY_MS; ; waitMs = Math.min(2 * waitMs, LONGEST_RETRY_MS)) {
      const answer = await fetchPatiently(url, options);
      if (answer.response.status !== FAILED) return answer;
      failures.set(failures.value.set(options, new ApiError(FAILED, parseRefusal(answer.text)).message));
      await new Promise((resolve) => {
        setTimeout(resolve, waitMs);
        options.signal?.addEventListener('abort', resolve, { once: true });
      });
    }
  } finally {
    if (failures.value.delete(options)) failures.set(failures.value);
  }
}

/** @param {string | null} token */
async function askSession(token) {
  const { response, text } = await fetchUntilDone(serverUrl('api/session'), { headers: tokenHeaders(token) });
  return response.ok ? JSON.parse(text) : null;
}

/** @param {string | null} linkSecret */
async function signIn(linkSecret = null) {
  const answer = await introduce(askSession, linkSecret);
  if (isShared.value !== Boolean(answer?.shared)) isShared.set(!isShared.value);
  if (isOwner.value !== Boolean(answer?.owner)) isOwner.set(!isOwner.value);
}

/** @type {Promise<void> | undefined} */
let signingIn;
let mustSignInToRead = false;

/** Settles once `isOwner` and `isShared` are known. */
export function signedIn() {
  if (signingIn) return signingIn;
  // A server that comes back has new secrets.
  online.watch((isOnline) => isOnline && (signingIn = signedIn().then(() => signIn())));
  addEventListener('hashchange', () => {
    const pasted = takeLinkSecret();
    if (pasted) signIn(pasted).then(() => location.reload());
  });
  const secret = takeLinkSecret();
  mustSignInToRead = Boolean(secret);
  return (signingIn = signIn(secret).then(() => void (mustSignInToRead = false)));
}

/** @param {{response: Response, text: string}} answer */
function accepted(answer) {
  if (!answer.response.ok) throw new ApiError(answer.response.status, parseRefusal(answer.text));
  return answer;
}

/** A GET, for callers that need the reply's headers. @param {string} path @param {Query} [query] @param {AbortSignal} [signal] */
export async function get(path, query, signal) {
  const admission = signedIn();
  if (mustSignInToRead) await admission;
  return accepted(await fetchUntilDone(serverUrl(path, query), { signal, headers: tokenHeaders() }));
}

/** @param {string} path @param {Query} [query] @param {AbortSignal} [signal] */
export const getText = async (path, query, signal) => (await get(path, query, signal)).text;

/**
 * One of the owner's writing requests. It is not repeated: a lost server is an ApiError with the status 0.
 * @param {'PUT' | 'POST' | 'DELETE'} method
 * @param {string} path
 * @param {{json?: unknown, body?: BodyInit, query?: Query, headers?: Record<string, string>, signal?: AbortSignal}} [options]
 * @returns {Promise<{json: any, headers: Headers}>}
 */
export async function send(method, path, { json, body = JSON.stringify(json), query, headers, signal } = {}) {
  async function attempt() {
    try {
      const options = { method, body, signal, headers: { ...headers, ...tokenHeaders() } };
      const response = await fetch(serverUrl(path, query), options);
      return { response, text: await response.text() };
    } catch {
      signal?.throwIfAborted();
      throw new ApiError(0, { error: 'The server is not answering, so this may not have been saved.' });
    }
  }
  if (online.value) await signedIn();
  let answer = await attempt();
  if (answer.response.status === FORBIDDEN) answer = await signIn().then(attempt);
  const { response, text } = accepted(answer);
  return { json: text ? JSON.parse(text) : null, headers: response.headers };
}

/** @param {string} path @param {Query} [query] @param {AbortSignal} [signal] */
export const getJson = async (path, query, signal) => JSON.parse(await getText(path, query, signal));

export function mountOfflineBanner() {
  const text = 'The server is not answering. Is “tracedeck serve” still running? This page carries on when it is back.';
  function trouble() {
    const [cause] = failures.value.values();
    return online.value ? cause && `A request failed: ${cause.replace(/\.$/, '')}. This page keeps trying.` : text;
  }
  react([online, failures], trouble, (said) => show(byId('offline'), said));
}
