// The source pane: fetches the source of the selected event.
import { refusal, sleep } from '../../lib/api.js';
import { byId } from '../../lib/dom.js';
import { loader } from '../../lib/loader.js';
import { react } from '../../lib/signal.js';
import { takeJson } from '../ahead.js';
import { eventPath, selected } from '../model.js';
import { state, update } from '../store.js';
import { isScan, isSource, mountParts } from './parts.js';

/** @import { Answer } from './parts.js' */

const SCAN_POLL_MS = 400;

const display = mountParts(update);

/** @param {number} rank @param {import('../../lib/api.js').Query} query @returns {import('../ahead.js').Address} */
export const sourceAddress = (rank, query) => [`${eventPath(rank)}/source`, { ...query, wait: 0 }];

/**
 * @param {{rank: number | undefined, candidate: number | null, userCandidate: number | null, part: string}} wanted
 * @param {AbortSignal} signal
 */
async function fetchSource({ rank, candidate, userCandidate, part }, signal) {
  if (rank === undefined) return display(null, null, part);
  /** @param {import('../../lib/api.js').Query} query @returns {Promise<Answer>} */
  const ask = (query) => takeJson(sourceAddress(rank, query), signal).catch(refusal);
  for (;;) {
    const first = await ask({ candidate });
    const hasBoth = isSource(first) && first.parts.length > 1;
    // The server answers with the program's line when it lacks the kernel's.
    const kernel = hasBoth && first.part === 'user' ? await ask({ part: 'kernel' }) : first;
    display(kernel, hasBoth ? await ask({ part: 'user', candidate: userCandidate }) : null, part);
    if (!isScan(kernel)) return;
    await sleep(SCAN_POLL_MS);
  }
}

export function mountSource() {
  const load = loader(byId('source'));
  let chosen = state.value;
  function wanted() {
    const rank = selected.value?.rank;
    // While the selection lags behind the state, the state's candidates are not about it.
    if (rank === state.value.event) chosen = state.value;
    const { candidate = null, userCandidate = null } = chosen.event === rank ? chosen : {};
    return { rank, candidate, userCandidate, part: state.value.part };
  }
  react([selected, state], wanted, (what) => load((signal) => fetchSource(what, signal)));
}
