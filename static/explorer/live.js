// A trace that is still being written: the selection follows its newest events until the user goes elsewhere.
import { refusal } from '../lib/api.js';
import { byId, make } from '../lib/dom.js';
import { loader } from '../lib/loader.js';
import { react } from '../lib/signal.js';
import { addShortcut } from './keys.js';
import { matches, tail, trace, views } from './model.js';
import { leadingViews } from './opening.js';
import { amend, selecting, state } from './store.js';
import { counted, matchesOf } from './views/catalogue.js';

/** The last event that was selected from here; any other is the user's choice. */
let ownRank = state.value.event;

/** A filter decides what is followed; else the view on show; else the best view that has any events. */
function followed() {
  const view = state.value.filter ? undefined : leadingViews().find(({ events }) => events?.total);
  return { view: view?.id, source: matchesOf(view?.id) ?? matches.value };
}

async function selectNewest() {
  const { view, source } = followed();
  const rank = await source.newest().catch(refusal);
  if (typeof rank !== 'number' || !tail.value) return;
  ownRank = rank;
  amend({ ...selecting(rank), ...(view && { view: state.value.view ?? view }) });
}

function followNewest() {
  const load = loader(byId('live'));
  function newest() {
    if (!tail.value) return null;
    const { view, source } = followed();
    return [view, source.filter, source.total];
  }
  react([tail, state, views, matches, counted], newest, (wanted) => wanted && load(selectNewest));
  tail.watch(() => (ownRank = state.value.event));
  state.watch(({ event }) => tail.value && event !== ownRank && tail.set(false));
}

const isLive = () => Boolean(trace.value?.live);
const toggleTail = () => tail.set(isLive() && !tail.value);

function liveButton() {
  const label = make('span');
  const button = make('button', { className: 'chip live', onclick: toggleTail }, label);
  react(
    [trace, tail],
    () => ({ live: isLive(), following: tail.value }),
    ({ live, following }) => {
      button.hidden = !live;
      button.classList.toggle('following', following);
      label.textContent = following ? 'Live' : 'Go live';
      button.title = following ? 'Stop following the newest events (N)' : 'Follow the newest events (N)';
    },
  );
  return button;
}

export function mountLive() {
  byId('live').append(liveButton());
  byId('projector-controls').querySelector('.grow')?.after(liveButton());
  addShortcut('Events', ['N'], 'Follow a live trace, or stop', toggleTail);
  followNewest();
}
