import { legible } from './format.js';
import { shape } from './svg.js';

const RING = 'M8 1.75a6.25 6.25 0 1 0 0 12.5 6.25 6.25 0 0 0 0-12.5z';

/** Strokes on a grid of 16. @type {Record<string, string>} */
const PATHS = {
  bookmark: 'M4 2h8v12l-4-3-4 3z',
  chart: 'M2.5 2v11.5H14M5.5 4.5h7M5.5 7.5h4.5M5.5 10.5h2',
  close: 'M4 4l8 8M12 4l-8 8',
  code: 'M5 4.5L1.5 8 5 11.5M11 4.5L14.5 8 11 11.5M9 3l-2 10',
  diagram: 'M1.5 2.5h5v4h-5zM9.5 9.5h5v4h-5zM4 6.5v5h5.5',
  down: 'M4 6l4 4 4-4',
  exclude: `${RING}M5 8h6`,
  eye: 'M1.2 8S3.6 3.5 8 3.5 14.8 8 14.8 8 12.4 12.5 8 12.5 1.2 8 1.2 8zM8 6a2 2 0 1 0 0 4 2 2 0 0 0 0-4z',
  file: 'M3.5 1.5h6l3 3v10h-9zM9 1.5V5h3.5M6 8.5h4M6 11h4',
  filter: 'M2 3h12L9.5 8.5V13l-3-1.5v-3z',
  fit: 'M1.5 3.5v9M14.5 3.5v9M4 8h8M6 6L4 8l2 2M10 6l2 2-2 2',
  flag: 'M3.5 14.5v-12h9L10.5 5.5l2 3h-9',
  help: `${RING}M6.2 6.4a1.8 1.8 0 1 1 2.7 1.5c-.6.4-.9.7-.9 1.3M8 11.3v.1`,
  info: `${RING}M8 7.5V11M8 5v.1`,
  keyboard: 'M1.5 3.5h13v9h-13zM4 6.5h.1M6.6 6.5h.1M9.3 6.5h.1M12 6.5h.1M5 10h6',
  left: 'M10 3.5L5.5 8l4.5 4.5',
  link: 'M6.5 9.5l3-3M7 4.5l1.2-1.2a3.1 3.1 0 0 1 4.5 4.5L11.5 9M9 11.5l-1.2 1.2a3.1 3.1 0 0 1-4.5-4.5L4.5 7',
  maximise: 'M9.5 2.5h4v4M13.5 2.5L9.5 6.5M6.5 13.5h-4v-4M2.5 13.5l4-4',
  minus: 'M3.5 8h9',
  moon: 'M13.5 9.5A5.8 5.8 0 0 1 6.5 2.5a5.8 5.8 0 1 0 7 7z',
  pause: 'M5.5 3.5v9M10.5 3.5v9',
  pin: 'M5.5 2h5M6.5 2v4.5L4 9.5h8L9.5 6.5V2M8 9.5v5',
  play: 'M4.5 2.8v10.4L13 8z',
  plot: 'M1.5 12.5h3v-6h3.5v3h3v-6h3.5',
  plus: 'M3.5 8h9M8 3.5v9',
  restore: 'M13.5 6.5h-4v-4M9.5 6.5L14 2M2.5 9.5h4v4M6.5 9.5L2 14',
  right: 'M6 3.5L10.5 8 6 12.5',
  save: 'M8 2v8M4.5 7L8 10.5 11.5 7M2.5 13.5h11',
  screen: 'M1.5 2.5h13v8.5h-13zM8 11v3M5 14h6',
  search: 'M7 2.5a4.5 4.5 0 1 0 0 9 4.5 4.5 0 0 0 0-9zM10.3 10.3L14 14',
  share: 'M2 2h4.5v4.5H2zM9.5 2H14v4.5H9.5zM2 9.5h4.5V14H2zM9.5 9.5h2v2H14V14M9.5 14h2M14 9.5v-.1',
  split: 'M1.5 3h13v10h-13zM8 3v10',
  sun: 'M8 5.2a2.8 2.8 0 1 0 0 5.6 2.8 2.8 0 0 0 0-5.6zM8 1v1.5M8 13.5V15M1 8h1.5M13.5 8H15M3 3l1 1M12 12l1 1M3 13l1-1M12 4l1-1',
  target: 'M8 3.5a4.5 4.5 0 1 0 0 9 4.5 4.5 0 0 0 0-9zM8 1v4M8 11v4M1 8h4M11 8h4',
  tour: 'M4 11a1.5 1.5 0 1 0 0 3 1.5 1.5 0 0 0 0-3zM12 2a1.5 1.5 0 1 0 0 3 1.5 1.5 0 0 0 0-3zM5.5 12.5h5a2.25 2.25 0 0 0 0-4.5h-5a2.25 2.25 0 0 1 0-4.5h5',
  trash: 'M2.5 4h11M6 4V2h4v2M4 4l.7 10h6.6L12 4',
  undo: 'M5.5 3L2.5 6l3 3M2.5 6h7a3.5 3.5 0 0 1 0 7H6',
  up: 'M4 10l4-4 4 4',
  warning: 'M8 2l6.5 11.5h-13zM8 6.5v3M8 11.5v.1',
};

/** @param {string} name */
export function icon(name) {
  return shape('svg', { class: 'icon', viewBox: '0 0 16 16', 'aria-hidden': 'true' }, shape('path', { d: PATHS[name] }));
}

/** Makes a button show nothing but an icon. @param {HTMLElement} button @param {string} name @param {string} label */
export function setIcon(button, name, label) {
  button.replaceChildren(icon(name));
  button.title = button.ariaLabel = legible(label);
  return button;
}

/** Draws the icons that the page's markup asks for with data-icon. */
export function drawIcons() {
  for (const element of document.querySelectorAll('[data-icon]')) {
    if (!element.hasChildNodes()) element.ariaLabel = element.getAttribute('title');
    element.prepend(icon(element.getAttribute('data-icon') ?? ''));
  }
}
