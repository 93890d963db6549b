// The guest's side of following, on any page: where the presenter is, and whether this tab goes along.
import { ApiError, getJson, isOwner, isShared, online, refusal, serverUrl } from '../../lib/api.js';
import { byId, fill, make } from '../../lib/dom.js';
import { icon } from '../../lib/icons.js';
import { Signal, react } from '../../lib/signal.js';
import { withStorage } from '../../lib/storage.js';

/** A trace's ID, and the query of the explorer's URL. @typedef {{trace: string, query: string}} Place */

const RESUME_KEY = 'tracedeck.following';
const WANDERED = 'wandered';
const RETRY_MS = 1500;
/** The server speaks every 15 s. */
const SILENCE_MS = 40_000;

/** Null while nobody presents, and for the owner. */
export const presenter = new Signal(/** @type {Place | null} */ (null));

/** Whether this tab mirrors the presenter whenever there is one. */
export const following = new Signal(false);

const isGuest = () => isShared.value && !isOwner.value;
/**
 * The query at which this tab was following. Not the path, since a trace's provisional ID gives way to another.
 * @param {string} value
 */
const remember = (value) => withStorage(() => sessionStorage.setItem(RESUME_KEY, value));
const remembered = () => withStorage(() => sessionStorage.getItem(RESUME_KEY));

/**
 * A refusal means that the server has been restarted with new secrets, which the whole page must hear of.
 * @returns {Promise<{place: Place | null, guests: number} | null>}
 */
export async function askPresenter() {
  const answer = await getJson('api/presenter').catch(refusal);
  if (!(answer instanceof ApiError)) return answer;
  online.set(true);
  return null;
}

/** Returns what hangs up. EventSource gives up after a refusal and never notices silence, so this redials. */
function listen() {
  const source = new EventSource(serverUrl('api/presenter/moves'));
  let timer = 0;
  let hangUp = () => {
    clearTimeout(timer);
    source.close();
  };
  /** @param {number} delayMs */
  function redialIn(delayMs) {
    clearTimeout(timer);
    timer = setTimeout(() => {
      source.close();
      hangUp = listen();
    }, delayMs);
  }
  redialIn(SILENCE_MS);
  source.addEventListener('beat', () => redialIn(SILENCE_MS));
  source.onmessage = ({ data }) => {
    redialIn(SILENCE_MS);
    if (!online.value) online.set(true);
    presenter.set(JSON.parse(data));
  };
  source.onerror = () => {
    source.close();
    redialIn(RETRY_MS * (0.5 + Math.random()));
    askPresenter();
  };
  return () => hangUp();
}

/** A browser has six connections to a server for all its tabs, so a hidden one hangs up. */
function stayConnected() {
  const hidden = new Signal(document.hidden);
  document.addEventListener('visibilitychange', () => hidden.set(document.hidden));
  let hangUp = () => {};
  react(
    [isShared, isOwner, hidden],
    () => isGuest() && !hidden.value,
    (isWanted) => {
      hangUp();
      if (isWanted) hangUp = listen();
      if (!isGuest()) presenter.set(null);
    },
  );
}

/** @param {Place} place */
export function goTo({ trace, query }) {
  const url = Object.assign(new URL(serverUrl(`t/${encodeURIComponent(trace)}`)), { search: query });
  following.value = false;
  remember(url.search);
  location.replace(url);
}

function followButton() {
  const button = make('button', { id: 'follow', className: 'chip', onclick: () => following.set(!following.value) });
  react(
    [presenter, following],
    () => presenter.value && [following.value],
    (status) => {
      button.hidden = !status;
      button.classList.toggle('on', following.value);
      button.title = following.value ? 'Stay here and look around' : 'Go where the presenter goes';
      fill(button, icon('eye'), following.value ? 'Following' : 'Follow');
    },
  );
  return button;
}

/** It floats, so that it is there in projector mode and under a thumb. @param {boolean} hasFollowed */
function rejoinButton(hasFollowed) {
  const button = make('button', { onclick: () => following.set(true) }, icon('eye'), 'Rejoin the presenter');
  const holder = make('aside', { id: 'rejoin', ariaLabel: 'Following', ariaLive: 'polite' }, button);
  function isAway() {
    hasFollowed ||= following.value;
    return Boolean(presenter.value) && hasFollowed && !following.value;
  }
  react([presenter, following], isAway, (away) => (button.hidden = !away));
  return holder;
}

/**
 * A guest who comes by the plain link follows at once. One who comes by a link to some state gets that state.
 * @param {(place: Place) => void} mirror
 */
export function startFollowing(mirror) {
  const last = remembered();
  following.set((last ?? '') === location.search);
  following.watch((isFollowing) => isFollowing || remember(WANDERED));
  addEventListener('pagehide', () => isGuest() && following.value && remember(location.search));
  byId('theme').parentElement?.querySelector('.grow')?.after(followButton());
  document.body.append(rejoinButton(last !== null));
  react([presenter, following], () => following.value && presenter.value, (place) => place && mirror(place));
  stayConnected();
}
