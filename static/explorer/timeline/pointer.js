// What the mouse, the wheel and fingers do on the lanes.
import { clamp } from '../../lib/clamp.js';
import { byId } from '../../lib/dom.js';
import { loader } from '../../lib/loader.js';
import { wheelFactor, wheelPx } from '../../lib/wheel.js';
import { enqueue, selectAt } from '../actions.js';
import { tail } from '../model.js';
import { state, update } from '../store.js';
import { pan, view, zoom } from './camera.js';
import { pointAt } from './catalogue.js';
import { chooseItem, selectTime, toggleFold, zoomTo } from './commands.js';
import { spotOf, watchPointers } from './gestures.js';
import { placedMarks } from './overlay.js';
import { palette } from './palette.js';
import { ALL } from './picture.js';
import { cursor, draft, hovered } from './pointing.js';
import { placedAt, scrollBy } from './rows.js';
import { describePoint, describeTime, moveTip, showTip } from './tip.js';
import { callHeightPx } from './tree.js';
import { fractionAt, spanBetween, timeAt } from './viewport.js';

/** @import { Drag, Spot } from './gestures.js' */
/** @import { Slices } from './slices.js' */
/** @import { Surface } from './surface.js' */

const SLACK_PX = 2;
const HANDLE_PX = 4;
const MIDDLE_BUTTON = 4;

/** @param {Surface} surface @param {Spot} at */
const timeOf = (surface, at) => timeAt(view.value, clamp(at.x / surface.widthPx, 0, 1));

/** @param {Spot} at */
const isOnAxis = (at) => at.y < palette.value.axisPx;

/** The lane at a spot, the depth in it, and a way to ask what lies there. @param {Surface} surface @param {Spot} at */
function targetAt(surface, at) {
  const placed = !isOnAxis(at) && placedAt(at.y);
  if (!placed) return null;
  const { lane } = placed.row;
  const row = clamp(Math.floor((at.y - placed.yPx - 1) / callHeightPx(palette.value.lanePx)), 0, (lane.rows ?? 1) - 1);
  const [timeNs, slackNs] = [timeOf(surface, at), (SLACK_PX * view.value.spanNs) / surface.widthPx];
  /** @param {AbortSignal} [signal] */
  const point = async (signal) => (lane.kind === 'group' ? null : pointAt(lane.id, timeNs, { row, slackNs }, signal));
  return { lane, row, timeNs, point };
}

/** If a spot is on an edge of the selection, the time of its other edge. @param {Surface} surface @param {Spot} at */
function oppositeEdge(surface, at) {
  const { selection } = state.value;
  /** @param {string} time */
  const isNear = (time) => Math.abs(fractionAt(view.value, time) * surface.widthPx - at.x) <= HANDLE_PX;
  if (selection && isNear(selection.end)) return BigInt(selection.begin);
  return selection && isNear(selection.begin) ? BigInt(selection.end) : null;
}

/** @param {Surface} surface @param {Spot} at */
function markAt(surface, at) {
  const dot = surface.dots(at.x);
  const slack = surface.dots(HANDLE_PX);
  return isOnAxis(at)
    ? placedMarks(surface).find(({ x, width }) => dot >= x - slack && dot <= x + width + slack)
    : undefined;
}

/** Drags out a selection. @param {bigint} anchorNs @param {(at: Spot) => bigint} toTime @returns {Drag} */
export function measuring(anchorNs, toTime) {
  if (tail.value) tail.set(false);
  return {
    move: (to) => draft.set(spanBetween(anchorNs, toTime(to))),
    end(completed) {
      if (completed) selectTime(draft.value?.begin === draft.value?.end ? null : draft.value);
      draft.set(null);
    },
  };
}

/** The browser scrolls for a finger by itself. @param {Surface} surface @param {boolean} scrolls @returns {Drag} */
const panning = (surface, scrolls) => ({
  move(to, from) {
    pan((from.x - to.x) / surface.widthPx);
    if (scrolls) scrollBy(from.y - to.y);
  },
});

/** @param {Surface} surface @param {Spot} at */
function tap(surface, at) {
  const target = targetAt(surface, at);
  byId('lanes').focus({ preventScroll: true });
  if (!target) return selectTime(markAt(surface, at)?.span ?? null);
  if (target.lane.kind === 'group') return toggleFold(target.lane.id);
  enqueue(async () => {
    const point = await target.point();
    if (point) chooseItem(target.lane.id, target.row, point);
    else update({ lane: target.lane.id, depth: 0, item: null });
    if (typeof point?.rank !== 'number') selectAt(String(target.timeNs), { amends: true });
  });
}

/** @param {Surface} surface @param {Slices} slices */
function hovering(surface, slices) {
  const load = loader(byId('timeline-tip'));
  /** @type {Spot | null} */
  let spot = null;

  /** @param {Spot} at @param {AbortSignal} signal */
  async function explain(at, signal) {
    const target = targetAt(surface, at);
    const point = await target?.point(signal);
    if (!spot) return;
    hovered.set(target && point ? { lane: target.lane.id, row: target.row, span: point } : null);
    if (isOnAxis(at)) showTip(...describeTime(surface, slices.get(ALL)?.slice, at.x, timeOf(surface, at)));
    else showTip(...(target && point ? describePoint(target.lane, point) : []));
  }

  function dismiss() {
    spot = null;
    if (hovered.value) hovered.set(null);
    if (!byId('timeline-tip').hidden) showTip();
  }
  view.watch(dismiss);
  byId('lanes').addEventListener('scroll', dismiss);
  addEventListener('keydown', dismiss);

  return (/** @type {Spot | null} */ at, /** @type {PointerEvent} */ event) => {
    cursor.set(at && at.x / surface.widthPx);
    if (!at) return dismiss();
    spot = at;
    surface.canvas.style.cursor = markAt(surface, at)
      ? 'pointer'
      : oppositeEdge(surface, at) !== null
        ? 'ew-resize'
        : '';
    moveTip(event);
    load((signal) => explain(at, signal));
  };
}

/** Up and down zooms, sideways pans, and with Shift it scrolls. @param {Surface} surface @param {WheelEvent} event @param {number} at a fraction of the viewport */
export function turnWheel(surface, event, at) {
  event.preventDefault();
  const { x, y } = wheelPx(event);
  if (event.shiftKey) scrollBy(y || x);
  else if (Math.abs(x) > Math.abs(y)) pan(x / surface.widthPx);
  else zoom(wheelFactor(event) ** 2, at);
}

/** @param {Surface} surface @param {Slices} slices */
export function mountPointer(surface, slices) {
  const { canvas } = surface;
  watchPointers(canvas, {
    drag(at, { pointerType, shiftKey, buttons }) {
      if (pointerType === 'touch' && !isOnAxis(at)) return panning(surface, false);
      if (shiftKey || buttons === MIDDLE_BUTTON) return panning(surface, true);
      return measuring(oppositeEdge(surface, at) ?? timeOf(surface, at), (to) => timeOf(surface, to));
    },
    tap: (at) => tap(surface, at),
    hover: hovering(surface, slices),
    pinch(factor, at, rightPx) {
      zoom(factor, at.x / surface.widthPx);
      pan(-rightPx / surface.widthPx);
    },
  });
  canvas.ondblclick = (event) => {
    const at = spotOf(canvas, event);
    enqueue(async () => {
      const span = markAt(surface, at)?.span ?? (await targetAt(surface, at)?.point());
      if (span) zoomTo(span);
    });
  };
  canvas.addEventListener('wheel', (event) => turnWheel(surface, event, spotOf(canvas, event).x / surface.widthPx), {
    passive: false,
  });
}
