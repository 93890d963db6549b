// The secrets that this browser holds: where they come from, and how they are shown to the server.
import { withStorage } from './storage.js';

/** @typedef {{owner: boolean, shared: boolean, port: number, door: string | null}} Session */

// Storage, unlike a cookie, belongs to one port and is never sent unasked.
const OWNER_KEY = `tracedeck.owner ${new URL('../..', import.meta.url).pathname}`;

export const isOnLoopback = () => /^(localhost|127[.\d]+|\[::1])$/.test(location.hostname);

const storedSecret = () => withStorage(() => localStorage.getItem(OWNER_KEY));

/** Moves a guest's token or the owner's secret out of the address bar. */
export function takeLinkSecret() {
  const secret = location.hash.match(/^#(?:owner|token)=([-\w]+)/)?.[1] ?? null;
  if (secret) history.replaceState(history.state, '', location.pathname + location.search);
  return secret;
}

let ownerSecret = storedSecret();

/** @param {string | null} token @returns {Record<string, string>} */
export const tokenHeaders = (token = ownerSecret) => (token ? { 'Tracedeck-Token': token } : {});

/**
 * A server that is not shared tells the secret to its own user's browser, on a port that no proxy forwards.
 * @param {Session} session @returns {Promise<string | null>}
 */
async function knock({ door, port }) {
  if (!door || !isOnLoopback() || Number(location.port) !== port) return null;
  try {
    return (await (await fetch(door, { cache: 'no-store' })).json()).secret ?? null;
  } catch {
    return null;
  }
}

/**
 * Tries each way in, and keeps the owner's secret if one of them gave it. Null is a refusal.
 * @param {(token: string | null) => Promise<Session | null>} ask
 * @param {string | null} linkSecret
 */
export async function introduce(ask, linkSecret) {
  /** @type {Session | null} */
  let session = null;
  const known = [...new Set([linkSecret, ownerSecret, storedSecret()].filter(Boolean))];
  for (const secret of known.length ? known : [null]) {
    session = (await ask(secret)) ?? session;
    if (!session?.owner) continue;
    ownerSecret = secret;
    withStorage(() => localStorage.setItem(OWNER_KEY, String(secret)));
    return session;
  }
  ownerSecret = session && (await knock(session));
  return session && { ...session, owner: ownerSecret !== null };
}
