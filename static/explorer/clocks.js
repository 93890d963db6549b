// Parts of a trace whose clocks are unrelated, and the offsets that line them up.
import { serverUrl } from '../lib/api.js';
import { byId, fill, make, show } from '../lib/dom.js';
import { formatSeconds } from '../lib/format.js';
import { react } from '../lib/signal.js';
import { formatOffset, idWithOffsets, parseOffset } from './events/offset.js';
import { trace } from './model.js';
import { state } from './store.js';
import { DEFAULT_STATE, queryFromState } from './url.js';

/** @import { Clock } from '../lib/types.js' */

/** Ranks and times differ under other offsets, so only what names neither is kept. @param {string} id */
function openWith(id) {
  const { filter, view, splits } = state.value;
  location.assign(serverUrl(`t/${id}`) + queryFromState({ ...DEFAULT_STATE, filter, view, splits }));
}

/** @param {Clock} clock */
function nameOf({ folders }) {
  const [first] = folders.map((folder) => (folder === '.' ? 'The top folder' : folder));
  return folders.length > 1 ? `${first} and ${folders.length - 1} more` : first;
}

/** @param {Clock} clock */
function clockRow(clock) {
  const value = formatOffset(BigInt(clock.offset));
  const input = make('input', { value, spellcheck: false, ariaLabel: `Offset of ${nameOf(clock)}` });
  const begin = `starts at ${formatSeconds(BigInt(clock.begin))} s`;
  const about = make('span', 'grow', make('strong', {}, nameOf(clock)), make('span', 'faint', begin));
  return { input, element: make('label', 'clock', about, input) };
}

/** @param {Clock[]} clocks */
function offsetForm(clocks) {
  const rows = clocks.map(clockRow);
  const fault = make('p', { className: 'fault', role: 'alert', hidden: true });
  const ownBeginNs = clocks.map(({ begin, offset }) => BigInt(begin) - BigInt(offset));
  /** @param {bigint[]} offsetsNs */
  const apply = (offsetsNs) => openWith(idWithOffsets(trace.value?.id ?? '', clocks, offsetsNs));

  /** @param {SubmitEvent} event */
  function onsubmit(event) {
    event.preventDefault();
    const offsetsNs = rows.map(({ input }) => parseOffset(input.value));
    const wrong = rows[offsetsNs.indexOf(null)];
    show(fault, wrong && 'Write a time with its unit, such as -1.5 ms or 20 s.');
    if (wrong) wrong.input.focus();
    else apply(/** @type {bigint[]} */ (offsetsNs));
  }
  // The latest stays put, since it is the likeliest to tell the time of day.
  const latestNs = ownBeginNs.reduce((a, b) => (a > b ? a : b));
  const align = () => apply(ownBeginNs.map((beginNs) => latestNs - beginNs));
  const buttons = make(
    'div',
    'clock-buttons',
    make('button', { type: 'button', className: 'button', onclick: align }, 'Start together'),
    make('button', { className: 'button' }, 'Apply'),
  );
  return make('form', { onsubmit }, ...rows.map(({ element }) => element), fault, buttons);
}

/** @param {Clock[]} clocks */
function showClocks(clocks) {
  const isMoved = clocks.some(({ offset }) => offset !== '0');
  byId('clocks-button').hidden = clocks.length < 2;
  byId('clocks-label').textContent = isMoved ? 'Clock offsets' : 'Unrelated clocks';
  if (clocks.length < 2) return;
  const advice = isMoved
    ? 'These offsets are added to the times of each part. Links to this page keep them.'
    : 'Nothing says how the clocks of these parts relate, so the order of their events may be wrong. Add an offset to line them up.';
  fill(byId('clocks'), make('h2', {}, 'Clocks'), make('p', {}, advice), offsetForm(clocks));
}

export const mountClocks = () => react([trace], () => trace.value?.clocks ?? [], showClocks);
