// Shows one view. The drawing may be a stranger's, so it lives in a frame of its own that runs no script and
// can fetch nothing; the page reaches in to move it and to hear clicks.
import { failure, iconButton, make, show } from '../../lib/dom.js';
import { closeUp, confined, cssTransform, fitted, panned, zoomed } from './camera.js';
import { parseDrawing } from './drawing.js';
import { watchGestures } from './gestures.js';
import { TIMING, measurePoses, transition, wantsMotion } from './transition.js';

/** @import { Camera } from '../url.js' */

/**
 * @typedef {object} Picture
 * @property {string} id
 * @property {string} title
 * @property {number} rank
 * @property {string} theme
 * @property {boolean} projected whether it is to be read from the back of a room
 */

/**
 * What a stage needs of its page.
 * @typedef {object} Host
 * @property {{src: string} | {srcdoc: string}} frame where frame.html comes from
 * @property {() => Camera | null} camera null fits the drawing
 * @property {(camera: Camera | null) => void} move must lead to a call of place()
 * @property {(rank: number) => void} select
 * @property {(event: KeyboardEvent) => void} onKey
 */

export const ZOOM_STEP = 1.25;
const KEY_PAN_PX = 60;
/** In projector mode, what counts as legible grows and shrinks with the screen, from this size. */
const SMALL_SCREEN_PX = 620;
const HIGHLIGHTED = '.td-highlight, .uml-current';
/** @type {Record<string, [number, number]>} */
const PAN_KEYS = { ArrowLeft: [1, 0], ArrowRight: [-1, 0], ArrowUp: [0, 1], ArrowDown: [0, -1] };

export class Stage {
  /** What is on show. @type {{picture: Picture, drawing: import('./drawing.js').Drawing} | null} */
  shown = null;

  #frame = make('iframe', { title: 'View' });
  #cover = make('div', { className: 'cover', hidden: true });
  #lifelines = make('div', { className: 'lifelines', hidden: true, ariaHidden: 'true' });
  #fit = make('button', {
    className: 'tool scale',
    title: 'Fit the picture into the pane (0)',
    onclick: () => this.fit(),
  });
  /** Holds the drawing within the frame. @type {HTMLElement | null} */
  #paper = null;
  /** The middle of what the drawing highlights. @type {import('./camera.js').Point | null} */
  #interest = null;
  #ready;
  #slot;
  #host;

  /** @param {HTMLElement} slot @param {Host} host */
  constructor(slot, host) {
    this.#slot = slot;
    this.#host = host;
    this.#frame.setAttribute('sandbox', 'allow-same-origin');
    Object.assign(this.#frame, host.frame);
    this.#ready = new Promise((resolve) => (this.#frame.onload = resolve)).then(() => this.#enterFrame());
    const zoomOut = iconButton('minus', 'Zoom out (−)', () => this.zoom(1 / ZOOM_STEP));
    const zoomIn = iconButton('plus', 'Zoom in (+)', () => this.zoom(ZOOM_STEP));
    this.element = make(
      'div',
      'stage',
      this.#cover,
      this.#frame,
      this.#lifelines,
      make('div', 'zoom-tools', zoomOut, this.#fit, zoomIn),
    );
    new ResizeObserver(() => this.place()).observe(this.#frame);
  }

  /** Resolves once draw() may be called. */
  open() {
    if (!this.element.isConnected) this.#slot.append(this.element);
    return this.#ready;
  }

  /** @param {Picture} picture @param {string | Error} text its SVG, or why there is none */
  draw(picture, text) {
    const drawing =
      text instanceof Error ? null : parseDrawing(text, /** @type {Document} */ (this.#frame.contentDocument));
    const reason = text instanceof Error ? text.message : 'Its stylesheet did not produce SVG.';
    if (drawing) this.#present(picture, drawing);
    else this.clear(failure(`“${picture.title}” cannot be drawn`, reason));
  }

  /** @param {number} factor @param {import('./camera.js').Point} [atPx] */
  zoom(factor, atPx) {
    const { width, height } = this.#sizePx;
    const anchorPx = atPx ? { x: atPx.x - width / 2, y: atPx.y - height / 2 } : { x: 0, y: 0 };
    this.#move((camera) => zoomed(camera, factor, anchorPx));
  }

  /** Where the default is a close-up, goes back and forth between that and the whole drawing. */
  fit() {
    const size = this.shown?.drawing.size;
    const whole = size && this.#closeUp(size) ? fitted(size, this.#sizePx) : null;
    const isWhole = whole?.scale.toFixed(2) === this.#host.camera()?.scale.toFixed(2);
    this.#host.move(isWhole ? null : whole);
  }

  get #sizePx() {
    return { width: this.#frame.clientWidth, height: this.#frame.clientHeight };
  }

  /** @param {import('./camera.js').Size} size */
  #closeUp(size) {
    const magnification = this.shown?.picture.projected ? Math.min(innerWidth, innerHeight) / SMALL_SCREEN_PX : 1;
    return closeUp(size, this.#sizePx, this.#interest, magnification);
  }

  /** @param {import('./camera.js').Size} size */
  #camera(size) {
    return confined(this.#host.camera() ?? this.#closeUp(size) ?? fitted(size, this.#sizePx), size);
  }

  /** @param {(camera: Camera) => Camera} change */
  #move(change) {
    const size = this.shown?.drawing.size;
    if (size) this.#host.move(confined(change(this.#camera(size)), size));
  }

  place() {
    if (!this.shown || !this.#paper) return;
    const camera = this.#camera(this.shown.drawing.size);
    this.#paper.style.transform = cssTransform(camera, this.#sizePx);
    show(this.#lifelines, ...namesAboveSight(this.shown.drawing.svg));
    this.#fit.textContent = `${Math.round(100 * camera.scale)}%`;
    this.#fit.ariaPressed = String(this.#host.camera() === null);
  }

  #enterFrame() {
    const frame = /** @type {Document} */ (this.#frame.contentDocument);
    this.#paper = frame.body.appendChild(frame.createElement('div'));
    watchGestures(frame, {
      pan: (rightPx, downPx) => this.#move((camera) => panned(camera, rightPx, downPx)),
      zoom: (factor, atPx) => this.zoom(factor, atPx),
      tap: (target) => this.#follow(target),
    });
    frame.addEventListener('keydown', (event) => this.#onKey(event));
  }

  /** @param {KeyboardEvent} event */
  #onKey(event) {
    const direction = event.shiftKey && PAN_KEYS[event.key];
    if (direction) this.#move((camera) => panned(camera, KEY_PAN_PX * direction[0], KEY_PAN_PX * direction[1]));
    else if (event.key === 'Enter') this.#follow(/** @type {Element} */ (event.target));
    else this.#host.onKey(event);
  }

  /** @param {Element} target */
  #follow(target) {
    const rank = target.closest('[data-rank]')?.getAttribute('data-rank') ?? '';
    if (/^\d{1,15}$/.test(rank)) this.#host.select(Number(rank));
  }

  /** When zoomed in, pans to what the step has highlighted if none of it is in sight. @param {SVGSVGElement} svg */
  #followHighlight(svg) {
    const { width, height } = this.#sizePx;
    const boxes = [...svg.querySelectorAll(HIGHLIGHTED)].map((element) => element.getBoundingClientRect());
    const [box] = boxes.filter((each) => each.width || each.height);
    const inSight = boxes.some(
      ({ left, top, right, bottom }) => right > 0 && left < width && bottom > 0 && top < height,
    );
    if (!box || inSight || !this.#host.camera()) return;
    const rightPx = box.right > 0 && box.left < width ? 0 : (width - box.left - box.right) / 2;
    const downPx = box.bottom > 0 && box.top < height ? 0 : (height - box.top - box.bottom) / 2;
    this.#move((camera) => panned(camera, rightPx, downPx));
  }

  /** @param {HTMLElement | null} explanation */
  clear(explanation) {
    this.shown = null;
    this.#paper?.replaceChildren();
    show(this.#lifelines);
    show(this.#cover, explanation);
  }

  /** @param {Picture} picture @param {import('./drawing.js').Drawing} drawing */
  #present(picture, drawing) {
    const paper = /** @type {HTMLElement} */ (this.#paper);
    const old = this.shown;
    const continues = old?.picture.id === picture.id && old.picture.theme === picture.theme;
    const before = continues && wantsMotion() && this.#sizePx.width > 0 ? measurePoses(old.drawing.svg) : null;
    const oldTransform = getComputedStyle(paper).transform;

    for (const child of [...paper.children]) if (!before || child !== old?.drawing.svg) child.remove();
    for (const animation of paper.getAnimations()) animation.cancel();
    dress(paper.ownerDocument, picture, drawing);
    paper.prepend(prepared(drawing));
    this.shown = { picture, drawing };
    this.#frame.title = picture.title;
    show(this.#cover);
    this.#interest = middleOfHighlight(drawing) ?? (continues ? this.#interest : null);
    this.place();
    if (continues && old.picture.rank !== picture.rank) this.#followHighlight(drawing.svg);
    if (!old || !before) return;
    transition(old.drawing.svg, before, drawing.svg);
    if (getComputedStyle(paper).transform !== oldTransform)
      paper.animate([{ transform: oldTransform, offset: 0 }], TIMING);
  }
}

/**
 * A drawing that leaves its colours to variables gets the page's, whichever theme the system prefers.
 * @param {Document} frame @param {Picture} picture @param {import('./drawing.js').Drawing} drawing
 */
function dress(frame, { theme, projected }, { text }) {
  const page = getComputedStyle(document.documentElement);
  const colours = [...new Set(text.match(/--[a-z-]{1,40}(?=:)/g))]
    .filter((name) => page.getPropertyValue(name).trim().startsWith('#'))
    .map((name) => `${name}: ${page.getPropertyValue(name)} !important;`);
  const sheet = /** @type {HTMLElement} */ (frame.getElementById('palette'));
  const rule = `svg { ${colours.join(' ')} }`;
  if (sheet.textContent !== rule) sheet.textContent = rule;
  frame.documentElement.dataset.theme = theme;
  frame.documentElement.classList.toggle('projected', projected);
}

/** A label for each lifeline of a sequence diagram whose head is above the pane. @param {SVGSVGElement} svg */
function namesAboveSight(svg) {
  return [...svg.querySelectorAll('.uml-lifeline > text')].flatMap((head) => {
    const { left, right, top } = head.getBoundingClientRect();
    if (top >= 0) return [];
    const label = make('span', {}, head.textContent);
    label.style.left = `${(left + right) / 2}px`;
    return [label];
  });
}

/** In drawing units; null if nothing is highlighted. @param {import('./drawing.js').Drawing} drawing */
function middleOfHighlight({ svg, size }) {
  const box = (svg.querySelector('.uml-current .uml-label') ?? svg.querySelector(HIGHLIGHTED))?.getBoundingClientRect();
  if (!box || !(box.width || box.height)) return null;
  const whole = svg.getBoundingClientRect();
  return {
    x: (((box.left + box.right) / 2 - whole.left) / whole.width) * size.width,
    y: (((box.top + box.bottom) / 2 - whole.top) / whole.height) * size.height,
  };
}

/**
 * Gives a drawing its natural size, and lets the keyboard reach its links.
 * @param {import('./drawing.js').Drawing} drawing
 */
function prepared({ svg, size }) {
  Object.assign(svg.style, { width: `${size.width}px`, height: `${size.height}px` });
  for (const link of svg.querySelectorAll('[data-rank]')) {
    link.setAttribute('tabindex', '0');
    link.setAttribute('role', 'link');
    if (!link.textContent?.trim()) link.setAttribute('aria-label', `Event ${link.getAttribute('data-rank')}`);
  }
  return svg;
}
