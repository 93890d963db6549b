// The owner's side of following: tells the server where this page is.
import { ApiError, isOwner, isShared, refusal, send, sleep } from '../../lib/api.js';
import { toast } from '../../lib/dom.js';
import { Signal } from '../../lib/signal.js';
import { withStorage } from '../../lib/storage.js';
import { askPresenter } from './presenter.js';

/** @import { Place } from './presenter.js' */

const PATH = 'api/presenter';
const PRIVATE_KEY = 'tracedeck.private';
const POLL_MS = 2000;
/** Hundreds of pages act on each move, so a drag or a held key is passed on only this often. */
const PAUSE_MS = 100;

const storedChoice = () => !withStorage(() => localStorage.getItem(PRIVATE_KEY));

/** Whether the owner lets guests follow. */
export const leading = new Signal(storedChoice());
export const guestCount = new Signal(0);

const isHost = () => isOwner.value && isShared.value;

/** @type {() => Place | null} */
let locate = () => null;
/** @type {string | undefined} */
let told;
let isTelling = false;

/** Sends the latest place, one request at a time so that they arrive in order. */
export async function tellPlace() {
  if (isTelling || !isHost()) return;
  isTelling = true;
  for (;;) {
    const place = leading.value ? locate() : null;
    if (told === JSON.stringify(place) || (leading.value && !place)) break;
    told = JSON.stringify(place);
    const answer = await (place ? send('PUT', PATH, { json: place }) : send('DELETE', PATH)).catch(refusal);
    if (answer instanceof ApiError && answer.status === 413) toast(`Guests cannot follow: ${answer.message}`);
    else if (answer instanceof ApiError && answer.status !== 404) setTimeout(tellAgain, POLL_MS);
    await sleep(PAUSE_MS);
  }
  isTelling = false;
}

/** Of the owner's tabs, the one in sight leads. */
function tellAgain() {
  told = undefined;
  if (!document.hidden) tellPlace();
}

/** @param {boolean} isLeading */
export function setLeading(isLeading) {
  withStorage(() => (isLeading ? localStorage.removeItem(PRIVATE_KEY) : localStorage.setItem(PRIVATE_KEY, '1')));
  leading.set(isLeading);
}

/** This also notices a restarted server, which has forgotten the place. */
async function countGuests() {
  for (;;) {
    const answer = isHost() && !document.hidden && (await askPresenter());
    if (answer) {
      guestCount.set(answer.guests);
      if (leading.value && !answer.place) tellAgain();
    }
    await sleep(POLL_MS);
  }
}

/** @param {() => Place | null} where gives this page's place, if it has one */
export function startLeading(where) {
  locate = where;
  for (const signal of [isOwner, isShared, leading]) signal.watch(tellAgain);
  addEventListener('focus', tellAgain);
  addEventListener('storage', ({ key }) => key === PRIVATE_KEY && leading.set(storedChoice()));
  countGuests();
}
