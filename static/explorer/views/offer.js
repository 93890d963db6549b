// Which views there are for the selected event, and which of them are shown.
import { refusal } from '../../lib/api.js';
import { loader } from '../../lib/loader.js';
import { Signal, react } from '../../lib/signal.js';
import { selected, views } from '../model.js';
import { state } from '../store.js';
import { matchesOf } from './catalogue.js';

/** @import { ViewSummary } from '../../lib/types.js' */

/**
 * A view, the event that it is drawn for, and whether that is an earlier one than the selected.
 * @typedef {ViewSummary & {rank: number, held: boolean}} Offer
 */

/** Best first; null without a selected event. */
export const offers = new Signal(/** @type {Offer[] | null} */ (null));

export const offered = () => offers.value ?? [];

/** The view that the state asks for, if a mistake in its files keeps it from matching anything. */
export const brokenView = () =>
  views.value.find(({ id, error }) => id === state.value.view && error && !offered().some((view) => view.id === id));

/** The one that the state prefers, or else the best. @param {Offer[]} among @returns {Offer | undefined} */
const chosen = (among) => among.find(({ id }) => id === state.value.view) ?? among[0];

export const mainView = () => (brokenView() ? undefined : chosen(offered()));

export const otherViews = () => offered().filter((view) => view !== mainView());

/** @returns {Offer | undefined} */
export function besideView() {
  if (!state.value.beside || !mainView()) return undefined;
  return otherViews().find(({ id }) => id === state.value.beside) ?? otherViews()[0];
}

/**
 * A chosen view of priority above 0 draws a lasting state, which still holds at the events between its own.
 * @param {ViewSummary[]} matching
 */
function viewToHold(matching) {
  const view = views.value.find(({ id, priority }) => id === state.value.view && priority > 0);
  return view && !matching.some(({ id }) => id === view.id) ? view : undefined;
}

/** @param {{rank: number, views: ViewSummary[]}} event @returns {Offer[]} */
const ownOffers = ({ rank, views: matching }) => matching.map((view) => ({ ...view, rank, held: false }));

/** What would be drawn anew if this event were selected. @param {{rank: number, views: ViewSummary[]}} event */
export const mainViewAt = (event) => (viewToHold(event.views) ? undefined : chosen(ownOffers(event)));

/** As the server orders them, so that the tabs hold still. @param {Offer} a @param {Offer} b */
const byRanking = (a, b) => b.priority - a.priority || (a.id < b.id ? -1 : 1);

/** @param {HTMLElement} pane is marked busy meanwhile */
export function followOffers(pane) {
  const load = loader(pane);
  function wanted() {
    const event = selected.value;
    return event && { rank: event.rank, views: event.views, hold: viewToHold(event.views) };
  }
  react([selected, state, views], wanted, (what) =>
    load(async () => {
      if (!what) return offers.set(null);
      const { rank, hold } = what;
      const own = ownOffers(what);
      const earlier = hold && (await matchesOf(hold.id)?.neighbour(rank, -1).catch(refusal));
      if (!hold || typeof earlier !== 'number') return offers.set(own);
      offers.set([...own, { ...hold, rank: earlier, held: true }].sort(byRanking));
    }),
  );
}
