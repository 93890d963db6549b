// Replies that were asked for before they are needed. Each is used once, and only while it is fresh.
import { getText } from '../lib/api.js';

/** A path, and maybe its query. @typedef {[string, import('../lib/api.js').Query?]} Address */

const FRESH_MS = 5000;

/** @type {Map<string, {text: Promise<string>, controller: AbortController, askedMs: number}>} */
const replies = new Map();

/** @param {Address} address */
export function askAhead(address) {
  const controller = new AbortController();
  const text = getText(address[0], address[1], controller.signal);
  // Whoever takes the reply hears of its failure.
  text.catch(() => {});
  replies.set(JSON.stringify(address), { text, controller, askedMs: performance.now() });
  return text;
}

export function forgetAhead() {
  for (const { controller } of replies.values()) controller.abort();
  replies.clear();
}

/** As getText(), but takes the reply that was asked for ahead, if there is one. @param {Address} address @param {AbortSignal} signal */
export function takeText(address, signal) {
  const key = JSON.stringify(address);
  const reply = replies.get(key);
  if (!reply || performance.now() - reply.askedMs > FRESH_MS) return getText(address[0], address[1], signal);
  replies.delete(key);
  signal.addEventListener('abort', () => reply.controller.abort());
  return reply.text;
}

/** @param {Address} address @param {AbortSignal} signal */
export const takeJson = async (address, signal) => JSON.parse(await takeText(address, signal));
