// Where a link that names no event opens.
import { refusal } from '../lib/api.js';
import { loader } from '../lib/loader.js';
import { react } from '../lib/signal.js';
import { matches, views, viewsListed } from './model.js';
import { amend, state } from './store.js';
import { matchesOf } from './views/catalogue.js';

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

async function open() {
  const start = (!state.value.filter && (await firstPicture())) || { event: (await matches.value.row(0))?.rank };
  if (start.event !== undefined && state.value.event === null) amend(start);
}

/** @param {HTMLElement} pane is marked busy meanwhile */
export function chooseOpening(pane) {
  const load = loader(pane);
  const needed = () => state.value.event === null && matches.value.total > 0 && [matches.value.filter];
  react([state, matches], needed, (isNeeded) => isNeeded && load(open));
}
