// Replies that are at hand before they are needed: those asked for ahead, and those of the last few events.
// An offer is taken once, and only while it is fresh.
import { getText } from '../lib/api.js';

/** A path, and maybe its query. @typedef {[string, import('../lib/api.js').Query?]} Address */
/** @typedef {{path: string, text: Promise<string>, controller: AbortController, askedMs: number, isWhole: boolean}} Reply */

const FRESH_MS = 5000;
const MAX_USED = 12;

/** @type {Map<string, Reply>} */
const offered = new Map();
/** The latest last. @type {Map<string, Reply>} */
const used = new Map();

/** @param {Address} address @returns {Reply} */
function ask([path, query]) {
  const controller = new AbortController();
  const text = getText(path, query, controller.signal);
  const reply = { path, text, controller, askedMs: performance.now(), isWhole: false };
  // Whoever takes the reply hears of its failure.
  text.then(() => (reply.isWhole = true)).catch(() => {});
  return reply;
}

/** @param {Address} address */
export function askAhead(address) {
  const reply = ask(address);
  offered.set(JSON.stringify(address), reply);
  return reply.text;
}

function withdrawOffers() {
  for (const { controller } of offered.values()) controller.abort();
  offered.clear();
}

/** Offers only what was used for other events, since a pane that asks again for this one wants news. @param {string} eventPath */
export function offerBehind(eventPath) {
  withdrawOffers();
  for (const [key, reply] of used) {
    if (reply.isWhole && !`${reply.path}/`.startsWith(`${eventPath}/`)) offered.set(key, reply);
  }
}

export function forgetReplies() {
  withdrawOffers();
  used.clear();
}

/** As getText(), but takes the reply that is on offer, if there is one. @param {Address} address @param {AbortSignal} signal */
export function takeText(address, signal) {
  const key = JSON.stringify(address);
  const offer = offered.get(key);
  const reply = offer && performance.now() - offer.askedMs <= FRESH_MS ? offer : ask(address);
  if (reply === offer) offered.delete(key);
  if (signal.aborted) reply.controller.abort();
  signal.addEventListener('abort', () => reply.controller.abort());
  used.delete(key);
  used.set(key, reply);
  for (const old of [...used.keys()].slice(0, -MAX_USED)) used.delete(old);
  return reply.text;
}

/** @param {Address} address @param {AbortSignal} signal */
export const takeJson = async (address, signal) => JSON.parse(await takeText(address, signal));
