// Where a drawing is in its pane. Drawing units are the pixels of the drawing at its natural size.
import { clamp } from '../../lib/clamp.js';
import { SCALE } from '../url.js';

/** @import { Camera } from '../url.js' */
/** @typedef {{width: number, height: number}} Size */
/** @typedef {{x: number, y: number}} Point */

const MARGIN_PX = 12;
const SMALLEST_LEGIBLE_SCALE = 0.6;
/** A phone is held closer than a desk's screen. */
const PHONE = { widthPx: 480, smallestLegibleScale: 0.45 };
const CLOSE_UP_SCALE = 0.8;
const PROJECTED_CLOSE_UP_SCALE = 1;

/**
 * A small drawing grows only as far as a large pane warrants.
 * @param {Size} drawing
 * @param {Size} panePx
 * @returns {Camera}
 */
export function fitted(drawing, panePx) {
  const largest = Math.max(1.25, Math.min(panePx.width / 640, panePx.height / 360));
  const fitting = Math.min(
    (panePx.width - 2 * MARGIN_PX) / drawing.width,
    (panePx.height - 2 * MARGIN_PX) / drawing.height,
  );
  return { scale: clamp(fitting, SCALE.min, largest), x: drawing.width / 2, y: drawing.height / 2 };
}

/**
 * A drawing too large to read when fitted is shown close to its point of interest. Null for any other.
 * @param {Size} drawing
 * @param {Size} panePx
 * @param {Point | null} interest
 * @param {number} magnification how much larger than on a desk it must be
 * @returns {Camera | null}
 */
export function closeUp(drawing, panePx, interest, magnification = 1) {
  const legible = panePx.width <= PHONE.widthPx ? PHONE.smallestLegibleScale : SMALLEST_LEGIBLE_SCALE;
  if (!interest || fitted(drawing, panePx).scale >= legible * magnification) return null;
  const scale = magnification > 1 ? PROJECTED_CLOSE_UP_SCALE * magnification : CLOSE_UP_SCALE;
  /** @param {number} at @param {number} length @param {number} paneLengthPx */
  function within(at, length, paneLengthPx) {
    const half = Math.min((paneLengthPx / 2 - MARGIN_PX) / scale, length / 2);
    return clamp(at, half, length - half);
  }
  const x = within(interest.x, drawing.width, panePx.width);
  return { scale, x, y: within(interest.y, drawing.height, panePx.height) };
}

/** @param {Camera} camera @param {number} rightPx @param {number} downPx @returns {Camera} */
export const panned = ({ scale, x, y }, rightPx, downPx) => ({ scale, x: x - rightPx / scale, y: y - downPx / scale });

/**
 * The point that is `anchorPx` from the middle of the pane stays put.
 * @param {Camera} camera
 * @param {number} factor
 * @param {Point} anchorPx
 */
export function zoomed(camera, factor, anchorPx) {
  const scale = clamp(camera.scale * factor, SCALE.min, SCALE.max);
  return panned({ ...panned(camera, -anchorPx.x, -anchorPx.y), scale }, anchorPx.x, anchorPx.y);
}

/** Keeps part of the drawing in sight. @param {Camera} camera @param {Size} drawing @returns {Camera} */
export function confined({ scale, x, y }, drawing) {
  return { scale, x: clamp(x, 0, drawing.width), y: clamp(y, 0, drawing.height) };
}

/** @param {Camera} camera @param {Size} panePx */
export function cssTransform({ scale, x, y }, panePx) {
  return `translate(${Math.round(panePx.width / 2 - x * scale)}px, ${Math.round(panePx.height / 2 - y * scale)}px) scale(${scale})`;
}
