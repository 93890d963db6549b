// Keyboard shortcuts. Each pane adds its own, and the help lists them from the same table.
import { byId, fill, make } from '../lib/dom.js';

/**
 * @typedef {object} Shortcut
 * @property {string} group
 * @property {string[]} keys as printed on them, or as "KeyW" for a place on the keyboard
 * @property {string} label an empty one keeps it out of the help
 * @property {(index: number, event: KeyboardEvent) => void} run is told which of the keys was pressed
 * @property {() => boolean} [when] limits it to a mode, in which it goes before the key's usual meaning
 */

/** @type {Record<string, string>} */
const KEY_CAPS = {
  ArrowUp: '↑',
  ArrowDown: '↓',
  ArrowLeft: '←',
  ArrowRight: '→',
  PageUp: 'PgUp',
  PageDown: 'PgDn',
  Escape: 'Esc',
  ' ': 'Space',
};
const SCROLLING_KEYS = /^(Arrow|Page|Home|End)/;

/** @type {Shortcut[]} */
const shortcuts = [];

/**
 * @param {string} group
 * @param {string[]} keys
 * @param {string} label
 * @param {Shortcut['run']} run
 * @param {Shortcut['when']} [when]
 */
export const addShortcut = (group, keys, label, run, when) => shortcuts.push({ group, keys, label, run, when });

/** Whether the key means something to the element that has the focus. @param {KeyboardEvent} event @param {Shortcut} shortcut */
function isTaken({ key, target }, { when }) {
  if (document.querySelector('dialog[open], :popover-open')) return true;
  if (!(target instanceof Element)) return false;
  // A clicker has no other keys, and must work wherever the presenter last clicked.
  if (when && /^(Page|Escape)/.test(key)) return target.matches('input, textarea');
  if (key === ' ' && target.matches('button, summary, .code')) return true;
  return target.matches('input, select, textarea') || (SCROLLING_KEYS.test(key) && target.matches('.code'));
}

/** @param {KeyboardEvent} event */
export function handleKey(event) {
  if (event.defaultPrevented || event.ctrlKey || event.metaKey || event.altKey) return;
  const printed = event.key === '=' ? '+' : event.key.length === 1 ? event.key.toUpperCase() : event.key;
  const key = shortcuts.some(({ keys, when }) => keys.includes(event.code) && when?.()) ? event.code : printed;
  const bound = shortcuts.filter(({ keys }) => keys.includes(key));
  const shortcut = bound.find(({ when }) => when?.()) ?? bound.find(({ when }) => !when);
  if (!shortcut || isTaken(event, shortcut)) return;
  event.preventDefault();
  shortcut.run(shortcut.keys.indexOf(key), event);
}

/** @param {string} group */
function helpSection(group) {
  const rows = shortcuts
    .filter((shortcut) => shortcut.group === group && shortcut.label)
    .flatMap(({ keys, label }) => [
      make('dt', {}, ...keys.map((key) => make('kbd', {}, KEY_CAPS[key] ?? key.replace(/^Key/, '')))),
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
  dialog.addEventListener('click', ({ target }) => target === dialog && dialog.close());
  addShortcut('Page', ['?'], 'This help', openHelp);
  addEventListener('keydown', handleKey);
}
