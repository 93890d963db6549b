// The stretch of time on screen. Absolute times are bigints; only differences between them become numbers.
import { formatSeconds } from '../../lib/format.js';

/** @import { Span } from '../url.js' */
/** @typedef {{beginNs: bigint, spanNs: number}} Viewport */

const MIN_SPAN_NS = 1000;

/** @param {Span} span */
export const durationOf = ({ begin, end }) => BigInt(end) - BigInt(begin);

/** @param {bigint} aNs @param {bigint} bNs @returns {Span} */
export const spanBetween = (aNs, bNs) => ({ begin: String(aNs < bNs ? aNs : bNs), end: String(aNs < bNs ? bNs : aNs) });

/** @param {Span | null} a @param {Span | null} b */
export const isSameSpan = (a, b) => a?.begin === b?.begin && a?.end === b?.end;

/** @param {Span} span @returns {Viewport} */
export const viewOf = (span) => ({
  beginNs: BigInt(span.begin),
  spanNs: Math.max(MIN_SPAN_NS, Number(durationOf(span))),
});

/** 0 at the left edge, 1 at the right. @param {Viewport} view @param {bigint | string} time */
export const fractionAt = (view, time) => Number(BigInt(time) - view.beginNs) / view.spanNs;

/** @param {Viewport} view @param {number} fraction */
export const timeAt = (view, fraction) => view.beginNs + BigInt(Math.round(fraction * view.spanNs));

/** @param {Viewport} view */
export const spanOf = (view) => spanBetween(view.beginNs, timeAt(view, 1));

/** @param {Viewport} view @param {bigint | string} time */
export const isInView = (view, time) => fractionAt(view, time) >= 0 && fractionAt(view, time) <= 1;

/** @param {Viewport} view @param {number} fraction of its width, to the right @returns {Viewport} */
export const panned = (view, fraction) => ({ beginNs: timeAt(view, fraction), spanNs: view.spanNs });

/** Closer by a factor, keeping the time at a fraction in place. @param {Viewport} view @param {number} factor @param {number} at */
export function zoomed(view, factor, at) {
  const spanNs = Math.max(MIN_SPAN_NS, view.spanNs / factor);
  return { beginNs: timeAt(view, at) - BigInt(Math.round(at * spanNs)), spanNs };
}

/** Moved, and if need be narrowed, to lie within the whole. @param {Viewport} view @param {Viewport} whole */
export function confined(view, whole) {
  if (view.spanNs >= whole.spanNs) return whole;
  const lastNs = timeAt(whole, 1) - BigInt(Math.round(view.spanNs));
  const beginNs = view.beginNs < whole.beginNs ? whole.beginNs : view.beginNs > lastNs ? lastNs : view.beginNs;
  return { beginNs, spanNs: view.spanNs };
}

/** Part of the way from one viewport to another, at an even rate of zoom. @param {Viewport} from @param {Viewport} to @param {number} progress */
export function between(from, to, progress) {
  const spanNs = from.spanNs * (to.spanNs / from.spanNs) ** progress;
  const left =
    Math.abs(to.spanNs / from.spanNs - 1) < 0.01 ? 1 - progress : (to.spanNs - spanNs) / (to.spanNs - from.spanNs);
  return { beginNs: to.beginNs + BigInt(Math.round(left * Number(from.beginNs - to.beginNs))), spanNs };
}

/**
 * At most so many round times since the trace began, in seconds as the table writes them.
 * @param {Viewport} view @param {bigint} originNs @param {number} most
 */
export function axisTicks(view, originNs, most) {
  const leastNs = Math.max(1, view.spanNs / Math.max(1, most));
  const decade = 10 ** Math.floor(Math.log10(leastNs));
  const stepNs = BigInt(Math.round(decade * ([1, 2, 5].find((factor) => factor * decade >= leastNs) ?? 10)));
  const decimals = Math.max(0, 10 - String(stepNs).length);
  const digits = new RegExp(decimals ? `^.*\\.( ?\\d){${decimals}}` : '^[^.]*');
  const ticks = [];
  const lastNs = timeAt(view, 1) - originNs;
  for (let sinceNs = ((view.beginNs - originNs) / stepNs) * stepNs; sinceNs <= lastNs; sinceNs += stepNs)
    ticks.push({ at: fractionAt(view, originNs + sinceNs), label: `${formatSeconds(sinceNs).match(digits)?.[0]} s` });
  return { stepNs, ticks };
}
