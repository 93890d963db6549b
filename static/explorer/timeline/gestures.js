// Turns the pointer events of a canvas into taps, drags, pinches and turns of the wheel.

/** In CSS pixels from the canvas's corner. @typedef {{x: number, y: number}} Spot */
/** @typedef {{move: (to: Spot, from: Spot) => void, end?: (completed: boolean) => void}} Drag */

/**
 * @typedef {object} Gestures
 * @property {(at: Spot, event: PointerEvent) => Drag} drag begins one
 * @property {(at: Spot) => void} tap
 * @property {(at: Spot | null, event: PointerEvent) => void} hover
 * @property {(factor: number, at: Spot, rightPx: number) => void} pinch
 */

const DRAG_PX = { mouse: 3, touch: 8 };
const LEAST_PINCH_PX = 20;

/** @param {HTMLElement} element @param {MouseEvent} event @returns {Spot} */
export function spotOf(element, { clientX, clientY }) {
  const { left, top } = element.getBoundingClientRect();
  return { x: clientX - left, y: clientY - top };
}

/** @param {Spot} a @param {Spot} b */
const apart = (a, b) => Math.max(LEAST_PINCH_PX, Math.hypot(a.x - b.x, a.y - b.y));

/** @param {HTMLElement} element @param {Gestures} gestures */
export function watchPointers(element, { drag, tap, hover, pinch }) {
  /** Where each pointer that is down last counted. @type {Map<number, Spot>} */
  const pointers = new Map();
  /** @type {Drag | null} */
  let dragging = null;
  let mayTap = false;

  /** @param {boolean} completed */
  function endDrag(completed) {
    dragging?.end?.(completed);
    dragging = null;
  }

  element.onpointerdown = (event) => {
    if (event.button > 1) return;
    if (event.button === 1) event.preventDefault();
    if (event.isPrimary) pointers.clear();
    endDrag(false);
    mayTap = event.isPrimary && event.button === 0;
    pointers.set(event.pointerId, spotOf(element, event));
    element.setPointerCapture(event.pointerId);
  };
  element.onpointermove = (event) => {
    const [from, to] = [pointers.get(event.pointerId), spotOf(element, event)];
    if (!from) return event.pointerType !== 'touch' && hover(to, event);
    const leastPx = event.pointerType === 'touch' ? DRAG_PX.touch : DRAG_PX.mouse;
    if (mayTap && Math.hypot(to.x - from.x, to.y - from.y) < leastPx) return;
    mayTap = false;
    hover(null, event);
    pointers.set(event.pointerId, to);
    const other = [...pointers].find(([id]) => id !== event.pointerId)?.[1];
    if (other)
      pinch(apart(other, to) / apart(other, from), { x: (other.x + from.x) / 2, y: to.y }, (to.x - from.x) / 2);
    else (dragging ??= drag(from, event)).move(to, from);
  };
  element.onpointerup = element.onpointercancel = (event) => {
    const from = pointers.get(event.pointerId);
    pointers.delete(event.pointerId);
    endDrag(event.type === 'pointerup');
    if (from && mayTap && event.type === 'pointerup') tap(from);
  };
  element.onpointerleave = (event) => hover(null, event);
}
