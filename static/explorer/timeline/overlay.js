// What is drawn across the lanes: the axis, gaps, marks, the selection and the selected event.
import { clamp } from '../../lib/clamp.js';
import { formatDuration } from '../../lib/format.js';
import { selected } from '../model.js';
import { state } from '../store.js';
import { barBand } from './paint.js';
import { palette } from './palette.js';
import { cursor, hovered, shownSelection } from './pointing.js';
import { placedGaps } from './runs.js';
import { axisTicks, durationOf } from './viewport.js';

/** @import { Span } from '../url.js' */
/** @import { Track } from './paint.js' */
/** @import { Surface } from './surface.js' */
/** @import { Slice } from './types.js' */

const TICK_APART_EMS = 9.5;
const NARROW_GAP_PX = 5;
const LETTERS = 26;

/** @param {Surface} surface */
const axisHeight = (surface) => surface.dots(palette.value.axisPx);

/** @param {Surface} surface @param {bigint} originNs */
export function ticksOf(surface, originNs) {
  const { ticks } = axisTicks(surface.view, originNs, surface.widthPx / (TICK_APART_EMS * palette.value.fontPx));
  return ticks.map(({ at, label }) => ({ x: Math.round(at * surface.width), label }));
}

/** @param {Surface} surface @param {{x: number, label: string}[]} ticks @param {Slice | null | undefined} slice tells the gaps */
export function paintAxis(surface, ticks, slice) {
  const { width, hair } = surface;
  const height = axisHeight(surface);
  surface.box('background', 0, 0, width, height);
  paintGaps(surface, slice, height, height >> 2);
  surface.box('border', 0, height - hair, width, hair);
  const taken = takenOnAxis(surface);
  for (const { x, label } of ticks) {
    const left = x + surface.dots(5);
    const right = left + surface.textWidth(label) + surface.dots(5);
    if (x > 0) surface.box('border-strong', x, height >> 2, hair, height - (height >> 2));
    // Part of a number would read as another number.
    const isWhole = x >= 0 && right <= width && !taken.some(([from, to]) => from < right && to > x);
    if (isWhole) surface.text('text-faint', label, left, height / 2);
  }
}

/** The stretches of the axis that the selection and the marks cover. @param {Surface} surface */
function takenOnAxis(surface) {
  const selection = shownSelection();
  const labels = [...placedMarks(surface), selection && measureLabel(surface, selection)];
  const stretches = labels.flatMap((label) => (label ? [[label.x, label.x + label.width]] : []));
  return selection ? [...stretches, [surface.x(selection.begin), surface.x(selection.end)]] : stretches;
}

/**
 * A tint under a bar: solid for lost events, hatched for damage.
 * @param {Surface} surface @param {Slice | null | undefined} slice @param {number} bottom
 * @param {number} flagBottom how far down the hatching and a narrow gap's bar reach
 */
export function paintGaps(surface, slice, bottom, flagBottom = bottom >> 1) {
  const gaps = placedGaps(surface, slice);
  for (const { x, width } of gaps) surface.box('red-soft', x, 0, width, bottom);
  for (const { gap, x, width } of gaps) {
    const isLoss = gap.kind === 'lost';
    const colour = isLoss ? 'red' : 'purple';
    const isNarrow = width < surface.dots(NARROW_GAP_PX);
    if (!isLoss) surface.hatch(colour, x, 0, width, flagBottom);
    surface.box(colour, x, 0, width, isNarrow ? flagBottom : surface.dots(3));
  }
}

/** @param {Surface} surface @param {Track[]} tracks @param {string | null} id @param {number} row @param {Span | null} span @param {number} thickness */
function outline(surface, tracks, id, row, span, thickness) {
  if (!span) return;
  const [left, right] = [surface.x(span.begin), surface.x(span.end)];
  surface.context.strokeStyle = palette.value.colour('text');
  surface.context.lineWidth = thickness;
  for (const track of tracks.filter(({ lane }) => lane.id === id)) {
    const { top, height } = barBand(surface, track, row);
    surface.context.strokeRect(
      left - thickness / 2,
      top - thickness / 2,
      Math.max(right - left, 1) + thickness,
      height + thickness,
    );
  }
}

/** The current item and the hovered one, and a diamond for the selected event. @param {Surface} surface @param {Track[]} tracks */
export function paintHighlights(surface, tracks) {
  const { lane, depth, item } = state.value;
  if (hovered.value) outline(surface, tracks, hovered.value.lane, hovered.value.row, hovered.value.span, surface.hair);
  outline(surface, tracks, lane, depth, item, surface.dots(2));
  const event = selected.value;
  if (!event?.time) return;
  const x = surface.x(event.time) + surface.hair / 2;
  for (const { lane, top, height } of tracks) {
    if (lane.kind !== 'states' || (lane.tid === undefined ? lane.cpu !== event.cpu : lane.tid !== event.tid)) continue;
    const y = top + (height - surface.hair) / 2;
    /** @param {string} colour @param {number} size */
    const diamond = (colour, size) =>
      surface.polygon(colour, [x, y - size], [x + size, y], [x, y + size], [x - size, y]);
    diamond('background', surface.dots(6));
    diamond('accent', surface.dots(4));
  }
}

/** A shade between two lines, over the whole height. @param {Surface} surface @param {Span} span @param {string} colour @param {number} opacity */
export function paintSpan(surface, span, colour, opacity) {
  const [left, right] = [surface.x(span.begin), surface.x(span.end)];
  surface.box(colour, left, 0, right - left, surface.height, opacity);
  for (const x of [left, right])
    surface.box(colour, x === surface.width ? x - surface.hair : x, 0, surface.hair, surface.height);
}

/** Where a span's label stands on the axis: in its middle, or beside it if it is narrow. @param {Surface} surface @param {Span} span @param {string} text */
function placeLabel(surface, span, text) {
  const [left, right] = [surface.x(span.begin), surface.x(span.end)];
  if (right < 0 || left > surface.width) return null;
  const [from, to] = [Math.max(left, 0), Math.min(right, surface.width)];
  const [width, padding] = [surface.textWidth(text), surface.dots(5)];
  const beside = to + width + 2 * padding < surface.width ? to + padding : from - width - padding;
  const x = to - from > width + 2 * padding ? Math.round((from + to - width) / 2) : beside;
  return { text, x: clamp(x, padding, surface.width - width - padding), width };
}

/** @param {Surface} surface @param {Span} selection */
const measureLabel = (surface, selection) => placeLabel(surface, selection, formatDuration(durationOf(selection)));

/** Marks are lettered in the order in which they were made. @param {Surface} surface */
export function placedMarks(surface) {
  return state.value.marks.flatMap((span, index) => {
    const name = String.fromCharCode(65 + (index % LETTERS)) + (Math.floor(index / LETTERS) || '');
    const place = placeLabel(surface, span, durationOf(span) ? `${name} · ${formatDuration(durationOf(span))}` : name);
    return place ? [{ span, ...place }] : [];
  });
}

/** @param {Surface} surface @param {Span} selection */
function paintMeasure(surface, selection) {
  const [left, right] = [surface.x(selection.begin), surface.x(selection.end)];
  const height = axisHeight(surface);
  surface.box('accent-soft', left, 0, right - left, height - surface.hair);
  surface.box('accent', left, height >> 1, right - left, surface.hair);
  paintSpan(surface, selection, 'accent', 0.1);
  const label = measureLabel(surface, selection);
  if (label) surface.tag('on-accent', 'accent', label.text, label.x, height / 2);
}

/** @param {Surface} surface */
export function paintEventLine(surface) {
  if (!selected.value?.time) return;
  const x = surface.x(selected.value.time);
  const [middle, size] = [x + surface.hair / 2, surface.dots(4)];
  surface.box('accent', x === surface.width ? x - surface.hair : x, 0, surface.hair, surface.height);
  surface.polygon('accent', [middle - size, 0], [middle + size, 0], [middle, 1.5 * size]);
}

/** @param {Surface} surface */
export function paintAcross(surface) {
  const selection = shownSelection();
  if (cursor.value !== null)
    surface.box('text', Math.round(cursor.value * surface.width), 0, surface.hair, surface.height, 0.22);
  for (const span of state.value.marks) paintSpan(surface, span, 'highlight', 0.09);
  if (selection) paintMeasure(surface, selection);
  paintEventLine(surface);
  for (const { text, x } of placedMarks(surface)) surface.tag('background', 'amber', text, x, axisHeight(surface) / 2);
}
