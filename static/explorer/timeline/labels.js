// The names beside the lanes: a tree of which only the rows in sight exist, and its keys.
import { clamp } from '../../lib/clamp.js';
import { byId, iconButton, make, placeChildren } from '../../lib/dom.js';
import { icon } from '../../lib/icons.js';
import { addShortcut } from '../keys.js';
import { selected } from '../model.js';
import { state, update } from '../store.js';
import { formatAmount } from './amount.js';
import { chooseLane, enterLane, hasItems, selectTime, stepItem, toggleFold, togglePin } from './commands.js';
import { isGuest } from './guests.js';
import { scaleOfCounter } from './paint.js';
import { palette } from './palette.js';
import { placedRows, revealRow, roomPx, rows } from './rows.js';
import { nameOf } from './tree.js';

/** @import { Row } from './tree.js' */

const MAX_INDENT = 8;

const tree = byId('lanes');
/** Scrolling moves this as a whole, so that the names in it need no new layout. */
const slider = make('div', { className: 'slider', role: 'none' });
const pinBoard = make('div', { className: 'pin-board', role: 'none' });
/** The elements on screen, by what they show. @type {Map<string, HTMLElement>} */
let elements = new Map();
/** Which row of a pinned lane is the current one. */
let currentKey = '';

const allRows = () => [...rows.value.fixed, ...rows.value.scrolling];

/** @param {Row[]} among */
function currentRow(among) {
  const own = among.filter(({ lane }) => lane.id === state.value.lane);
  return own.find(({ key }) => key === currentKey) ?? own.at(0);
}

/** @param {Row} row */
function choose(row) {
  currentKey = row.key;
  chooseLane(row.lane.id);
  revealRow(row);
}

/** A search shows all that it finds. @param {Row} row */
const canFold = (row) => row.children > 0 && !state.value.laneSearch.trim();

/** @param {Row} row */
const canPin = ({ lane }) => lane.kind !== 'group' && !isGuest(lane.id);

/** @param {Row} row @param {boolean} pinned */
function makeLabel(row, pinned) {
  const { lane, depth, children, open, found } = row;
  const name = nameOf(lane);
  const twisty = make('span', 'twisty', children > 0 && icon(open ? 'down' : 'right'));
  const pin = canPin(row) && iconButton('pin', `${pinned ? 'Unpin' : 'Pin'} ${name}`, () => togglePin(lane.id));
  if (pin) Object.assign(pin, { tabIndex: -1, ariaPressed: String(pinned), onmousedown: keepFocus });
  const element = make(
    'div',
    {
      className: `lane ${lane.kind}`,
      id: `lane-${row.key}`,
      role: 'treeitem',
      ariaLabel: name,
      ariaLevel: String(depth + 1),
    },
    twisty,
    make(found ? 'mark' : 'span', { className: 'title', title: name }, lane.title),
    make('span', 'note', lane.note && ` ${lane.note}`),
    children > 0 && !open && make('span', 'count'),
    pin,
  );
  if (children > 0) element.ariaExpanded = String(open);
  element.style.setProperty('--depth', String(Math.min(depth, MAX_INDENT)));
  element.style.setProperty('--children', `'+${children}'`);
  element.style.height = `${row.heightPx}px`;
  element.onclick = ({ target }) => {
    if (pin && pin.contains(/** @type {Node} */ (target))) return;
    const folds = lane.kind === 'group' || twisty.contains(/** @type {Node} */ (target));
    if (folds && canFold(row)) toggleFold(lane.id);
    else choose(allRows().find(({ key }) => key === row.key) ?? row);
  };
  return element;
}

/** @param {Event} event */
function keepFocus(event) {
  event.preventDefault();
  tree.focus();
}

export function drawLabels() {
  const placed = placedRows();
  const current = currentRow(placed.map(({ row }) => row));
  const old = elements;
  elements = new Map();
  for (const { row } of placed) {
    const { key, lane, depth, children, open, found, heightPx } = row;
    const pinned = state.value.pins.includes(lane.id);
    const shows = [key, lane.title, lane.note, depth, children, open, found, heightPx, pinned].join();
    const element = old.get(shows) ?? makeLabel(row, pinned);
    elements.set(shows, element);
    element.style.top = `${row.topPx}px`;
    if (element.ariaSelected !== String(row === current)) element.ariaSelected = String(row === current);
    element.classList.toggle('of-event', lane.kind === 'states' && lane.tid === selected.value?.tid);
  }
  const pins = rows.value.fixed.length;
  placeChildren(byId('lane-labels'), [pinBoard, slider]);
  placeChildren(pinBoard, [...elements.values()].slice(0, pins));
  placeChildren(slider, [...elements.values()].slice(pins));
  pinBoard.style.translate = `0 ${palette.value.axisPx}px`;
  if (placed[pins]) slider.style.translate = `0 ${placed[pins].yPx - placed[pins].row.topPx}px`;
  if (current) tree.setAttribute('aria-activedescendant', `lane-${current.key}`);
  else tree.removeAttribute('aria-activedescendant');
}

/** Writes below a counter's name what its bottom and top stand for. @param {import('./paint.js').Track[]} tracks */
export function drawScales(tracks) {
  for (const track of tracks.filter(({ lane }) => lane.kind === 'counter')) {
    const { low, high } = scaleOfCounter(track) ?? {};
    const text = [low, high]
      .flatMap((value) => (value === undefined ? [] : formatAmount(value, track.lane.unit)))
      .join(' – ');
    const element = document.getElementById(`lane-${track.key}`);
    if (element && element.dataset.scale !== text) element.dataset.scale = text;
  }
}

/** @param {number} steps */
function moveBy(steps) {
  const all = allRows();
  const from = currentRow(all);
  const index = from ? all.indexOf(from) + steps : Number.isFinite(steps) ? all.indexOf(placedRows()[0]?.row) : steps;
  if (all.length > 0) choose(all[clamp(index, 0, all.length - 1)]);
}

/** Within a flame chart, from a call to its caller or callee; else to another lane. @param {Row | undefined} row @param {number} way */
function moveVertically(row, way) {
  const depth = state.value.depth + way;
  if (row?.lane.kind === 'stack' && state.value.item && depth >= 0 && depth < (row.lane.rows ?? 1))
    enterLane(row.lane.id, depth, true);
  else moveBy(way);
}

/** @param {Row} row @param {boolean} open */
function foldOrMove(row, open) {
  const parent = rows.value.scrolling.find(({ key }) => key === row.lane.parent);
  if (canFold(row) && row.open !== open) toggleFold(row.lane.id);
  else if (open && row.children > 0) moveBy(1);
  else if (!open && parent) choose(parent);
}

/** @param {Row} row */
function activate({ lane }) {
  if (lane.kind === 'group') toggleFold(lane.id);
  else if (state.value.item) selectTime(state.value.item);
  else enterLane(lane.id, 0, true);
}

/** Goes to the first lane that the search found, or else back to the current one. */
export function enterFound() {
  const row = rows.value.scrolling.find(({ found }) => found) ?? currentRow(allRows());
  if (row) choose(row);
  tree.focus();
}

/** @param {number} index @param {KeyboardEvent} event */
function moveSideways(index, { shiftKey }) {
  const row = currentRow(allRows());
  if (row && !shiftKey) foldOrMove(row, index > 0);
  else if (hasItems()) stepItem(index > 0, true);
}

/** @param {(row: Row) => void} run */
const onCurrentRow = (run) => () => {
  const row = currentRow(allRows());
  if (row) run(row);
};

export function addLaneShortcuts() {
  /** @param {string[]} keys @param {string} label @param {Parameters<typeof addShortcut>[3]} run */
  const add = (keys, label, run, applies = () => true) =>
    addShortcut('In the lanes', keys, label, run, () => document.activeElement === tree && applies());
  const sign = (/** @type {number} */ index) => (index ? 1 : -1);
  const pageRows = () => Math.max(1, Math.floor(roomPx() / palette.value.lanePx) - 1);
  add(['ArrowUp', 'ArrowDown'], 'Previous or next lane; caller or callee', (index) =>
    moveVertically(currentRow(allRows()), sign(index)),
  );
  add(['PageUp', 'PageDown'], '', (index) => moveBy(sign(index) * pageRows()));
  add(['Home', 'End'], '', (index) => moveBy(sign(index) * Infinity));
  add(['ArrowLeft', 'ArrowRight'], 'Fold or unfold; with Shift, select time', moveSideways);
  add([',', '.'], 'Previous or next state, call or event', (index) => stepItem(index > 0), hasItems);
  add(['Enter'], 'Select the outlined state’s time', onCurrentRow(activate));
  add(
    ['K'],
    'Pin the lane, or unpin it',
    onCurrentRow((row) => canPin(row) && togglePin(row.lane.id)),
  );
  const clear = () => update(state.value.selection ? { selection: null } : { item: null });
  add(['Escape'], 'Clear the selection', clear, () => Boolean(state.value.selection ?? state.value.item));
}
