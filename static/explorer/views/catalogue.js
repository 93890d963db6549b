// All views of the trace, each with the events that it matches, wherever they are.
import { make, toast } from '../../lib/dom.js';
import { formatCount, plural } from '../../lib/format.js';
import { Signal } from '../../lib/signal.js';
import { enqueue, lastStep } from '../actions.js';
import { Matches } from '../matches.js';
import { tail, tracePath, views } from '../model.js';
import { selecting, state, update } from '../store.js';

/** By filter. @type {Map<string, Matches>} */
const known = new Map();

/** Set whenever the count of some view's events changes. */
export const counted = new Signal(null);

/** The events of a view. Counting starts on the first call. @param {string | undefined} id */
export const matchesOf = (id) => matchesOfFilter(views.value.find((view) => view.id === id)?.filter);

/** @param {string | null | undefined} filter */
export function matchesOfFilter(filter) {
  if (typeof filter !== 'string') return null;
  if (!known.has(filter)) known.set(filter, new Matches(tracePath, filter, () => counted.set(null)));
  return known.get(filter) ?? null;
}

/**
 * The change that shows a view. A camera belongs to the drawing that it was set on.
 * @param {string} id
 * @param {string | undefined} shownId
 */
export const choosing = (id, shownId) => (id === shownId ? { view: id } : { view: id, zoom: null });

/** @param {string} id @param {number} steps */
export function stepInView(id, steps) {
  enqueue(async () => {
    const among = matchesOf(id);
    await among?.answered;
    const rank = await among?.neighbour(state.value.event ?? 0, steps);
    if (!among || typeof rank !== 'number') return toast(`This is the ${steps > 0 ? 'last' : 'first'} event of this view.`);
    lastStep.set({ among, steps, rank });
    update({ ...selecting(rank), view: id }, 'step');
  });
}

/** @param {string} id */
export function goToView(id) {
  if (tail.value && !state.value.filter) return update(choosing(id, state.value.view ?? undefined));
  enqueue(async () => {
    const rank = await matchesOf(id)?.nearest({ from: state.value.event ?? 0 });
    if (typeof rank === 'number') update({ ...selecting(rank), ...choosing(id, state.value.view ?? undefined) });
  });
}

/** Each view with its count, as plain data: those with events first. */
export function catalogue() {
  const bestFirst = [...views.value].sort((a, b) => b.priority - a.priority);
  const entries = bestFirst.map(({ id, title, description, error }) => {
    const found = matchesOf(id);
    const { total = 0, complete = true } = found?.error ? {} : (found ?? {});
    return { id, title: title ?? id, description, error: error ?? found?.error?.message, total, complete };
  });
  return entries.sort((a, b) => Number(b.total > 0) - Number(a.total > 0));
}

/** @param {ReturnType<typeof catalogue>} entries @param {() => void} [onChoice] */
export function catalogueMenu(entries, onChoice) {
  const buttons = entries.map(({ id, title, description, error, total, complete }) => {
    function onclick() {
      onChoice?.();
      goToView(id);
    }
    const count = !complete ? `${formatCount(total)}+ events` : total ? plural(total, 'event') : 'none in this trace';
    return make(
      'button',
      { className: 'view-entry', title: description ?? '', disabled: total === 0, onclick },
      make('strong', {}, title),
      make('span', 'count', error ? 'broken' : count),
      error ? make('span', 'about fault', error) : description && make('span', 'about', description),
    );
  });
  return make('div', 'menu', ...buttons);
}
