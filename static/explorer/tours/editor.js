// One tour in the side panel: its stops, which the owner can write and reorder.
import { isOwner } from '../../lib/api.js';
import { failure, iconButton, make, toast } from '../../lib/dom.js';
import { icon } from '../../lib/icons.js';
import { prose } from '../../lib/prose.js';
import { present } from '../present/projector.js';
import { state } from '../store.js';
import { addStop, currentState, moveStop, removeStop, undo } from './editing.js';
import { doubtAbout } from './library.js';
import { goToStop } from './player.js';
import { exportTour, exportTourAsHtml } from './saving.js';
import { arrivingAt, labelOf, stateOf } from './stops.js';

/** @import { Copy } from './library.js' */
/** @import { Stop, Tour } from './stops.js' */

/**
 * Names a control, so that it gets the focus back when the panel is drawn again.
 * @template {HTMLElement} T @param {string} key @param {T} element
 */
export function keyed(key, element) {
  element.dataset.key = key;
  return element;
}

/** @param {string} iconName @param {string} label @param {() => void} onclick */
export const textButton = (iconName, label, onclick) =>
  keyed(label, make('button', { className: 'button', onclick }, iconName && icon(iconName), label));

/** @param {string} label @param {string | null | undefined} value @param {number} rows @param {(text: string) => void} set */
function textField(label, value, rows, set) {
  const input = rows > 1 ? make('textarea', { rows }) : make('input');
  input.value = value ?? '';
  input.oninput = () => set(input.value);
  return make('label', 'text-field', label, keyed(label, input));
}

/** @param {Copy} copy @param {Stop} stop @param {number} index @param {HTMLElement} label */
function stopForm(copy, stop, index, label) {
  /** @param {'title' | 'note' | 'question'} name @returns {(text: string) => void} */
  const setter = (name) => (text) => {
    copy.type(`${name} ${index}`, ({ stops }) => (stops[index][name] = text || undefined));
    if (name === 'title') label.replaceChildren(...prose(text));
  };
  function retake() {
    copy.edit(({ stops }) => (stops[index].state = currentState()));
    toast('The stop now shows this.');
  }
  return make(
    'div',
    'stop-form',
    textField('Title', stop.title, 1, setter('title')),
    textField('Note', stop.note, 4, setter('note')),
    textField('Question to ask before the picture is shown', stop.question, 2, setter('question')),
    textButton('target', 'Use what the page shows now', retake),
  );
}

/** @param {HTMLElement} row @param {HTMLElement} handle @param {Copy} copy @param {number} index */
function allowDragging(row, handle, copy, index) {
  const type = 'application/x-tracedeck-stop';
  handle.draggable = true;
  handle.ondragstart = ({ dataTransfer }) => dataTransfer?.setData(type, String(index));
  row.ondragover = (event) => {
    if (!event.dataTransfer?.types.includes(type)) return;
    event.preventDefault();
    row.classList.add('drop-here');
  };
  row.ondragleave = () => row.classList.remove('drop-here');
  row.ondrop = (event) => {
    const from = event.dataTransfer?.getData(type);
    row.classList.remove('drop-here');
    if (from) moveStop(copy, Number(from), index);
  };
}

/** @param {Copy} copy @param {number} index @param {number} by */
function moveButton(copy, index, by) {
  const name = by < 0 ? 'up' : 'down';
  const button = keyed(`${name}-${index}`, iconButton(name, `Move stop ${index + 1} ${name}`, move));
  function move() {
    if (!copy.tour?.stops[index + by]) return;
    keyed(`${name}-${index + by}`, button);
    moveStop(copy, index, index + by);
  }
  button.ariaDisabled = String(!copy.tour?.stops[index + by]);
  return button;
}

/** @param {Copy} copy @param {Tour} tour @param {number} index */
function stopRow(copy, { stops, ordered }, index) {
  const stop = stops[index];
  const canEdit = isOwner.value;
  const isCurrent = state.value.tour === copy.id && state.value.stop === index + 1;
  const label = make('span', 'grow', ...prose((canEdit && stop.title) || labelOf(stop)));
  const onclick = () => goToStop(copy.id, canEdit ? { stop: index + 1, asking: false } : arrivingAt(stops, index + 1));
  const number = make('span', 'stop-number', ordered === false ? `#${stop.state.e ?? 0}` : String(index + 1));
  const link = make('button', { className: 'stop-link', onclick, ariaCurrent: String(isCurrent) }, number, label);
  const head = make('div', 'stop-head', keyed(`stop-${index}`, link));
  const row = make('li', isCurrent ? 'current' : '', head, canEdit && isCurrent && stopForm(copy, stop, index, label));
  if (!canEdit) return row;
  if (stop.question) link.append(make('span', { className: 'tag', title: 'Has a question' }, '?'));
  if (ordered !== false) {
    head.append(moveButton(copy, index, -1), moveButton(copy, index, 1));
    allowDragging(row, head, copy, index);
  }
  head.append(
    keyed(
      `remove-${index}`,
      iconButton('trash', `Remove stop ${index + 1}`, () => removeStop(copy, index)),
    ),
  );
  return row;
}

/** Bookmarks are listed as they come in the trace. @param {Copy} copy @param {Tour} tour */
function stopList(copy, tour) {
  const indexes = [...tour.stops.keys()];
  const ranks = tour.stops.map((stop) => stateOf(stop).event ?? 0);
  if (tour.ordered === false) indexes.sort((a, b) => ranks[a] - ranks[b]);
  return make('ol', 'stops', ...indexes.map((index) => stopRow(copy, tour, index)));
}

/** @param {Tour} tour @param {() => void} start */
function startButtons({ stops, ordered }, start) {
  if (!stops.length || ordered === false) return null;
  function project() {
    present();
    start();
  }
  return make('div', 'buttons', textButton('play', 'Start', start), textButton('screen', 'Present it', project));
}

/** @param {Copy} copy @param {Tour} tour */
function remarks({ origin }, tour) {
  const doubt = doubtAbout(tour);
  return [
    doubt && make('p', 'notice', doubt),
    isOwner.value &&
      origin === 'trace' &&
      make('p', 'faint', 'This tour came with the trace. Your changes are kept in a copy of your own.'),
  ];
}

/** @param {Copy} copy @param {{start: () => void, remove: () => void}} actions */
export function editorOf(copy, { start, remove }) {
  const { tour, error } = copy;
  const canEdit = isOwner.value;
  const removal = canEdit && copy.origin === 'user' && textButton('trash', 'Delete', remove);
  if (!tour) return [error && failure('This tour cannot be read', error, removal)];
  const hasStops = tour.stops.length > 0;
  return [
    canEdit
      ? textField('Name', tour.title, 1, (text) => copy.type('name', (changed) => (changed.title = text)))
      : make('h3', {}, tour.title),
    tour.description && make('p', 'faint', ...prose(tour.description)),
    ...remarks(copy, tour),
    startButtons(tour, start),
    hasStops
      ? stopList(copy, tour)
      : make('p', 'faint', 'Nothing here yet. Set the page up as it should be seen, then add it.'),
    canEdit &&
      make(
        'div',
        'buttons',
        textButton('plus', 'Add what the page shows', () => addStop(copy)),
        copy.earlier.length > 0 && textButton('undo', 'Undo', () => undo(copy)),
      ),
    make(
      'div',
      'buttons last',
      hasStops && textButton('save', 'Tour file', () => exportTour(copy)),
      hasStops && textButton('save', 'Web page', () => exportTourAsHtml(copy)),
      removal,
    ),
  ];
}
