// The viewport as it moves. It changes with every frame, and the state's range follows a few times a second.
import { Signal, react } from '../../lib/signal.js';
import { tail, trace } from '../model.js';
import { amend, state, update } from '../store.js';
import {
  between,
  confined,
  isInView,
  isSameSpan,
  panned,
  spanOf,
  timeAt,
  viewOf,
  fractionAt,
  zoomed,
} from './viewport.js';

/** @import { Viewport } from './viewport.js' */

const RECORD_MS = 200;
const GLIDE_MS = 180;
/** A tap of a key counts as holding it this long. */
const TAP_MS = 130;
const stillness = matchMedia('(prefers-reduced-motion: reduce)');

export const view = new Signal(viewOf({ begin: '0', end: '0' }));
/** Whether the viewport is ahead of the state, or on its way there. */
export const moving = new Signal(false);

/** The range that the viewport last agreed with. */
let recorded = state.value.range;
let recordTimer = 0;
let glideFrame = 0;

export const whole = () => viewOf({ begin: trace.value?.begin ?? '0', end: trace.value?.end ?? '0' });

const wanted = () => (recorded ? confined(viewOf(recorded), whole()) : whole());

/** @param {Viewport} shown */
export const rangeOf = (shown) => (shown.spanNs >= whole().spanNs ? null : spanOf(confined(shown, whole())));

function halt() {
  clearTimeout(recordTimer);
  cancelAnimationFrame(glideFrame);
  recordTimer = glideFrame = 0;
}

/** Puts the viewport into the state now. */
export function record() {
  if (!recordTimer) return;
  halt();
  recorded = rangeOf(view.value);
  update({ range: recorded }, 'timeline');
  moving.set(false);
}

/** A move by the user's hand. @param {Viewport} next */
export function moveTo(next) {
  if (glideFrame) halt();
  if (tail.value) tail.set(false);
  recordTimer ||= setTimeout(record, RECORD_MS);
  moving.set(true);
  view.set(confined(next, whole()));
}

/** @param {number} fraction of the width */
export const pan = (fraction) => moveTo(panned(view.value, fraction));

/** @param {number} factor @param {number} at a fraction of the width */
export const zoom = (factor, at) => moveTo(zoomed(view.value, factor, at));

function glide() {
  halt();
  const from = view.value;
  const startMs = performance.now();
  function advance() {
    const progress = stillness.matches ? 1 : (performance.now() - startMs) / GLIDE_MS;
    glideFrame = progress < 1 ? requestAnimationFrame(advance) : 0;
    view.set(progress < 1 ? between(from, wanted(), progress * (2 - progress)) : wanted());
    moving.set(progress < 1);
  }
  advance();
}

/** Brings a time to the middle, unless it is in sight. @param {string} time */
export function revealTime(time) {
  const shown = recordTimer ? view.value : wanted();
  if (!isInView(shown, time)) amend({ range: rangeOf(panned(shown, fractionAt(shown, time) - 0.5)) });
}

/** The keys that are down, and until when each counts. @type {Map<string, {untilMs: number}>} */
const held = new Map();

/** Calls `move` in every frame for as long as the key stays down. @param {KeyboardEvent} event @param {(elapsedMs: number) => void} move */
export function whileHeld({ code, repeat, view: source }, move) {
  if (repeat && held.has(code)) return;
  const hold = { untilMs: Infinity };
  const listening = new AbortController();
  let lastMs = performance.now();
  const earliestMs = lastMs + TAP_MS;
  function release() {
    hold.untilMs = Math.max(performance.now(), earliestMs);
    listening.abort();
  }
  function advance() {
    const nowMs = Math.min(performance.now(), hold.untilMs);
    move(nowMs - lastMs);
    lastMs = nowMs;
    if (nowMs < hold.untilMs) requestAnimationFrame(advance);
    else if (held.get(code) === hold) held.delete(code);
  }
  // The key may have gone down in a view's frame, which then hears it go up as well.
  const { signal } = listening;
  (source ?? window).addEventListener('keyup', (event) => event.code === code && release(), { signal });
  (source ?? window).addEventListener('blur', release, { signal });
  held.set(code, hold);
  advance();
}

/** A growing trace widens the whole, or carries a narrower viewport along at its end. */
function followTrace() {
  if (tail.value && recorded) {
    const shown = wanted();
    recorded = rangeOf(panned(shown, fractionAt(shown, timeAt(whole(), 1)) - 1));
    amend({ range: recorded });
  }
  if (!moving.value) view.set(wanted());
}

export function startCamera() {
  state.watch(({ range }) => {
    if (isSameSpan(range, recorded)) return;
    recorded = range;
    glide();
  });
  react([trace, tail], () => [trace.value?.begin, trace.value?.end, tail.value], followTrace);
}
