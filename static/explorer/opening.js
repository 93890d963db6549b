// Where a link that names no event opens.
import { getJson, refusal } from '../lib/api.js';
import { loader } from '../lib/loader.js';
import { react } from '../lib/signal.js';
import { eventPath, matches, tail, trace, views, viewsListed } from './model.js';
import { amend, state } from './store.js';
import { matchesOf } from './views/catalogue.js';

const LOOK_AHEAD_EVENTS = 8;

/** The view that the link names, or else those of priority above 0, the best first. */
export function leadingViews() {
  const named = state.value.view;
  const leading = views.value.filter(({ id, priority }) => (named ? id === named : priority > 0));
  return leading.sort((a, b) => b.priority - a.priority);
}

/** The first event of the best leading view that has any. */
async function firstPicture() {
  await viewsListed;
  for (const { id } of leadingViews()) {
    const event = await matchesOf(id)?.nearest({ from: 0 }).catch(refusal);
    if (typeof event === 'number') return { event, view: id };
  }
  return null;
}

/** A trace begins with the tracer's own events, so this prefers one of the first few that some view draws. */
async function firstEvent() {
  const ranks = Array.from({ length: Math.min(LOOK_AHEAD_EVENTS, matches.value.total) }, (_, rank) => rank);
  const events = await Promise.all(ranks.map((rank) => getJson(eventPath(rank)).catch(refusal)));
  return { event: events.find((event) => event.views?.length)?.rank ?? 0 };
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
