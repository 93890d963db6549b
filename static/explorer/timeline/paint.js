// Draws the lanes themselves: states, calls, counters and events.
import { formatAmount } from './amount.js';
import { palette, toPixel } from './palette.js';
import { eachLit, eachRun } from './runs.js';
import { Strips } from './strips.js';
import { callHeightPx } from './tree.js';

/** @import { Look } from './palette.js' */
/** @import { Piece } from './runs.js' */
/** @import { Surface } from './surface.js' */
/** @import { Lane } from './types.js' */

/** @typedef {{top: number, height: number}} Band in dots */
/** @typedef {Band & {lane: Lane, pieces: Piece[]}} Track */
/** A run that is wide enough for more than its colour. @typedef {{left: number, right: number, band: Band, look: Look, label: string}} Bar */

/** Of a bar's height, by a look's level. */
const LEVEL_HEIGHTS = [1, 0.56, 0.12];
const PARTED_PX = 4;
const LABELLED_PX = 26;
const VEIL_OPACITY = 0.8;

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

/** Gives the line of pixels for each level of a band, made when first needed. @param {Surface} surface @param {Band} band */
function linesOf(surface, band) {
  /** @type {Uint32Array[]} */
  const lines = [];
  /** @param {number} level */
  function add(level) {
    const { top, height } = atLevel(band, level);
    return strips.add(surface.width, top, height);
  }
  return (/** @type {number} */ level) => (lines[level] ??= add(level));
}

/** @param {Surface} surface @param {Track} track @param {number} row @param {Bar[]} bars gets the wide ones */
function paintStates(surface, track, row, bars) {
  const band = barBand(surface, track, row);
  if (band.top > surface.height || band.top + band.height < 0) return;
  const line = linesOf(surface, band);
  const parted = surface.dots(PARTED_PX);
  for (const piece of track.pieces) {
    const { styles, rows, runs = rows?.[row] ?? [] } = piece.slice;
    /** @type {Look[]} */
    const looks = [];
    const lookOf = (/** @type {number} */ style) => (looks[style] ??= palette.value.look(styles[style].tone));
    eachRun(surface, piece, runs, 3, (left, right, index) => {
      const [style, minor] = [runs[index + 1], runs[index + 2]];
      if (minor) return void line(1).fill(lookOf(minor).pixel, left, right);
      const look = style && lookOf(style);
      if (!look || look.level >= LEVEL_HEIGHTS.length) return;
      const wide = right - left >= parted;
      const touches = wide && look.level === 0 && right < piece.to;
      line(look.level).fill(look.pixel, left, touches ? right - 1 : right);
      if (wide) bars.push({ left, right, band, look, label: styles[style].label });
    });
  }
}

/** The more events, the taller and the stronger. @param {Surface} surface @param {Track} track */
function paintTicks(surface, track) {
  const line = linesOf(surface, barBand(surface, track));
  const colour = palette.value.colour('tone-event');
  const shades = [0.55, 0.7, 0.85, 1].map((opacity) => toPixel(colour, opacity));
  const least = surface.dots(2);
  for (const piece of track.pieces) {
    const { runs = [], high = 1 } = piece.slice;
    eachRun(surface, piece, runs, 2, (left, right, index) => {
      if (!runs[index + 1]) return;
      const shade = Math.round((shades.length - 1) * Math.sqrt(runs[index + 1] / high));
      const x = Math.min(left, surface.width - least);
      line(shade > 1 ? 0 : 1).fill(shades[shade], x, Math.max(right, x + least));
    });
  }
}

/** From zero, unless that would flatten the changes. @param {Track} track */
function scaleOfCounter({ lane, pieces }) {
  const low = Math.min(...pieces.map(({ slice }) => slice.low ?? Infinity));
  const high = Math.max(lane.unit === '%' ? 100 : -Infinity, ...pieces.map(({ slice }) => slice.high ?? -Infinity));
  const fromZero = low >= 0 && (lane.unit === '%' || low < high / 2 || low === high);
  return Number.isFinite(low) ? { low: fromZero ? 0 : low, high } : null;
}

/** An area up to the least value in each bucket, and a line that spans from there to the greatest. @param {Surface} surface @param {Track} track */
function paintCounter(surface, track) {
  const scale = scaleOfCounter(track);
  if (!scale) return;
  const { context, hair } = surface;
  const { top, height } = barBand(surface, track);
  /** @param {number} value */
  const y = (value) => top + Math.round((height - hair) * (1 - (value - scale.low) / (scale.high - scale.low || 1)));
  for (const part of ['area', 'line']) {
    surface.use(`tone-counter-${part}`);
    for (const piece of track.pieces) {
      const { runs = [] } = piece.slice;
      eachRun(surface, piece, runs, 3, (left, right, index) => {
        if (runs[index + 1] === null) return;
        const [least, most] = [y(runs[index + 1]), y(runs[index + 2])];
        if (part === 'area') context.fillRect(left, least, right - left, top + height - least);
        else context.fillRect(left, most, right - left, least - most + hair);
      });
    }
  }
  const amounts = [scale.low, scale.high].map((value) => formatAmount(value, track.lane.unit));
  surface.tag(
    'text-muted',
    'background',
    amounts.join(' – '),
    surface.dots(6),
    top + surface.dots(palette.value.fontPx / 2 + 2),
  );
}

/** @param {Surface} surface @param {Bar} bar */
function decorate(surface, { left, right, band, look, label }) {
  if (look.hatched) {
    const { top, height } = atLevel(band, look.level);
    surface.hatch('tone-hatching', left, top, right - left, height);
  }
  if (right - left < surface.dots(LABELLED_PX)) return;
  const padding = surface.dots(4);
  const middle = band.top + band.height / 2;
  if (look.level === 0) {
    surface.context.fillStyle = look.ink;
    surface.context.fillText(
      surface.fitted(label, right - left - 1.5 * padding),
      left + padding,
      Math.round(middle + surface.ratio / 2),
    );
  } else if (surface.textWidth(label) + 12 * padding < right - left) {
    surface.tag('text-faint', 'background', label, Math.round((left + right - surface.textWidth(label)) / 2), middle);
  }
}

/** Covers what the filter does not match. @param {Surface} surface @param {Track} track */
function veil(surface, { pieces, top, height }) {
  if (!pieces[0]?.slice.lit) return;
  const line = strips.add(surface.width, top, height - surface.hair);
  line.fill(toPixel(palette.value.colour('background'), VEIL_OPACITY));
  for (const piece of pieces)
    eachLit(surface, piece, (left, right) => line.fill(0, left, Math.max(right, left + surface.dots(2))));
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
