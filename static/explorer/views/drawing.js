// A rendered view: reading it, and saving it as a file.
import { make } from '../../lib/dom.js';
import { download } from '../../lib/download.js';

const PNG_SCALE = 2;
const MAX_PNG_SIDE_PX = 8192;
const FALLBACK_SIZE = { width: 800, height: 600 };

/** @typedef {{text: string, svg: SVGSVGElement, size: import('./camera.js').Size}} Drawing */

/** @param {SVGSVGElement} svg */
function naturalSize(svg) {
  /** @param {'width' | 'height'} side */
  const stated = (side) =>
    /^[\d.]+(px|pt|pc|mm|cm|in)?$/.test(svg.getAttribute(side) ?? '') ? svg[side].baseVal.value : 0;
  const sizes = [{ width: stated('width'), height: stated('height') }, svg.viewBox.baseVal];
  const { width, height } = sizes.find((size) => size?.width > 0 && size.height > 0) ?? FALLBACK_SIZE;
  return { width, height };
}

/**
 * Parses with the frame's own parser, so that the drawing is never under the page's policy. Null if it is not SVG.
 * @param {string} text @param {Document} frame @returns {Drawing | null}
 */
export function parseDrawing(text, frame) {
  const { DOMParser, SVGSVGElement } = /** @type {typeof globalThis} */ (frame.defaultView);
  const parsed = new DOMParser().parseFromString(text, 'image/svg+xml');
  if (!(parsed.documentElement instanceof SVGSVGElement) || parsed.querySelector('parsererror')) return null;
  const svg = frame.adoptNode(parsed.documentElement);
  return { text, svg, size: naturalSize(svg) };
}

/** @param {Drawing} drawing @param {string} name */
export async function saveSvg({ text }, name) {
  download(new Blob([text], { type: 'image/svg+xml' }), `${name}.svg`);
}

/** @param {Drawing} drawing @param {string} name */
export async function savePng({ text, size }, name) {
  // From a blob: URL, a drawing with a foreignObject would make the canvas unreadable.
  const image = make('img', { src: `data:image/svg+xml,${encodeURIComponent(text)}` });
  await image.decode();
  const scale = Math.min(PNG_SCALE, MAX_PNG_SIDE_PX / Math.max(size.width, size.height));
  const canvas = make('canvas', { width: Math.ceil(size.width * scale), height: Math.ceil(size.height * scale) });
  const context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext('2d'));
  context.drawImage(image, 0, 0, canvas.width, canvas.height);
  download(
    await new Promise((resolve, reject) => canvas.toBlob((blob) => (blob ? resolve(blob) : reject()))),
    `${name}.png`,
  );
}
