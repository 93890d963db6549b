// Steps by itself through the events of the view, or of the table where there is no view.
import { ApiError, getJson, ignoreAbort, sleep } from '../../lib/api.js';
import { clamp } from '../../lib/clamp.js';
import { iconButton, make, toast } from '../../lib/dom.js';
import { formatDuration } from '../../lib/format.js';
import { setIcon } from '../../lib/icons.js';
import { Signal, react } from '../../lib/signal.js';
import { addShortcut } from '../keys.js';
import { eventPath, matches } from '../model.js';
import { amend, selecting, state, update } from '../store.js';
import { matchesOf } from '../views/catalogue.js';
import { mainView } from '../views/offer.js';
import { chooser } from './chooser.js';

/** @import { Matches } from '../matches.js' */

const SHORTEST_STEP_MS = 80;
const LONG_WAIT_MS = 5000;
const LONGEST_WAIT_MS = 2 ** 31 - 1;
const GROWTH_POLL_MS = 300;
const PACES = ['4s', '2s', '1s', '0.5s', '0.25s', '0.1x', '1x', '10x', '100x', '1000x', '10000x', '100000x'];

const playing = new Signal(false);

/** @param {string} pace */
function describePace(pace) {
  const amount = parseFloat(pace);
  if (pace.endsWith('s')) return `${amount} s a step`;
  if (amount === 1) return 'Real time';
  return amount > 1 ? `${amount.toLocaleString('en-US')}× slower` : `${Number((1 / amount).toFixed(2))}× faster`;
}

/** @param {number} rank @returns {Promise<bigint>} */
const timeOf = async (rank) => BigInt((await getJson(eventPath(rank))).time ?? 0);

/**
 * Waits until the next event is due, and gives the rank to show then.
 * @typedef {(next: number, found: Matches, signal: AbortSignal) => Promise<number>} Timer
 */

/** @param {number} stepMs @returns {Timer} */
const steadyTimer = (stepMs) => (next) => sleep(Math.max(SHORTEST_STEP_MS, stepMs)).then(() => next);

/**
 * Keeps to the trace's clock from this event on. Events that come too fast to be shown are skipped.
 * @param {number} slowdown @param {number} rank @returns {Promise<Timer>}
 */
async function scaledTimer(slowdown, rank) {
  const beginNs = await timeOf(rank);
  const beginMs = performance.now();
  return async (next, found, signal) => {
    const waitMs = beginMs + (Number((await timeOf(next)) - beginNs) / 1e6) * slowdown - performance.now();
    if (waitMs > LONG_WAIT_MS)
      toast(`At this pace the next event comes in ${formatDuration(BigInt(Math.round(waitMs * 1e6)))}.`);
    await sleep(clamp(waitMs, SHORTEST_STEP_MS, LONGEST_WAIT_MS));
    signal.throwIfAborted();
    const nowNs = beginNs + BigInt(Math.round(((performance.now() - beginMs) / slowdown) * 1e6));
    const near = (await found.nearest({ at: String(nowNs) })) ?? next;
    if (near <= next) return next;
    return (await timeOf(near)) <= nowNs ? near : ((await found.neighbour(near, -1)) ?? next);
  };
}

/** The rank that playing last chose. Any other was the user's choice, from which it starts anew. */
let played = 0;

/** @param {AbortSignal} signal */
async function play(signal) {
  const { pace, view, event } = state.value;
  played = event ?? 0;
  const found = matchesOf(view ?? undefined) ?? matches.value;
  const timer = pace.endsWith('s') ? steadyTimer(1000 * parseFloat(pace)) : await scaledTimer(parseFloat(pace), played);
  await found.answered;
  for (;;) {
    const next = await found.neighbour(played, 1);
    const rank = next === null ? null : await timer(next, found, signal);
    signal.throwIfAborted();
    if (rank !== null) update(selecting((played = rank)), 'step');
    else if (found.complete) break;
    else await sleep(GROWTH_POLL_MS);
  }
  playing.set(false);
  toast(`This is the last event${view ? ' of this view' : ''}.`);
}

function togglePlaying() {
  if (!playing.value) amend({ view: mainView()?.id ?? null });
  playing.set(!playing.value);
}

/** @param {unknown} error */
function giveUp(error) {
  if (!(error instanceof ApiError)) return ignoreAbort(error);
  playing.set(false);
  toast(`Playing has stopped: ${error.message}`);
}

export function playButton() {
  const button = iconButton('play', '', togglePlaying);
  react(
    [playing],
    () => playing.value,
    (isPlaying) => setIcon(button, isPlaying ? 'pause' : 'play', isPlaying ? 'Pause (Space)' : 'Play (Space)'),
  );
  return button;
}

/** @param {boolean} always or else only while playing */
export function paceChooser(always) {
  const select = chooser('Pace', (pace) => amend({ pace }));
  /** @param {string} label @param {string} unit */
  function group(label, unit) {
    const paces = [...new Set([...PACES, state.value.pace])].filter((pace) => pace.endsWith(unit));
    return make('optgroup', { label }, ...paces.map((value) => make('option', { value }, describePace(value))));
  }
  react(
    [state],
    () => state.value.pace,
    (pace) => {
      select.replaceChildren(group('A steady pace', 's'), group('The trace’s own time', 'x'));
      select.value = pace;
    },
  );
  react(
    [playing],
    () => always || playing.value,
    (shown) => (select.hidden = !shown),
  );
  return select;
}

export function mountPlaying() {
  let running = new AbortController();
  function restart() {
    running.abort();
    running = new AbortController();
    if (playing.value) play(running.signal).catch(giveUp);
  }
  // A tour's next stop is to be looked at, and its question not to be answered by playing on.
  react(
    [state],
    () => [state.value.tour, state.value.stop, state.value.asking],
    () => playing.set(false),
  );
  react([playing, state], () => playing.value && [state.value.pace, state.value.view, state.value.filter], restart);
  state.watch(({ event }) => playing.value && event !== played && restart());
  addShortcut('Presenting', [' '], 'Play or pause', togglePlaying);
}
