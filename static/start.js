// The start page: a card for each trace.
import { ApiError, getJson, mountOfflineBanner, refusal, serverUrl, sleep } from './lib/api.js';
import { byId, failure, fill, make, message, show } from './lib/dom.js';
import { formatPercent, plural, traceFacts } from './lib/format.js';
import { mountTheme } from './lib/theme.js';

/** @typedef {import('./lib/types.js').TraceSummary} TraceSummary */

const POLL_MS = { indexing: 300, idle: 3000 };

/** A README's paragraph, with its `code` set as code. @param {string} text */
const paragraph = (text) =>
  make('p', 'description', ...text.split(/`([^`]+)`/).map((part, i) => (i % 2 ? make('code', {}, part) : part)));

/** @param {TraceSummary} trace */
function status(trace) {
  if (trace.state === 'failed') return make('p', 'fault', trace.error);
  const facts = make('p', 'facts', ...traceFacts(trace).map((fact) => make('span', {}, fact)));
  if (trace.lost_events) facts.append(make('span', 'lost', `${plural(trace.lost_events, 'event')} lost`));
  if (trace.state === 'ready') return facts;
  const progress = make('progress', { value: trace.progress });
  return make('div', {}, make('label', 'indexing', `Indexing ${formatPercent(trace.progress)}`, progress), facts);
}

/**
 * The link is made once, so that it keeps the focus and the click while the card changes.
 * @param {TraceSummary} trace
 */
function makeCard(trace) {
  const link = make('a', { href: serverUrl(`t/${encodeURIComponent(trace.id)}`) });
  const body = make('div', 'card-body');
  const element = make('li', 'card', make('h2', {}, link), body);
  let shown = '';

  /** @param {TraceSummary} now */
  function update(now) {
    if (JSON.stringify(now) === shown) return;
    shown = JSON.stringify(now);
    const title = now.title ?? now.name;
    if (link.textContent !== title) link.textContent = title;
    const name = title !== now.name && make('code', {}, now.name);
    fill(body, name, now.description && paragraph(now.description), status(now));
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
for (;;) {
  /** @type {{traces: TraceSummary[]} | ApiError} */
  const answer = await getJson('api/traces').catch(refusal);
  const traces = answer instanceof ApiError ? [] : answer.traces;
  showTraces(traces);
  if (answer instanceof ApiError) show(byId('problem'), failure('The traces cannot be listed', answer.message));
  byId('traces').ariaBusy = 'false';
  await sleep(traces.some((trace) => trace.state === 'indexing') ? POLL_MS.indexing : POLL_MS.idle);
}
