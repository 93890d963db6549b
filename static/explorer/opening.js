// Where a link that names no event opens.
import { refusal } from '../lib/api.js';
import { loader } from '../lib/loader.js';
import { react } from '../lib/signal.js';
import { matches, tail, trace, views, viewsListed } from './model.js';
import { amend, state } from './store.js';
import { matchesOf, matchesOfFilter } from './views/catalogue.js';

/** @import { Matches } from './matches.js' */

/** The view that the link names, or else those of priority above 0, the best first. Each has the events that it leads at. */
export function leadingViews() {
  const named = state.value.view;
  const leading = views.value.filter(({ id, priority }) => (named ? id === named : priority > 0));
  return leading
    .sort((a, b) => b.priority - a.priority)
    .map((view) => ({ id: view.id, events: matchesOfFilter(named ? view.filter : view.leading_filter) }));
}

/** @param {Matches | null} events */
async function firstOf(events) {
  const rank = await events?.nearest({ from: 0 }).catch(refusal);
  return typeof rank === 'number' ? rank : null;
}

/** The first event of the best leading view that has any. */
async function firstPicture() {
  await viewsListed;
  for (const { id, events } of leadingViews()) {
    const event = await firstOf(events);
    if (event !== null) return { event, view: id };
  }
  return null;
}

/** A trace begins with the tracer's own events and its state dump, so this prefers the first that some view draws. */
async function firstEvent() {
  const firsts = await Promise.all(views.value.map(({ id }) => firstOf(matchesOf(id))));
  const ranks = firsts.filter((rank) => rank !== null);
  return { event: ranks.length ? Math.min(...ranks) : 0 };
}

async function open() {
  const start = state.value.filter
    ? { event: (await matches.value.row(0))?.rank }
    : ((await firstPicture()) ?? (await firstEvent()));
  if (start.event !== undefined && state.value.event === null) amend(start);
}

/** @param {HTMLElement} pane is marked busy meanwhile */
export function chooseOpening(pane) {
  const load = loader(pane);
  const isOpen = () => state.value.event === null && trace.value !== null && !tail.value;
  const needed = () => isOpen() && matches.value.total > 0 && [matches.value.filter];
  react([state, matches, trace, tail], needed, (isNeeded) => isNeeded && load(open));
}
