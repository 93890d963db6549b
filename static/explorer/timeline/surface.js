// A canvas with one pixel for each of the screen's. Its coordinates are those pixels, called dots; "Px" are CSS pixels.
import { clamp } from '../../lib/clamp.js';
import { palette } from './palette.js';
import { fractionAt } from './viewport.js';

/** @import { Slice } from './types.js' */
/** @import { Viewport } from './viewport.js' */

const HATCH_PX = 6;
const KEPT_TEXTS = 5000;

export class Surface {
  widthPx = 0;
  heightPx = 0;
  width = 0;
  height = 0;
  /** Dots to a CSS pixel. */
  ratio = 1;
  /** The dots of a thin line. */
  hair = 1;
  /** @type {Viewport} */
  view = { beginNs: 0n, spanNs: 1 };
  /** @type {Map<string, CanvasPattern>} */
  #hatchings = new Map();
  /** @type {Map<string, number>} */
  #textWidths = new Map();
  #font = '';

  /** @param {HTMLCanvasElement} canvas @param {() => void} onResize */
  constructor(canvas, onResize) {
    this.canvas = canvas;
    this.context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext('2d', { alpha: false }));
    const observer = new ResizeObserver(([entry]) => {
      this.#measure(entry);
      onResize();
    });
    // A move to another screen changes the ratio, and need not change the size.
    (function observe() {
      observer.disconnect();
      observer.observe(canvas);
      matchMedia(`(resolution: ${devicePixelRatio}dppx)`).addEventListener('change', observe, { once: true });
    })();
  }

  /** @param {ResizeObserverEntry} entry */
  #measure({ contentRect, devicePixelContentBoxSize }) {
    this.ratio = devicePixelRatio;
    this.hair = Math.max(1, Math.floor(this.ratio));
    /** The browser's own count is exact, except where it only pretends to have this ratio. @param {number} sizePx @param {number} count */
    const dots = (sizePx, count = 0) => (Math.abs(count - sizePx * this.ratio) <= 1 ? count : this.dots(sizePx));
    this.widthPx = contentRect.width;
    this.heightPx = contentRect.height;
    this.canvas.width = this.width = dots(this.widthPx, devicePixelContentBoxSize?.[0].inlineSize);
    this.canvas.height = this.height = dots(this.heightPx, devicePixelContentBoxSize?.[0].blockSize);
    this.#hatchings.clear();
  }

  /** @param {number} sizePx */
  dots = (sizePx) => Math.round(sizePx * this.ratio);

  /** Where a time is, or a little outside. @param {bigint | string} time */
  x = (time) => Math.round(clamp(fractionAt(this.view, time) * this.width, -this.width, 2 * this.width));

  /** Where a slice's first bucket is, and how wide each is. @param {Slice} slice */
  scaleOf = ({ beginNs, bucketNs }) => ({
    left: fractionAt(this.view, beginNs) * this.width,
    step: (bucketNs / this.view.spanNs) * this.width,
  });

  /** Starts a frame. @param {Viewport} view @param {string} background */
  clear(view, background) {
    const font = `${palette.value.fontPx * this.ratio}px ${palette.value.fontFamily}`;
    if (font !== this.#font || this.#textWidths.size > KEPT_TEXTS) this.#textWidths.clear();
    this.view = view;
    this.context.font = this.#font = font;
    this.context.textBaseline = 'middle';
    this.context.imageSmoothingEnabled = false;
    this.box(background, 0, 0, this.width, this.height);
  }

  /** Sets the fill to a colour of the theme. @param {string} name */
  use(name) {
    this.context.fillStyle = palette.value.colour(name);
  }

  /** @param {string} colour @param {number} x @param {number} y @param {number} width @param {number} height */
  box(colour, x, y, width, height, opacity = 1) {
    this.use(colour);
    this.context.globalAlpha = opacity;
    this.context.fillRect(x, y, width, height);
    this.context.globalAlpha = 1;
  }

  /** @param {string} colour @param {number} x @param {number} y @param {number} width @param {number} height */
  hatch(colour, x, y, width, height) {
    this.context.fillStyle = this.#hatching(palette.value.colour(colour));
    this.context.fillRect(x, y, width, height);
  }

  /** @param {string} colour */
  #hatching(colour) {
    let pattern = this.#hatchings.get(colour);
    if (pattern) return pattern;
    const size = this.dots(HATCH_PX);
    const tile = Object.assign(document.createElement('canvas'), { width: size, height: size });
    const context = /** @type {CanvasRenderingContext2D} */ (tile.getContext('2d'));
    context.fillStyle = colour;
    for (let y = 0; y < size; y++) for (let x = 0; x < this.hair; x++) context.fillRect((size - y + x) % size, y, 1, 1);
    pattern = /** @type {CanvasPattern} */ (this.context.createPattern(tile, 'repeat'));
    this.#hatchings.set(colour, pattern);
    return pattern;
  }

  /** @param {string} colour @param {[number, number][]} corners */
  polygon(colour, ...corners) {
    this.use(colour);
    this.context.beginPath();
    for (const [x, y] of corners) this.context.lineTo(x, y);
    this.context.fill();
  }

  /** @param {string} text */
  textWidth(text) {
    let width = this.#textWidths.get(text);
    if (width === undefined) this.#textWidths.set(text, (width = Math.ceil(this.context.measureText(text).width)));
    return width;
  }

  /** As much of a text as fits, or nothing if that is too little to read. @param {string} text @param {number} room */
  fitted(text, room) {
    const width = this.textWidth(text);
    if (width <= room) return text;
    let length = Math.floor((text.length * room) / width) - 1;
    while (length >= 3 && this.textWidth(`${text.slice(0, length)}…`) > room) length--;
    return length >= 3 ? `${text.slice(0, length)}…` : '';
  }

  /** @param {string} colour @param {string} text @param {number} x @param {number} middle */
  text(colour, text, x, middle) {
    this.use(colour);
    this.context.fillText(text, x, Math.round(middle + this.ratio / 2));
  }

  /** Text on a plate. @param {string} colour @param {string} plate @param {string} text @param {number} x @param {number} middle */
  tag(colour, plate, text, x, middle) {
    const [padding, height] = [this.dots(4), this.dots(palette.value.fontPx + 4)];
    this.use(plate);
    this.context.beginPath();
    this.context.roundRect(
      x - padding,
      Math.round(middle - height / 2),
      this.textWidth(text) + 2 * padding,
      height,
      this.dots(3),
    );
    this.context.fill();
    this.text(colour, text, x, middle);
  }

  /** Draws only between two heights. @param {number} top @param {number} bottom @param {() => void} draw */
  clipped(top, bottom, draw) {
    this.context.save();
    this.context.beginPath();
    this.context.rect(0, top, this.width, bottom - top);
    this.context.clip();
    draw();
    this.context.restore();
  }
}
