// The canvas's colours and sizes, which the style sheet decides.
import { byId } from '../../lib/dom.js';
import { Signal } from '../../lib/signal.js';

/**
 * @typedef {object} Look
 * @property {string} colour
 * @property {number} pixel the same, as ImageData holds it
 * @property {string} ink for text on it
 * @property {number} level 0 fills a lane's height, 1 half of it, 2 is a line, and 3 is nothing
 * @property {boolean} hatched
 */

/**
 * The states that have a meaning of their own, in the legend's order. Height and hatching tell them apart without colour.
 * @type {Record<string, {title: string, level?: number, hatched?: boolean}>}
 */
export const TONES = {
  user: { title: 'User' },
  syscall: { title: 'System call' },
  running: { title: 'Running' },
  runnable: { title: 'Runnable', level: 1 },
  blocked: { title: 'Blocked', level: 2 },
  waiting: { title: 'Uninterruptible', level: 1, hatched: true },
  interrupted: { title: 'Interrupted' },
  irq: { title: 'IRQ' },
  softirq: { title: 'Soft IRQ' },
  idle: { title: 'Idle', level: 3 },
  unknown: { title: 'Unknown', level: 1, hatched: true },
  lost: { title: 'Lost events', level: 2 },
  damage: { title: 'Damage', hatched: true },
};

/** @param {string} tone */
export const toneColour = (tone) => (tone.startsWith('#') ? tone : `var(--tone-${tone}, var(--tone-running))`);

/** @param {string} colour "#rrggbb" */
const channels = (colour) => [1, 3, 5].map((at) => parseInt(colour.slice(at, at + 2), 16));

/** @param {string} colour "#rrggbb" @param {number} opacity */
export const toPixel = (colour, opacity = 1) =>
  new Uint32Array(Uint8Array.of(...channels(colour), 255 * opacity).buffer)[0];

class Palette {
  #style = getComputedStyle(byId('timeline'));
  /** @type {Map<string, string>} */
  #colours = new Map();
  /** @type {Map<string, Look>} */
  #looks = new Map();
  #normaliser = /** @type {CanvasRenderingContext2D} */ (document.createElement('canvas').getContext('2d'));

  lanePx = parseFloat(this.#style.getPropertyValue('--lane-height'));
  axisPx = this.lanePx + 4;
  fontPx = parseFloat(getComputedStyle(byId('lanes')).fontSize);
  fontFamily = this.#style.fontFamily;

  /** The value of a CSS variable, as "#rrggbb". @param {string} name */
  colour(name) {
    if (!this.#colours.has(name)) {
      this.#normaliser.fillStyle = this.#style.getPropertyValue(`--${name}`) || this.colour('tone-running');
      this.#colours.set(name, String(this.#normaliser.fillStyle));
    }
    return this.#colours.get(name) ?? '';
  }

  /** @param {string} tone */
  look(tone) {
    let look = this.#looks.get(tone);
    if (look) return look;
    const colour = tone.startsWith('#') ? tone : this.colour(`tone-${tone}`);
    const [red, green, blue] = channels(colour);
    const ink = 0.3 * red + 0.59 * green + 0.11 * blue > 135 ? '#10151d' : '#ffffff';
    const { level = 0, hatched = false } = TONES[tone] ?? {};
    look = { colour, pixel: toPixel(colour), ink, level, hatched };
    this.#looks.set(tone, look);
    return look;
  }
}

export const palette = new Signal(new Palette());

export function followPalette() {
  const refresh = () => palette.set(new Palette());
  new MutationObserver(refresh).observe(document.documentElement, { attributes: true });
  document.fonts.ready.then(refresh);
}
