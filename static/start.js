// The start page: a card for each trace.
import {
  ApiError,
  getJson,
  getText,
  isOwner,
  isShared,
  mountOfflineBanner,
  refusal,
  serverUrl,
  sleep,
} from './lib/api.js';
import { byId, failure, fill, make, message, show } from './lib/dom.js';
import { archiveButton, mountDrop } from './lib/drop.js';
import { formatProgress, legible, plural, traceFacts } from './lib/format.js';
import { icon } from './lib/icons.js';
import { loader } from './lib/loader.js';
import { prose } from './lib/prose.js';
import { react } from './lib/signal.js';
import { mountTheme, theme } from './lib/theme.js';

/** @import { TourSummary, TraceSummary } from './lib/types.js' */

const POLL_MS = { indexing: 300, idle: 3000 };

/** @param {TraceSummary} trace */
function status(trace) {
  if (trace.state === 'failed') return make('p', 'fault', trace.error);
  const facts = make('p', 'facts', ...traceFacts(trace).map((fact) => make('span', {}, fact)));
  if (trace.lost_events) facts.append(make('span', 'lost', `${plural(trace.lost_events, 'event')} lost`));
  if (trace.state === 'ready') return facts;
  if (trace.phase === 'waiting') return make('p', 'indexing', 'Waiting for the recording');
  if (trace.live) return make('div', {}, make('p', 'indexing', 'Live'), facts);
  const unpacking = trace.phase === 'unpacking';
  const label = `${unpacking ? 'Unpacking' : 'Indexing'} ${formatProgress(trace)}`;
  const progress = make('label', 'indexing', label, make('progress', { value: trace.progress }));
  return make('div', {}, progress, !unpacking && facts);
}

/** As an image, a drawing can run nothing and load nothing. @param {HTMLElement} frame @param {string} path */
function showPicture(frame, path) {
  const load = loader(frame);
  const fetchPicture = async () => {
    const svg = await getText(path, { theme: theme.value }).catch(refusal);
    show(
      frame,
      typeof svg === 'string' && make('img', { alt: '', src: `data:image/svg+xml,${encodeURIComponent(svg)}` }),
    );
  };
  frame.hidden = false;
  react(
    [theme],
    () => theme.value,
    () => load(fetchPicture),
  );
}

/**
 * Gives a card the way into its trace's first tour, and that tour's picture.
 * @param {string} path of the trace @param {HTMLElement} frame @param {HTMLElement} actions
 */
async function offerTour(path, frame, actions) {
  actions.ariaBusy = 'true';
  /** @type {{tours: TourSummary[]} | ApiError} */
  const answer = await getJson(`api/traces/${path}/tours`).catch(refusal);
  const usable = answer instanceof ApiError ? [] : answer.tours.filter(({ ordered, stops }) => ordered && stops);
  const tour = usable.find(({ origin }) => origin === 'trace') ?? usable[0];
  actions.ariaBusy = 'false';
  if (!tour) return;
  const href = serverUrl(`t/${path}`, { tour: tour.id, present: 1 });
  const start = make('a', { href, className: 'button primary', title: tour.title }, icon('play'), 'Take the tour');
  const explore = make('a', { href: serverUrl(`t/${path}`), className: 'button' }, 'Explore');
  show(actions, start, explore, make('span', 'faint', plural(tour.stops, 'stop')));
  frame.onclick = () => start.click();
  if (tour.cover)
    showPicture(frame, `api/traces/${path}/events/${tour.cover.rank}/views/${encodeURIComponent(tour.cover.view)}.svg`);
}

/**
 * The links are made once, so that they keep the focus and the click while the card changes.
 * @param {TraceSummary} trace
 */
function makeCard(trace) {
  const path = encodeURIComponent(trace.id);
  const link = make('a', { href: serverUrl(`t/${path}`) });
  const frame = make('div', { className: 'card-picture', hidden: true });
  const body = make('div', 'card-body');
  const actions = make('div', { className: 'card-actions', hidden: true });
  const element = make('li', 'card', frame, make('h2', {}, link), body, actions);
  /** @type {TraceSummary | null} */
  let shown = null;

  /** @param {TraceSummary} now */
  function update(now) {
    if (JSON.stringify(now) === JSON.stringify(shown)) return;
    if (now.state === 'ready' && shown?.state !== 'ready') offerTour(path, frame, actions);
    shown = now;
    const title = now.title ?? now.name;
    if (link.textContent !== legible(title)) fill(link, title);
    const name = title !== now.name && make('code', {}, now.name);
    fill(body, name, now.description && make('p', 'description', ...prose(now.description)), status(now));
  }
  return { element, update };
}

/** @type {Map<string, ReturnType<typeof makeCard>>} */
let cards = new Map();

/** @param {TraceSummary[]} traces */
function showTraces(traces) {
  const before = cards;
  cards = new Map(traces.map((trace) => [trace.id, before.get(trace.id) ?? makeCard(trace)]));
  for (const trace of traces) cards.get(trace.id)?.update(trace);
  if (String([...before.keys()]) !== String([...cards.keys()])) {
    fill(byId('traces'), ...[...cards.values()].map((card) => card.element));
  }
  show(byId('problem'), !traces.length && message('file', 'No traces', 'Name one after “tracedeck serve”.'));
}

mountTheme();
mountOfflineBanner();
mountDrop();
byId('theme').before(archiveButton());
for (;;) {
  /** @type {{traces: TraceSummary[]} | ApiError} */
  const answer = await getJson('api/traces').catch(refusal);
  const traces = answer instanceof ApiError ? [] : answer.traces;
  showTraces(traces);
  if (answer instanceof ApiError) show(byId('problem'), failure('The traces cannot be listed', answer.message));
  byId('traces').ariaBusy = 'false';
  const isGuest = isShared.value && !isOwner.value;
  await sleep(!isGuest && traces.some((trace) => trace.state === 'indexing') ? POLL_MS.indexing : POLL_MS.idle);
}
