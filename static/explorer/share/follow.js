// Makes a guest's explorer mirror the presenter's, until the guest goes elsewhere.
import { getJson, refusal } from '../../lib/api.js';
import { byId } from '../../lib/dom.js';
import { tail } from '../model.js';
import { amend, state } from '../store.js';
import { stateFromQuery } from '../url.js';
import { following, goTo, presenter, startFollowing } from './presenter.js';

/** @import { State } from '../url.js' */
/** @import { Place } from './presenter.js' */

/**
 * To change one of these is to wander off. The rest, such as zoom and layout, a guest may adjust and go on following.
 * @type {(keyof State)[]}
 */
const SUBJECT = ['event', 'filter', 'view', 'report', 'tour', 'stop', 'asking'];
/** What suits the presenter's screen does not suit a phone. @type {(keyof State)[]} */
const FOR_WIDE_SCREENS = ['zoom', 'besideZoom', 'beside'];

const isPhone = () => matchMedia('(max-width: 700px)').matches;

/** A phone has the panes one below the other, and is scrolled to this one. @param {State} shown */
const mainPane = ({ report, timeline, view }) => (report ? 'reports' : timeline && !view ? 'timeline' : 'view');
/** @param {State} shown */
const layoutOf = (shown) => [mainPane(shown), shown.presenting, shown.maximised].join();

export const traceId = () => decodeURIComponent(location.pathname.split('/').filter(Boolean).at(-1) ?? '');

/** The presenter's, as last mirrored. @type {State | null} */
let mirrored = null;

/** @param {Place} place */
function mirror(place) {
  const before = mirrored;
  const next = (mirrored = stateFromQuery(place.query));
  // On a live trace, the presenter's page does the chasing.
  if (tail.value && next.event !== null) tail.set(false);
  /** @param {keyof State} key */
  function isTaken(key) {
    if (key === 'event') return next.event !== null;
    if (isPhone() && FOR_WIDE_SCREENS.includes(key)) return !before && !next[key];
    return !before || SUBJECT.includes(key) || JSON.stringify(before[key]) !== JSON.stringify(next[key]);
  }
  const keys = /** @type {(keyof State)[]} */ (Object.keys(next));
  amend(Object.fromEntries(keys.filter(isTaken).map((key) => [key, next[key]])));
  if (isPhone() && (!before || layoutOf(before) !== layoutOf(next))) byId(mainPane(next)).scrollIntoView();
}

/** The presenter may still know this very trace by its provisional ID. @param {Place} place */
async function goAlong(place) {
  if (place.trace === traceId()) return mirror(place);
  const { id } = await getJson(`api/traces/${encodeURIComponent(place.trace)}`).catch(refusal);
  if (!following.value || place !== presenter.value) return;
  if (id === traceId()) mirror(place);
  else goTo(place);
}

/** The page also changes its state by itself, as when it picks an event to open at. @param {State} now */
function noticeWandering(now) {
  const led = mirrored;
  if (!led || led.event === null || navigator.userActivation?.isActive === false) return;
  if (SUBJECT.some((key) => now[key] !== led[key])) following.set(false);
}

export function mountFollowing() {
  following.watch(() => (mirrored = null));
  startFollowing(goAlong);
  state.watch(noticeWandering);
  addEventListener('popstate', () => mirrored && following.set(false));
}
