// Dragging, pinching and the wheel, within a view's frame.
import { wheelFactor } from '../../lib/wheel.js';

/** @import { Point } from './camera.js' */

const DRAG_PX = 4;

/**
 * @typedef {object} Gestures
 * @property {(rightPx: number, downPx: number) => void} pan
 * @property {(factor: number, atPx: Point) => void} zoom
 * @property {(target: Element) => void} tap
 */

/** @param {Point} a @param {Point} b */
const distance = (a, b) => Math.hypot(a.x - b.x, a.y - b.y);

/** @param {Document} frame @param {Gestures} gestures */
export function watchGestures(frame, { pan, zoom, tap }) {
  /** @type {Map<number, Point>} */
  const pointers = new Map();
  let dragging = false;

  frame.addEventListener('pointerdown', (event) => {
    const { button, pointerId, isPrimary, x, y } = event;
    if (button !== 0) return;
    event.preventDefault();
    frame.defaultView?.focus();
    if (isPrimary) pointers.clear();
    dragging = !isPrimary;
    pointers.set(pointerId, { x, y });
  });
  frame.addEventListener('pointermove', ({ pointerId, buttons, x, y }) => {
    const last = pointers.get(pointerId);
    if (!last || !buttons || (!dragging && distance(last, { x, y }) < DRAG_PX)) return;
    dragging = true;
    frame.documentElement.setPointerCapture(pointerId);
    pointers.set(pointerId, { x, y });
    const other = [...pointers].find(([id]) => id !== pointerId)?.[1];
    if (other) zoom(distance(other, { x, y }) / Math.max(1, distance(other, last)), other);
    else pan(x - last.x, y - last.y);
  });
  for (const type of /** @type {const} */ (['pointerup', 'pointercancel'])) {
    frame.addEventListener(type, ({ pointerId }) => pointers.delete(pointerId));
  }
  frame.addEventListener('click', (event) => {
    // No link or form in a drawing may take the frame anywhere.
    event.preventDefault();
    if (!dragging) tap(/** @type {Element} */ (event.target));
  });
  frame.addEventListener('dragstart', (event) => event.preventDefault());

  /** @param {WheelEvent} event */
  function onWheel(event) {
    event.preventDefault();
    zoom(wheelFactor(event), event);
  }
  frame.addEventListener('wheel', onWheel, { passive: false });
}
