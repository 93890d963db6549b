// Keyboard shortcuts. Each pane adds its own, and the help lists them from the same table.
import { byId, fill, make } from '../lib/dom.js';

/** @typedef {{group: string, keys: string[], label: string, run: (index: number) => void}} Shortcut */

/** @type {Record<string, string>} */
const KEY_CAPS = {
  ArrowUp: '↑',
  ArrowDown: '↓',
  ArrowLeft: '←',
  ArrowRight: '→',
  PageUp: 'PgUp',
  PageDown: 'PgDn',
  Escape: 'Esc',
};
const SCROLLING_KEYS = /^(Arrow|Page|Home|End)/;

/** @type {Shortcut[]} */
const shortcuts = [];

/**
 * `run` is told which of the keys was pressed.
 * @param {string} group
 * @param {string[]} keys
 * @param {string} label
 * @param {Shortcut['run']} run
 */
export const addShortcut = (group, keys, label, run) => shortcuts.push({ group, keys, label, run });

/** Whether the key means something to the element that has the focus. @param {KeyboardEvent} event */
function isTaken({ key, target }) {
  if (document.querySelector('dialog[open], :popover-open')) return true;
  if (!(target instanceof Element)) return false;
  return target.matches('input, select, textarea') || (SCROLLING_KEYS.test(key) && target.matches('.code'));
}

/** @param {KeyboardEvent} event */
export function handleKey(event) {
  if (event.defaultPrevented || event.ctrlKey || event.metaKey || event.altKey || isTaken(event)) return;
  const key = event.key === '=' ? '+' : event.key.length === 1 ? event.key.toUpperCase() : event.key;
  const shortcut = shortcuts.find(({ keys }) => keys.includes(key));
  if (!shortcut) return;
  event.preventDefault();
  shortcut.run(shortcut.keys.indexOf(key));
}

/** @param {string} group */
function helpSection(group) {
  const rows = shortcuts
    .filter((shortcut) => shortcut.group === group)
    .flatMap(({ keys, label }) => [
      make('dt', {}, ...keys.map((key) => make('kbd', {}, KEY_CAPS[key] ?? key))),
      make('dd', {}, label),
    ]);
  return make('section', {}, make('h3', {}, group), make('dl', {}, ...rows));
}

export function mountKeys() {
  const dialog = /** @type {HTMLDialogElement} */ (byId('help'));
  function openHelp() {
    fill(byId('help-body'), ...[...new Set(shortcuts.map(({ group }) => group))].map(helpSection));
    dialog.showModal();
  }
  byId('help-button').onclick = openHelp;
  dialog.onclick = ({ target }) => target === dialog && dialog.close();
  addShortcut('Page', ['?'], 'This help', openHelp);
  addEventListener('keydown', handleKey);
}
