// What the pointer is doing over the timeline. It lasts no longer than a gesture, so it is no part of the state.
import { Signal } from '../../lib/signal.js';
import { state } from '../store.js';

/** @import { Span } from '../url.js' */

/** Where the mouse is, as a fraction of the lanes' width. */
export const cursor = new Signal(/** @type {number | null} */ (null));
export const hovered = new Signal(/** @type {{lane: string, row: number, span: Span} | null} */ (null));
/** The selection while it is dragged out. */
export const draft = new Signal(/** @type {Span | null} */ (null));

export const shownSelection = () => draft.value ?? state.value.selection;
