import { ignoreAbort } from './api.js';

const GRACE_MS = 200;

/** @typedef {(signal: AbortSignal) => Promise<void> | void} Job */

/**
 * Runs a pane's jobs one at a time, skipping all but the newest, and marks the pane busy meanwhile. A job
 * that has been overtaken gets a moment to finish, so that a held key shows pictures on the way.
 * @param {HTMLElement} pane
 * @returns {(job: Job) => void}
 */
export function loader(pane) {
  /** @type {Job | null} */
  let waiting = null;
  /** @type {AbortController | null} */
  let running = null;

  async function drain() {
    pane.ariaBusy = 'true';
    while (waiting) {
      const job = waiting;
      waiting = null;
      running = new AbortController();
      try {
        await job(running.signal);
      } catch (error) {
        Promise.reject(error).catch(ignoreAbort);
      }
    }
    running = null;
    pane.ariaBusy = 'false';
  }

  return (job) => {
    const overtaken = running;
    waiting = job;
    if (overtaken) setTimeout(() => overtaken.abort(), GRACE_MS);
    else drain();
  };
}
