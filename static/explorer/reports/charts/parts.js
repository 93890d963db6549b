// What the charts are built from. They are laid out in percentages, so that they follow the pane's size.
import { clamp } from '../../../lib/clamp.js';
import { make } from '../../../lib/dom.js';
import { shape } from '../../../lib/svg.js';
import { sinceStart } from '../cells.js';

/** @import { Span } from '../../url.js' */

const HUES = 12;

/** @type {Record<string, number>} */
const KEY_STEPS = { ArrowLeft: -1, ArrowUp: -1, ArrowRight: 1, ArrowDown: 1 };

/** A drawing that is stretched to fill its box. @param {number} width @param {number} height @param {Node[]} shapes */
export const stretched = (width, height, ...shapes) =>
  shape('svg', { viewBox: `0 0 ${width} ${height}`, preserveAspectRatio: 'none', 'aria-hidden': 'true' }, ...shapes);

/** @template {HTMLElement | SVGElement} T @param {T} element @param {Record<string, string | number>} styles */
export function styled(element, styles) {
  for (const [name, value] of Object.entries(styles)) element.style.setProperty(name, String(value));
  return element;
}

/** @param {number} fraction */
export const percent = (fraction) => `${(100 * fraction).toFixed(3)}%`;

/** The colour that the timeline's flame charts give this function, by the hash of timeline/style.c. @param {string} name */
export function hueOf(name) {
  const hash = new Int8Array(new TextEncoder().encode(name)).reduce((sum, byte) => Math.imul(sum, 33) + byte, 5381);
  return `var(--tone-hue-${(Math.imul(hash, 0x9e3779b1) >>> 16) % HUES})`;
}

/** Where a time lies in a span, from 0 to 1. @param {string} time @param {Span} span */
export function placeIn(time, { begin, end }) {
  const fraction = Number(BigInt(time) - BigInt(begin)) / Math.max(1, Number(BigInt(end) - BigInt(begin)));
  return clamp(fraction, 0, 1);
}

/** @param {MouseEvent} event @param {Element} element @returns {{x: number, y: number}} from 0 to 1 */
export function pointIn({ clientX, clientY }, element) {
  const { left, top, width, height } = element.getBoundingClientRect();
  return { x: (clientX - left) / width, y: (clientY - top) / height };
}

/** @param {[string, string][]} entries each a title and a colour */
export const legend = (entries) =>
  make('ul', 'chart-legend', ...entries.map(([title, colour]) => styled(make('li', {}, title), { '--colour': colour })));

/** @param {string} title @param {Node | null} aside @param {Node[]} content */
export const figure = (title, aside, ...content) =>
  make('figure', {}, make('figcaption', {}, make('strong', {}, title), aside), ...content);

/** @param {Span} span */
export function timeAxis({ begin, end }) {
  const times = [begin, String((BigInt(begin) + BigInt(end)) / 2n), end];
  return make('div', 'chart-times', ...times.map((time) => make('span', {}, sinceStart(time))));
}

/** A drawing over time. @param {Span} span @param {[string, number][]} levels titles, and heights from 0 to 1 @param {Element} drawing */
export function plot(span, levels, drawing) {
  const lines = levels.map(([title, height]) => styled(make('div', 'chart-level', make('span', {}, title)), { bottom: percent(height) }));
  return make('div', 'chart-plot', make('div', 'chart-area', ...lines, drawing), timeAxis(span));
}

/** Makes a box's buttons one stop for Tab, with the arrow keys to move among them. @param {HTMLElement} box @param {number} current */
export function roving(box, current = 0) {
  const buttons = [...box.querySelectorAll('button')];
  buttons.forEach((button, index) => (button.tabIndex = index === Math.max(current, 0) ? 0 : -1));
  box.onkeydown = (event) => {
    if (!KEY_STEPS[event.key] || event.altKey) return;
    event.preventDefault();
    buttons[buttons.findIndex((button) => button === event.target) + KEY_STEPS[event.key]]?.focus();
  };
  return box;
}
