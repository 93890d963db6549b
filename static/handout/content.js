// What server/tour/handout.c has put into the file.
import { byId } from '../lib/dom.js';

/** @import { Answer } from '../explorer/reports/types.js' */
/** @import { Catalogue, Point } from '../explorer/timeline/types.js' */
/** @import { FullEvent, Source, Trace } from '../lib/types.js' */

/** @typedef {{id: string, title: string, rank: number, text: number | null, error: string | null}} KeptPicture */
/** @typedef {Omit<Source, 'text'> & {text: number}} KeptSource */

/** Also all that the timeline's route gives. @typedef {{catalogue: Catalogue, left_out: number, point: Point | null}} KeptTimeline */
/** @typedef {{by: string | null, sort: string | null, error: string | null, answer?: Answer}} KeptReport */

/**
 * A `text` is a place in the content's texts.
 * @typedef {object} Slide
 * @property {import('../explorer/tours/stops.js').Stop} stop
 * @property {FullEvent} event
 * @property {KeptPicture[]} pictures
 * @property {KeptSource | null} kernel
 * @property {KeptSource | null} user
 * @property {number | null} timeline a text that spells a KeptTimeline
 * @property {number | null} report one that spells a list of KeptReport
 * @property {string | null} lacks what the stop shows and the file does not hold
 */

/** @returns {Promise<{name: string, trace: Trace, is_tour: boolean, slides: Slide[], texts: string[]}>} */
export function readContent() {
  const bytes = Uint8Array.from(atob(byId('data').dataset.content ?? ''), (letter) => letter.charCodeAt(0));
  return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream('gzip'))).json();
}
