// What server/tour/handout.c has put into the file.
import { byId } from '../lib/dom.js';

/** @import { FullEvent, Source, Trace } from '../lib/types.js' */

/** @typedef {{id: string, title: string, rank: number, text: number | null, error: string | null}} KeptPicture */
/** @typedef {Omit<Source, 'text'> & {text: number}} KeptSource */

/**
 * A `text` is a place in the content's texts.
 * @typedef {object} Slide
 * @property {import('../explorer/tours/stops.js').Stop} stop
 * @property {FullEvent} event
 * @property {KeptPicture[]} pictures
 * @property {KeptSource | null} kernel
 * @property {KeptSource | null} user
 */

/** @returns {Promise<{name: string, trace: Trace, is_tour: boolean, slides: Slide[], texts: string[]}>} */
export function readContent() {
  const bytes = Uint8Array.from(atob(byId('data').dataset.content ?? ''), (letter) => letter.charCodeAt(0));
  return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream('gzip'))).json();
}
