// The bar at the top: which trace this is, how far it is indexed, and what is wrong with it.
import { serverUrl } from '../lib/api.js';
import { byId, failure, fill, make, message, sentence, show } from '../lib/dom.js';
import { formatCount, formatProgress, legible, plural, traceFacts } from '../lib/format.js';
import { react } from '../lib/signal.js';
import { selected, trace, traceError } from './model.js';
import { selecting, update } from './store.js';

/** @import { Loss, Trace } from '../lib/types.js' */

/** Whether there is nothing to index yet. @param {Trace | null} shown */
const isPending = (shown) => shown?.phase === 'waiting' || shown?.phase === 'unpacking';

/** @param {Trace} shown */
function showFacts(shown) {
  fill(byId('trace-title'), shown.title ?? shown.name);
  const title = 'Recorded under emulation: times are not those of real hardware';
  const facts = traceFacts(shown).map((fact) => make('span', {}, fact));
  fill(
    byId('trace-facts'),
    ...(shown.state === 'failed' || isPending(shown) ? [] : facts),
    shown.emulated && make('span', { title }, 'emulated'),
  );
  byId('indexing').hidden = shown.state !== 'indexing' || shown.live || isPending(shown);
  byId('indexing-text').textContent = `Indexing ${formatProgress(shown)}`;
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

/** What takes the place of the panes, if anything does. */
function obstacle() {
  const now = trace.value;
  const reason = traceError.value?.message ?? (now?.state === 'failed' ? now.error : null);
  if (reason) return { reason };
  return now && isPending(now) ? { phase: now.phase, progress: now.progress, done: formatProgress(now) } : null;
}

/** @param {NonNullable<ReturnType<typeof obstacle>>} found */
function explain({ reason, phase, progress = 0, done }) {
  const back = make('a', { href: serverUrl(''), className: 'button' }, 'All traces');
  if (reason) return failure('This trace cannot be opened', reason, back);
  if (phase === 'waiting') return message('info', 'Waiting for the recording to begin', 'Its events will appear here.');
  const bar = make('progress', { value: progress, ariaLabel: 'Unpacked so far' });
  return message('file', 'Unpacking the archive', bar, done);
}

/** @param {ReturnType<typeof obstacle>} found */
function showObstacle(found) {
  show(byId('failure'), found && explain(found));
  byId('panes').hidden = Boolean(found);
  if (found) byId('panes').ariaBusy = 'false';
}

function pageTitle() {
  const event = selected.value;
  const parts = [event && `#${event.rank} ${event.name}`, trace.value?.title ?? trace.value?.name, 'tracedeck'];
  return legible(parts.filter(Boolean).join(' · '));
}

export function mountHeader() {
  trace.watch((shown) => shown && showFacts(shown));
  const notices = () => ({
    warnings: trace.value?.warnings ?? [],
    losses: (trace.value?.losses ?? []).filter((loss) => loss.kind !== 'time'),
    lost: trace.value?.lost_events ?? 0,
  });
  react([trace], notices, showNotices);
  react([trace, traceError], obstacle, showObstacle);
  react([trace, selected], pageTitle, (title) => (document.title = title));
}
