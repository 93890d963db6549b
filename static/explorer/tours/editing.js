// Changes to a tour's stops. The stop on show stays the one on show.
import { isOwner } from '../../lib/api.js';
import { toast } from '../../lib/dom.js';
import { selected } from '../model.js';
import { sentenceOf } from '../present/sentence.js';
import { amend, state } from '../store.js';
import { mainView } from '../views/offer.js';
import { BOOKMARKS, copyOf } from './library.js';
import { NO_TOUR, isSamePicture, savedState, stateOf } from './stops.js';

/** @import { Copy } from './library.js' */

/** The view is named even where it was not chosen, so that a view added later does not take its place. */
export const currentState = () => savedState({ ...state.value, view: mainView()?.id ?? state.value.view });

/** A backquote in a name would start code in the title. */
function currentStop() {
  const event = selected.value?.rank === state.value.event ? selected.value : null;
  const title = event ? sentenceOf(event).textContent?.replace(/\.$/, '').replaceAll('`', '\\x60') : '';
  return { title, note: '', state: currentState() };
}

/** @param {Copy} copy @param {number} stop from 1; 0 for none */
const markStop = (copy, stop) => amend(stop ? { tour: copy.id, stop, asking: false } : NO_TOUR);

/** @param {Copy} copy */
export function addStop(copy) {
  const stop = currentStop();
  copy.edit(({ stops }) => stops.push(stop));
  markStop(copy, copy.tour?.stops.length ?? 0);
}

/** @param {Copy} copy @param {number} from @param {number} to both from 0 */
export function moveStop(copy, from, to) {
  const order = [...(copy.tour?.stops.keys() ?? [])];
  if (from === to || !(to in order)) return;
  order.splice(to, 0, ...order.splice(from, 1));
  copy.edit((tour) => (tour.stops = order.map((index) => tour.stops[index])));
  if (state.value.tour === copy.id) markStop(copy, order.indexOf(state.value.stop - 1) + 1);
}

/** @param {Copy} copy @param {number} index */
export function removeStop(copy, index) {
  const { tour, stop } = state.value;
  copy.edit(({ stops }) => stops.splice(index, 1));
  if (tour === copy.id && index < stop) markStop(copy, index === stop - 1 ? 0 : stop - 1);
}

/** @param {Copy} copy */
export function undo(copy) {
  if (state.value.tour === copy.id) markStop(copy, 0);
  copy.undo();
}

export async function addBookmark() {
  if (!isOwner.value) return toast('Only the owner of this server can add bookmarks. Copy the link instead (C).');
  const stop = currentStop();
  const copy = copyOf(BOOKMARKS);
  await copy.save();
  await copy.refresh();
  if (!copy.tour) return toast(`The bookmarks cannot be read: ${copy.error}`);
  if (copy.tour.stops.some((old) => isSamePicture(stateOf(old), stateOf(stop))))
    return toast('This is bookmarked already.');
  await copy.edit(({ stops }) => stops.push(stop));
  toast(copy.fault ? 'The bookmark is not saved yet. See Tours (E).' : 'Bookmarked. See Tours (E).');
}
