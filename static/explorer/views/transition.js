// Turns one picture of a view into the next: elements with the same id move, new ones fade in, gone ones fade out.

export const TIMING = { duration: 260, easing: 'cubic-bezier(0.3, 0, 0.2, 1)' };

/** Beyond this, measuring would make a step feel slow. */
const MAX_ELEMENTS = 1500;
const DRAWN = 'g, a, use, image, text, foreignObject, path, rect, circle, ellipse, line, polyline, polygon';
const UNDRAWN = 'defs, marker, symbol, clipPath, mask, pattern';
const BLENDED = ['fill', 'stroke', 'opacity', 'd'];

/**
 * An element as it is now, in drawing units.
 * @typedef {object} Pose
 * @property {SVGGraphicsElement} element
 * @property {DOMRect} box
 * @property {DOMPoint} origin of its own coordinates
 * @property {DOMMatrix} toParent from drawing units to its parent's coordinates
 * @property {Record<string, string>} style
 */

/** @typedef {Map<string, Pose>} Poses */

export const wantsMotion = () => !matchMedia('(prefers-reduced-motion: reduce)').matches;

/** @param {Element | null} element */
const screenMatrix = (element) =>
  DOMMatrix.fromMatrix(/** @type {SVGGraphicsElement} */ (element).getScreenCTM?.() ?? undefined);

/**
 * The visible elements that have an id, parents first; null if there are too many.
 * @param {SVGSVGElement} svg
 * @returns {Poses | null}
 */
export function measurePoses(svg) {
  const elements = /** @type {NodeListOf<SVGGraphicsElement>} */ (
    svg.querySelectorAll(`[id]:is(${DRAWN}):not(:is(${UNDRAWN}) *)`)
  );
  if (elements.length > MAX_ELEMENTS) return null;
  const frame = svg.getBoundingClientRect();
  const scale = frame.width / parseFloat(svg.style.width);
  const toDrawing = new DOMMatrix().scale(1 / scale).translate(-frame.x, -frame.y);
  const poses = new Map();
  for (const element of elements) {
    const { x, y, width, height } = element.getBoundingClientRect();
    const computed = getComputedStyle(element);
    if ((!width && !height) || computed.visibility !== 'visible') continue;
    poses.set(element.id, {
      element,
      box: new DOMRect((x - frame.x) / scale, (y - frame.y) / scale, width / scale, height / scale),
      origin: toDrawing.multiply(screenMatrix(element)).transformPoint(ownPosition(element)),
      toParent: toDrawing.multiply(screenMatrix(element.parentElement)).inverse(),
      style: Object.fromEntries(BLENDED.map((name) => [name, computed.getPropertyValue(name)])),
    });
  }
  return poses;
}

/** @param {Element} element */
function ownPosition(element) {
  /** @param {string} axis */
  const coordinate = (axis) => parseFloat(element.getAttribute(axis) ?? element.getAttribute(`c${axis}`) ?? '') || 0;
  return { x: coordinate('x'), y: coordinate('y') };
}

/**
 * How far back an element was. The box of a text or of a group changes with what it holds, so where the
 * size differs, only its origin can tell. A path's outline is blended instead.
 * @param {Pose} was @param {Pose} now
 */
function displacement(was, now) {
  const sameSize = Math.abs(was.box.width - now.box.width) + Math.abs(was.box.height - now.box.height) < 1;
  const [from, to] = sameSize && now.element.localName !== 'path' ? [was.box, now.box] : [was.origin, now.origin];
  return { x: from.x - to.x, y: from.y - to.y };
}

/** @param {Element} element @param {Poses} poses */
function posedAncestor(element, poses) {
  for (let ancestor = element.parentElement; ancestor; ancestor = ancestor.parentElement) {
    if (poses.has(ancestor.id)) return ancestor.id;
  }
  return '';
}

/** @param {Pose} was @param {Pose} now @param {{x: number, y: number}} shift beyond what its ancestors make */
function glide(was, now, shift) {
  const changed = BLENDED.filter((name) => was.style[name] !== now.style[name]);
  /** @type {Keyframe} */
  const start = Object.fromEntries(changed.map((name) => [name, was.style[name]]));
  if (Math.hypot(shift.x, shift.y) > 0.5) {
    const { x, y } = now.toParent.transformPoint({ ...shift, w: 0 });
    start.translate = `${x}px ${y}px`;
  }
  if (Object.keys(start).length) now.element.animate([{ ...start, offset: 0 }], TIMING);
}

/**
 * The old picture stays for a moment, with only what has gone still visible.
 * @param {SVGSVGElement} old
 * @param {Pose[]} gone
 * @param {Pose[]} kept
 */
function fadeOut(old, gone, kept) {
  if (gone.length === 0) return old.remove();
  for (const style of old.querySelectorAll('style')) style.remove();
  old.setAttribute('aria-hidden', 'true');
  Object.assign(old.style, { visibility: 'hidden', pointerEvents: 'none' });
  for (const { element } of kept) element.style.visibility = 'hidden';
  for (const { element } of gone) element.style.visibility = 'visible';
  old.animate({ opacity: [1, 0] }, TIMING).onfinish = () => old.remove();
}

/**
 * Both pictures are in the document; this removes the old one.
 * @param {SVGSVGElement} old
 * @param {Poses} before
 * @param {SVGSVGElement} svg
 */
export function transition(old, before, svg) {
  const after = measurePoses(svg);
  if (!after) return old.remove();
  const shifts = new Map([['', { x: 0, y: 0 }]]);
  for (const [id, now] of after) {
    const was = before.get(id);
    const ancestor = posedAncestor(now.element, after);
    const inherited = shifts.get(ancestor) ?? { x: 0, y: 0 };
    const shift = was ? displacement(was, now) : inherited;
    shifts.set(id, shift);
    if (was) glide(was, now, { x: shift.x - inherited.x, y: shift.y - inherited.y });
    else if (!ancestor || before.has(ancestor)) now.element.animate([{ opacity: 0, offset: 0 }], TIMING);
  }
  const poses = [...before.values()];
  fadeOut(
    old,
    poses.filter(({ element }) => !after.has(element.id)),
    poses.filter(({ element }) => after.has(element.id)),
  );
}
