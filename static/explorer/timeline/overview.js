// The strip in the timeline's bar: how many events there are over the whole trace, and which part the lanes show.
import { clamp } from '../../lib/clamp.js';
import { byId, make } from '../../lib/dom.js';
import { formatDuration, plural } from '../../lib/format.js';
import { selectAt } from '../actions.js';
import { isTimelineOpen } from '../panes.js';
import { state } from '../store.js';
import { moveTo, pan, view, whole, zoom } from './camera.js';
import { spotOf, watchPointers } from './gestures.js';
import { paintEventLine, paintGaps, paintSpan } from './overlay.js';
import { palette } from './palette.js';
import { ALL } from './picture.js';
import { measuring, turnWheel } from './pointer.js';
import { shownSelection } from './pointing.js';
import { eachRun, piecesOf } from './runs.js';
import { Slices } from './slices.js';
import { Surface } from './surface.js';
import { describeTime, moveTip, showTip } from './tip.js';
import { fractionAt, spanBetween, spanOf, timeAt, viewOf } from './viewport.js';

/** @import { Drag, Spot } from './gestures.js' */
/** @import { Piece } from './runs.js' */

const HANDLE_PX = 5;
const COLUMN_PX = 2;

/**
 * Heights go by the square root, so that a quiet stretch is not mistaken for an empty one.
 * @param {Surface} surface @param {Piece} piece @param {number[]} runs of length and count @param {string} colour
 */
function paintDensity(surface, piece, runs, colour) {
  const { width, height, context } = surface;
  const { high = 1 } = piece.slice;
  surface.use(colour);
  eachRun(surface, piece, runs, 2, (left, right, index) => {
    if (!runs[index + 1]) return;
    const tall = Math.max(surface.dots(3), Math.round(0.82 * height * Math.sqrt(runs[index + 1] / high)));
    const x = Math.min(left, width - surface.dots(COLUMN_PX));
    context.fillRect(x, height - tall, right - x, tall);
  });
}

/** @param {Surface} surface */
function paintWindow(surface) {
  if (!isTimelineOpen() || view.value.spanNs >= surface.view.spanNs) return;
  const { width, height, hair } = surface;
  const { begin, end } = spanOf(view.value);
  const left = clamp(surface.x(begin), 0, width - 3 * hair);
  const right = Math.max(surface.x(end), left + 3 * hair);
  surface.box('surface', 0, 0, left, height, 0.55);
  surface.box('surface', right, 0, width - right, height, 0.55);
  surface.context.lineWidth = hair;
  surface.context.strokeStyle = palette.value.colour('text-muted');
  surface.context.strokeRect(left + hair / 2, hair / 2, right - left - hair, height - hair);
  for (const x of [left - hair, right - 2 * hair]) surface.box('text-muted', x, height >> 2, 3 * hair, height >> 1);
}

/** Folded, a drag selects time. Open, it moves the window, an edge of it, or draws a new one. @param {Surface} surface @param {Spot} at @returns {Drag} */
function drag(surface, at) {
  /** @param {Spot} spot */
  const timeOf = (spot) => timeAt(whole(), clamp(spot.x / surface.widthPx, 0, 1));
  if (!isTimelineOpen()) return measuring(timeOf(at), timeOf);
  const part = partAt(surface, at);
  if (part === 'window')
    return { move: (to, from) => pan((((to.x - from.x) / surface.widthPx) * whole().spanNs) / view.value.spanNs) };
  const anchorNs = part ? timeAt(view.value, part === 'begin' ? 1 : 0) : timeOf(at);
  return { move: (to) => moveTo(viewOf(spanBetween(anchorNs, timeOf(to)))) };
}

/** @param {Surface} surface @param {Spot} at */
function partAt(surface, { x }) {
  if (!isTimelineOpen() || view.value.spanNs >= whole().spanNs) return null;
  const [left, right] = [0, 1].map((edge) => fractionAt(whole(), timeAt(view.value, edge)) * surface.widthPx);
  if (x < left - HANDLE_PX || x > right + HANDLE_PX) return null;
  if (right - left < 3 * HANDLE_PX) return 'window';
  return x < left + HANDLE_PX ? 'begin' : x > right - HANDLE_PX ? 'end' : 'window';
}

/** @param {Surface} surface @param {Slices} slices @param {Spot} at */
function describe(surface, slices, at) {
  const slice = slices.get(ALL)?.slice;
  const runs = slice?.runs ?? [];
  const dot = surface.dots(at.x);
  let count = 0;
  if (slice)
    eachRun(surface, { slice, from: dot, to: dot + 1 }, runs, 2, (_left, _right, index) => (count = runs[index + 1]));
  const density = slice && make('p', 'faint', `${plural(count, 'event')} in ${formatDuration(BigInt(slice.bucketNs))}`);
  return [...describeTime(surface, slice, at.x, timeAt(whole(), at.x / surface.widthPx)), density];
}

/** @param {() => void} onChange asks for a new frame */
export function mountOverview(onChange) {
  const canvas = /** @type {HTMLCanvasElement} */ (byId('overview').firstElementChild);
  const surface = new Surface(canvas, onChange);
  const slices = new Slices(byId('overview'), onChange);
  watchPointers(canvas, {
    drag: (at) => drag(surface, at),
    tap: (at) => selectAt(String(timeAt(whole(), at.x / surface.widthPx))),
    hover(at, event) {
      const part = at && partAt(surface, at);
      canvas.style.cursor = part === 'window' ? 'grab' : part ? 'ew-resize' : '';
      moveTip(event);
      showTip(...(at ? describe(surface, slices, at) : []));
    },
    pinch: (factor) => zoom(factor, 0.5),
  });
  /** @param {WheelEvent} event */
  function onWheel(event) {
    const timeNs = timeAt(whole(), spotOf(canvas, event).x / surface.widthPx);
    if (isTimelineOpen()) turnWheel(surface, event, clamp(fractionAt(view.value, timeNs), 0, 1));
  }
  canvas.addEventListener('wheel', onWheel, { passive: false });

  return {
    fetch: () => surface.width > 0 && slices.want([ALL], [], whole(), surface.widthPx / COLUMN_PX),
    paint() {
      if (surface.width === 0) return;
      const selection = shownSelection();
      surface.clear(whole(), 'background');
      paintGaps(surface, slices.get(ALL)?.slice, surface.height);
      for (const piece of piecesOf(surface, slices.get(ALL))) {
        const { runs = [], matches } = piece.slice;
        paintDensity(surface, piece, runs, matches ? 'tone-blocked' : 'tone-density');
        if (matches) paintDensity(surface, piece, matches, 'accent');
      }
      paintWindow(surface);
      for (const span of state.value.marks) paintSpan(surface, span, 'highlight', 0.15);
      if (selection) paintSpan(surface, selection, 'accent', 0.15);
      paintEventLine(surface);
    },
  };
}
