// Taking a tour. The state says where in it the page is, so links, Back and followers all keep up.
import { byId, iconButton, toast } from '../../lib/dom.js';
import { react } from '../../lib/signal.js';
import { addShortcut } from '../keys.js';
import { views } from '../model.js';
import { following, presenter } from '../share/presenter.js';
import { amend, state, update } from '../store.js';
import { stateFromQuery } from '../url.js';
import { mountCard } from './card.js';
import { copiesChanged, copyOf, doubtAbout } from './library.js';
import { NO_TOUR, arrivingAt, hasPictureToAskOver, placeAfter, stateAt, stateOf } from './stops.js';

/** @import { Place } from './stops.js' */

const takenTour = () => (state.value.tour ? copyOf(state.value.tour).tour : null);
/** A page that came by the plain link is ready to follow, also where nobody presents. */
const isLed = () => following.value && presenter.value !== null;
const leaveTour = () => update(NO_TOUR);

/** A guest who looks around may go through the tour alone, but not past the question that the presenter has open. */
function isSteerable() {
  const { tour, stop, asking } = state.value;
  const led = stateFromQuery(presenter.value?.query ?? '');
  return !isLed() && !(asking && led.asking && led.tour === tour && led.stop === stop);
}

/** @param {string} id @param {Place} place @param {(next: Partial<import('../url.js').State>) => void} [change] */
export function goToStop(id, place, change = update) {
  change({ ...stateAt(copyOf(id).tour?.stops ?? [], place, state.value), tour: id });
}

/** @param {string} id */
export async function startTour(id) {
  const copy = copyOf(id);
  await copy.refresh();
  if (!copy.tour?.stops.length) return toast(copy.error ?? 'This tour has no stops yet.');
  goToStop(id, arrivingAt(copy.tour.stops, 1));
  const doubt = doubtAbout(copy.tour);
  if (doubt) toast(doubt);
}

/** @param {1 | -1} direction @param {() => void} atEnd */
function step(direction, atEnd) {
  const { tour: id, stop, asking } = state.value;
  const stops = takenTour()?.stops;
  if (!id || !stops || !isSteerable()) return;
  const place = placeAfter(stops, { stop, asking }, direction);
  if (place) goToStop(id, place);
  else atEnd();
}

/** A link may name a tour and nothing else. @param {boolean} isBareLink */
async function fetchTaken(isBareLink) {
  const { tour: id, stop } = state.value;
  if (!id) return;
  const copy = copyOf(id);
  await copy.refresh();
  if (id !== state.value.tour) return;
  const stops = copy.tour?.stops ?? [];
  if (state.value.stop > stops.length) {
    toast(copy.error ? `The tour cannot be shown: ${copy.error}` : 'The tour no longer has this stop.');
    if (!isLed()) amend(NO_TOUR);
  } else if (isBareLink && !isLed()) goToStop(id, arrivingAt(stops, stop), amend);
}

function telling() {
  const { stop, asking } = state.value;
  const tour = takenTour();
  if (!tour?.stops[stop - 1]) return null;
  const { view } = stateOf(tour.stops[stop - 1]);
  const isMissing = view !== null && views.value.length > 0 && !views.value.some(({ id }) => id === view);
  return {
    stops: tour.stops,
    place: { stop, asking },
    ordered: tour.ordered !== false,
    steerable: isSteerable(),
    remark: isMissing && `This stop is meant for the view “${view}”, which is not here. Serve its folder with --views.`,
  };
}

/** Until the tour has come, nobody knows whether the picture is the answer. */
function isConcealed() {
  const { tour, stop, asking } = state.value;
  const stops = takenTour()?.stops;
  return Boolean(tour) && asking && !(stops && hasPictureToAskOver(stops, stop));
}

function hasWandered() {
  const { stop, asking, event } = state.value;
  const wanted = stateOf(takenTour()?.stops[stop - (asking ? 2 : 1)]).event;
  return wanted !== null && wanted !== event && !isLed();
}

export function mountPlayer() {
  const bar = byId('tour-bar');
  const rejoin = iconButton('target', 'Back to this stop', () => {
    const { tour, stop, asking } = state.value;
    if (tour) goToStop(tour, { stop, asking });
  });
  const finish = () => update({ ...NO_TOUR, presenting: false });
  const tell = mountCard(
    bar,
    (direction) => step(direction, finish),
    rejoin,
    iconButton('close', 'Leave the tour', leaveTour),
  );
  const signals = [state, copiesChanged, following, presenter, views];
  react(signals, telling, (told) => {
    bar.hidden = !told;
    if (told) tell(told);
  });
  react(signals, hasWandered, (wandered) => (rejoin.hidden = !wandered));
  react(signals, isConcealed, (concealed) => document.body.classList.toggle('concealed', concealed));

  let isBareLink = state.value.event === null;
  react(
    [state],
    () => state.value.tour && [state.value.tour, state.value.stop, state.value.asking],
    async () => {
      const fetched = fetchTaken(isBareLink);
      isBareLink = false;
      bar.ariaBusy = 'true';
      await fetched;
      bar.ariaBusy = 'false';
    },
  );
  /** @param {number} index */
  const click = (index) =>
    step(index ? 1 : -1, () => toast(`This is the ${index ? 'last' : 'first'} stop of the tour.`));
  addShortcut('Presenting', ['PageUp', 'PageDown'], '', click, () => Boolean(state.value.tour));
}
