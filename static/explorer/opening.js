// Where a link that names no event opens.
import { getJson, refusal } from '../lib/api.js';
import { loader } from '../lib/loader.js';
import { react } from '../lib/signal.js';
import { eventPath, matches, views, viewsListed } from './model.js';
import { amend, state } from './store.js';
import { matchesOf } from './views/catalogue.js';

const LOOK_AHEAD_EVENTS = 8;

/** The first event of the view that the link names, or else of the best view of priority above 0 that has any. */
async function firstPicture() {
  await viewsListed;
  const named = state.value.view;
  const leading = views.value.filter(({ id, priority }) => (named ? id === named : priority > 0));
  for (const { id } of leading.sort((a, b) => b.priority - a.priority)) {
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
  const needed = () => state.value.event === null && matches.value.total > 0 && [matches.value.filter];
  react([state, matches], needed, (isNeeded) => isNeeded && load(open));
}
