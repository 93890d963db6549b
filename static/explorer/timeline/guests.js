// Lanes that another pane brings along, such as the chain of a critical path. They are shown above all others.
import { Signal } from '../../lib/signal.js';

/**
 * @typedef {object} GuestSegment
 * @property {string} begin
 * @property {string} end
 * @property {string} label
 * @property {string} tone as in the timeline route's styles
 * @property {number | null} [rank] the event that a click selects
 * @property {[string, string][]} [details] lines of its tooltip
 */

/** Segments are in order of time. @typedef {{title: string, note?: string, segments: GuestSegment[]}} GuestLane */

/** Where a segment begins as one of another lane ends, a line joins them. */
export const guests = new Signal(/** @type {{title: string, lanes: GuestLane[]} | null} */ (null));
