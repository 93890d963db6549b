// The bar at the top: which trace this is, how far it is indexed, and what is wrong with it.
import { serverUrl } from '../lib/api.js';
import { byId, failure, fill, make, sentence, show, toast } from '../lib/dom.js';
import { formatCount, formatPercent, plural, traceFacts } from '../lib/format.js';
import { react } from '../lib/signal.js';
import { selected, trace, traceError } from './model.js';
import { currentLink, selecting, update } from './store.js';

/** @import { Loss, Trace } from '../lib/types.js' */

/** The clipboard API is missing from pages that come over plain HTTP from another machine. @param {string} text */
function copyBySelection(text) {
  const focused = /** @type {HTMLElement | null} */ (document.activeElement);
  const field = document.body.appendChild(make('textarea', { className: 'unseen', value: text }));
  field.select();
  const copied = document.execCommand('copy');
  field.remove();
  focused?.focus();
  return copied;
}

export async function copyLink() {
  const link = currentLink();
  const copied =
    (await navigator.clipboard?.writeText(link).then(
      () => true,
      () => false,
    )) || copyBySelection(link);
  toast(copied ? 'Link copied' : 'The browser refused to copy. The address bar holds the same link.');
}

/** @param {Trace} shown */
function showFacts(shown) {
  byId('trace-title').textContent = shown.title ?? shown.name;
  const title = 'Recorded under emulation: times are not those of real hardware';
  const facts = traceFacts(shown).map((fact) => make('span', {}, fact));
  fill(
    byId('trace-facts'),
    ...(shown.state === 'failed' ? [] : facts),
    shown.emulated && make('span', { title }, 'emulated'),
  );
  byId('indexing').hidden = shown.state !== 'indexing';
  byId('indexing-text').textContent = `Indexing ${formatPercent(shown.progress)}`;
  byId('indexing-progress').setAttribute('value', String(shown.progress));
}

/** @param {Loss} loss */
function lossButton({ rank, cpu, events, packets }) {
  const amount = events ? plural(events, 'event') : packets ? plural(packets, 'packet') : 'Some events';
  function onclick() {
    byId('notices').hidePopover();
    update(selecting(Math.min(rank, (trace.value?.events ?? 1) - 1)));
  }
  const what = make('span', 'grow', amount, cpu !== null && ` on CPU ${cpu}`);
  return make('button', { onclick }, what, make('span', 'faint', `before #${rank}`));
}

/** @param {{warnings: string[], losses: Loss[], lost: number}} notices */
function showNotices({ warnings, losses, lost }) {
  const label = lost ? `${formatCount(lost)} lost` : losses.length ? 'Events lost' : '';
  const labels = [label, warnings.length && plural(warnings.length, 'warning')].filter(Boolean);
  byId('notices-button').hidden = labels.length === 0;
  byId('notices-count').textContent = labels.join(' · ');
  fill(
    byId('notices'),
    warnings.length > 0 && make('h2', {}, 'Warnings'),
    ...warnings.map(sentence),
    losses.length > 0 && make('h2', {}, 'Where events were lost'),
    losses.length > 0 && make('div', 'menu', ...losses.map(lossButton)),
  );
}

/** @param {string | null | undefined} reason */
function showFailure(reason) {
  const back = make('a', { href: serverUrl(''), className: 'button' }, 'All traces');
  show(byId('failure'), reason && failure('This trace cannot be opened', reason, back));
  byId('panes').hidden = Boolean(reason);
  if (reason) byId('panes').ariaBusy = 'false';
}

function pageTitle() {
  const event = selected.value;
  const parts = [event && `#${event.rank} ${event.name}`, trace.value?.title ?? trace.value?.name, 'tracedeck'];
  return parts.filter(Boolean).join(' · ');
}

export function mountHeader() {
  byId('copy-link').onclick = copyLink;
  trace.watch((shown) => shown && showFacts(shown));
  const notices = () => ({
    warnings: trace.value?.warnings ?? [],
    losses: trace.value?.losses ?? [],
    lost: trace.value?.lost_events ?? 0,
  });
  react([trace], notices, showNotices);
  const reason = () => traceError.value?.message ?? (trace.value?.state === 'failed' ? trace.value.error : null);
  react([trace, traceError], reason, showFailure);
  react([trace, selected], pageTitle, (title) => (document.title = title));
}
