// Draws the lanes themselves: states, calls, counters and events.
import { legible } from '../../lib/format.js';
import { TONES, palette, toPixel } from './palette.js';
import { eachLit, eachRun } from './runs.js';
import { Strips } from './strips.js';
import { callHeightPx } from './tree.js';

/** @import { Look } from './palette.js' */
/** @import { Piece } from './runs.js' */
/** @import { Surface } from './surface.js' */
/** @import { Lane } from './types.js' */

/** @typedef {{top: number, height: number}} Band in dots */
/** @typedef {Band & {key: string, lane: Lane, pieces: Piece[]}} Track */
/** @typedef {{left: number, right: number, band: Band, look: Look | null, minor: Look | null, label: string}} Bar */

/** Of a bar's height, by a look's level. */
const LEVEL_HEIGHTS = [1, 0.56, 0.12, 0, 0.24];
const [HALF, LINE, NOTHING, STRIPE] = [1, 2, 3, 4];
const TICK_HEIGHTS = [0.25, 0.4, 0.55, 0.7, 0.85, 1];
const LEAST_PX = 2;
const PARTED_PX = 4;
const LABELLED_PX = 26;
/** These fill many lanes, and say no more than their shape does. */
const SPOKEN_FOR = [TONES.blocked.title, TONES.unknown.title];
const VEIL_OPACITY = 0.74;

const strips = new Strips();

/** @param {Band} band @param {number} level @returns {Band} */
function atLevel({ top, height }, level) {
  const inset = Math.round((height * (1 - LEVEL_HEIGHTS[level])) / 2);
  return { top: top + inset, height: Math.max(1, height - 2 * inset) };
}

/** Where a lane's bars are, or those of one depth of calls. @param {Surface} surface @param {Track} track @returns {Band} */
export function barBand(surface, { lane, top, height }, row = 0) {
  const inset = surface.dots(2);
  if (lane.kind !== 'stack') return { top: top + inset, height: height - 2 * inset - surface.hair };
  const callPx = callHeightPx(palette.value.lanePx);
  const [from, to] = [row, row + 1].map((depth) => top + surface.dots(1 + depth * callPx));
  return { top: from, height: to - from - surface.hair };
}

/** Gives a line of pixels for each of some bands, made when first needed. @param {Surface} surface @param {(index: number) => Band} bandOf */
function linesOf(surface, bandOf) {
  /** @type {Uint32Array[]} */
  const lines = [];
  /** @param {Band} band */
  const add = ({ top, height }) => strips.add(surface.width, top, height);
  return (/** @type {number} */ index) => (lines[index] ??= add(bandOf(index)));
}

/**
 * Makes bars of a row's runs. Neighbours of one colour are parted by a line if they are calls, or if both have room
 * for a label; otherwise they join, so that the ticks of a timer do not cut a thread into unreadable pieces.
 * @param {Surface} surface @param {Piece} piece @param {number} row @param {Band} band @param {(bar: Bar) => void} visit
 */
function eachBar(surface, piece, row, band, visit) {
  const { styles, rows, runs = rows?.[row] ?? [] } = piece.slice;
  /** @type {Look[]} */
  const looks = [];
  /** @param {number} style */
  const lookOf = (style) => (style ? (looks[style] ??= palette.value.look(styles[style].tone)) : null);
  const [parted, labelled] = [surface.dots(PARTED_PX), surface.dots(2 * LABELLED_PX)];
  /** @type {Bar | undefined} */
  let last;
  eachRun(surface, piece, runs, 3, (left, right, index) => {
    const [look, minor] = [lookOf(runs[index + 1]), lookOf(runs[index + 2])];
    const label = look ? styles[runs[index + 1]].label : '';
    if (last && last.look === look && last.minor === minor) {
      const isCall = rows || last.label !== label || styles[runs[index + 1]]?.tone === 'syscall';
      const narrowest = Math.min(last.right - last.left, right - left);
      if (!isCall && narrowest < labelled) return void (last.right = right);
      if (look?.level === 0 && last.right - last.left >= parted) last.right--;
    }
    if (last) visit(last);
    last = { left, right, band, look, minor, label };
  });
  if (last) visit(last);
}

/** @param {Surface} surface @param {Track} track @param {number} row @param {Bar[]} bars gets the wide ones */
function paintStates(surface, track, row, bars) {
  const band = barBand(surface, track, row);
  if (band.top > surface.height || band.top + band.height < 0) return;
  const line = linesOf(surface, (level) => atLevel(band, level));
  const [least, wide] = [surface.dots(LEAST_PX), surface.dots(PARTED_PX)];
  for (const piece of track.pieces) {
    eachBar(surface, piece, row, band, (bar) => {
      const { left, right, look, minor } = bar;
      const isDrawn = look && look.level < NOTHING;
      if (isDrawn && (!minor || look.level < LINE)) line(look.level).fill(look.pixel, left, right);
      if (minor)
        line(isDrawn && look.level < LINE ? STRIPE : HALF).fill(minor.pixel, left, Math.max(right, left + least));
      else if (isDrawn && right - left >= wide) bars.push(bar);
    });
  }
}

/** The more events, the taller. @param {Surface} surface @param {Track} track */
function paintTicks(surface, track) {
  const { top, height } = barBand(surface, track);
  const line = linesOf(surface, (step) => {
    const tall = Math.round(height * TICK_HEIGHTS[step]);
    return { top: top + height - tall, height: tall };
  });
  const { pixel } = palette.value.look('event');
  const least = surface.dots(LEAST_PX);
  for (const piece of track.pieces) {
    const { runs = [], high = 1 } = piece.slice;
    eachRun(surface, piece, runs, 2, (left, right, index) => {
      if (!runs[index + 1]) return;
      const x = Math.min(left, surface.width - least);
      const step = Math.round((TICK_HEIGHTS.length - 1) * Math.sqrt(runs[index + 1] / high));
      line(step).fill(pixel, x, Math.max(right, x + least));
    });
  }
}

/** From zero, unless that would flatten the changes. @param {Track} track */
export function scaleOfCounter({ lane, pieces }) {
  const low = Math.min(...pieces.map(({ slice }) => slice.low ?? Infinity));
  const high = Math.max(lane.unit === '%' ? 100 : -Infinity, ...pieces.map(({ slice }) => slice.high ?? -Infinity));
  const fromZero = low >= 0 && (lane.unit === '%' || low < high / 2 || low === high);
  return Number.isFinite(low) ? { low: fromZero ? 0 : low, high } : null;
}

/** An area up to the least value in each bucket, a darker one up to the greatest, and a line along that. @param {Surface} surface @param {Track} track */
function paintCounter(surface, track) {
  const scale = scaleOfCounter(track);
  if (!scale) return;
  const { context, hair } = surface;
  const { top, height } = barBand(surface, track);
  /** @param {number} value */
  const y = (value) => top + Math.round((height - hair) * (1 - (value - scale.low) / (scale.high - scale.low || 1)));
  for (const part of ['area', 'range', 'line']) {
    surface.use(`tone-counter-${part}`);
    for (const piece of track.pieces) {
      const { runs = [] } = piece.slice;
      eachRun(surface, piece, runs, 3, (left, right, index) => {
        if (runs[index + 1] === null) return;
        const [least, most] = [y(runs[index + 1]), y(runs[index + 2])];
        if (part === 'area') return context.fillRect(left, least, right - left, top + height - least);
        if (part === 'range') return least > most && context.fillRect(left, most, right - left, least - most);
        const before = y(runs[index - 1] ?? runs[index + 2]);
        if (before !== most) context.fillRect(left, Math.min(before, most), hair, Math.abs(before - most) + hair);
        context.fillRect(left, most, right - left, hair);
      });
    }
  }
}

/** @param {Surface} surface @param {Bar} bar */
function decorate(surface, { left, right, band, look, label: name }) {
  if (!look) return;
  if (look.hatched) {
    const { top, height } = atLevel(band, look.level);
    surface.hatch('tone-hatching', left, top, right - left, height);
  }
  if (right - left < surface.dots(LABELLED_PX)) return;
  const label = legible(name);
  const padding = surface.dots(4);
  const middle = band.top + band.height / 2;
  if (look.level === 0) {
    surface.context.fillStyle = look.ink;
    surface.context.fillText(
      surface.fitted(label, right - left - 1.5 * padding),
      left + padding,
      Math.round(middle + surface.ratio / 2),
    );
  } else if (!SPOKEN_FOR.includes(label) && surface.textWidth(label) + 12 * padding < right - left) {
    surface.tag('text-faint', 'background', label, Math.round((left + right - surface.textWidth(label)) / 2), middle);
  }
}

/** Covers what the filter does not match. @param {Surface} surface @param {Track} track */
function veil(surface, { lane, pieces, top, height }) {
  if (!pieces[0]?.slice.lit || lane.kind === 'counter') return;
  const line = strips.add(surface.width, top, height - surface.hair);
  line.fill(toPixel(palette.value.colour('background'), VEIL_OPACITY));
  for (const piece of pieces)
    eachLit(surface, piece, (left, right) => line.fill(0, left, Math.max(right, left + surface.dots(LEAST_PX))));
}

/** @param {Surface} surface @param {Track[]} tracks */
export function paintTracks(surface, tracks) {
  /** @type {Bar[]} */
  const bars = [];
  for (const track of tracks) {
    const { kind, rows = 1 } = track.lane;
    if (kind === 'counter') paintCounter(surface, track);
    else if (kind === 'ticks') paintTicks(surface, track);
    else for (let row = 0; row < rows; row++) paintStates(surface, track, row, bars);
  }
  strips.flush(surface.context);
  for (const bar of bars) decorate(surface, bar);
  for (const track of tracks) veil(surface, track);
  strips.flush(surface.context);
}
