// The tooltip.
import { clamp } from '../../lib/clamp.js';
import { byId, make, show } from '../../lib/dom.js';
import { formatDuration, formatTime, plural } from '../../lib/format.js';
import { trace } from '../model.js';
import { formatAmount } from './amount.js';
import { swatch } from './legend.js';
import { placedGaps } from './runs.js';
import { nameOf } from './tree.js';
import { durationOf } from './viewport.js';

/** @import { Child } from '../../lib/dom.js' */
/** @import { Surface } from './surface.js' */
/** @import { Lane, Point, Slice } from './types.js' */

const OFFSET_PX = 14;
const GAP_SLACK_PX = 2;

const tip = byId('timeline-tip');
let anchor = { x: 0, y: 0 };

/** @param {{x: number, y: number}} at in the window */
export function moveTip(at) {
  anchor = { x: at.x, y: at.y };
  if (tip.hidden) return;
  const { offsetWidth, offsetHeight } = tip;
  /** @param {number} from @param {number} size @param {number} room */
  const side = (from, size, room) =>
    clamp(from + OFFSET_PX + size < room ? from + OFFSET_PX : from - OFFSET_PX - size, 0, room);
  tip.style.translate = `${Math.round(side(at.x, offsetWidth, innerWidth))}px ${Math.round(side(at.y, offsetHeight, innerHeight))}px`;
}

/** With nothing to show, it goes. @param {Child[]} content */
export function showTip(...content) {
  show(tip, ...content);
  moveTip(anchor);
}

/** @param {string[][]} pairs */
const facts = (pairs) =>
  make('dl', {}, ...pairs.flatMap(([name, text]) => [make('dt', {}, name), make('dd', {}, text)]));

/** @param {bigint | string} time */
export const seconds = (time) => `${formatTime(String(time), trace.value)} s`;

/** An item's colour, name and duration. @param {Lane} lane @param {Point} point */
export const headline = (lane, point) => [
  point.tone && swatch(point.tone),
  make('strong', {}, typeof point.value === 'number' ? formatAmount(point.value, lane.unit) : point.label),
  durationOf(point) > 0 && make('span', 'duration', formatDuration(durationOf(point))),
];

/** @param {Lane} lane @param {Point} point */
export function describePoint(lane, point) {
  const times =
    point.begin === point.end
      ? [['At', seconds(point.begin)]]
      : [
          ['From', seconds(point.begin)],
          ['To', seconds(point.end)],
        ];
  const where = make('p', 'faint', nameOf(lane));
  return [make('h3', {}, ...headline(lane, point)), where, facts([...(point.details ?? []), ...times])];
}

/** The time at a place on the axis or the overview, and what is missing there. @param {Surface} surface @param {Slice | null | undefined} slice @param {number} xPx @param {bigint} timeNs */
export function describeTime(surface, slice, xPx, timeNs) {
  const [at, slack] = [surface.dots(xPx), surface.dots(GAP_SLACK_PX)];
  const gaps = placedGaps(surface, slice).filter(({ x, width }) => at >= x - slack && at <= x + width + slack);
  const lines = gaps.slice(0, 4).map(({ gap: { kind, events, cpu, text } }) => {
    const what = kind === 'lost' ? `${events ? plural(events, 'event') : 'Events'} lost` : `Damage: ${text}`;
    return make('p', 'fault', what, cpu !== null && ` on CPU ${cpu}`);
  });
  return [make('h3', {}, seconds(timeNs)), ...lines];
}
