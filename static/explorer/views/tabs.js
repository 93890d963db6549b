// A tab for each view that matches the selected event.
import { byId, fill, make } from '../../lib/dom.js';

/** @typedef {{id: string, title: string, description: string | null}} Tab */

/** @type {Record<string, number>} */
const KEY_STEPS = { ArrowLeft: -1, ArrowRight: 1 };

/** @param {Tab[]} tabs @param {string | undefined} shownId @param {(id: string) => void} choose */
export function showTabs(tabs, shownId, choose) {
  const list = byId('view-tabs');
  const hadFocus = list.contains(document.activeElement);
  const buttons = tabs.map(({ id, title, description }, index) => {
    const current = id === shownId;
    const properties = { id: `view-tab-${index}`, role: 'tab', title: description ?? '', tabIndex: current ? 0 : -1 };
    const button = make('button', { ...properties, ariaSelected: String(current) }, title);
    button.setAttribute('aria-controls', 'view-main');
    button.onclick = ({ detail: clicks }) => {
      // After a click with the mouse, the arrow keys should go on stepping, not move among the tabs.
      if (clicks) button.blur();
      choose(id);
    };
    button.onkeydown = (event) => {
      if (!KEY_STEPS[event.key] || event.altKey) return;
      event.preventDefault();
      choose(tabs[(index + KEY_STEPS[event.key] + tabs.length) % tabs.length].id);
    };
    return button;
  });
  fill(list, ...buttons);
  list.hidden = tabs.length === 0;
  byId('view-title').hidden = tabs.length > 0;

  const current = buttons.find((button) => button.tabIndex === 0);
  if (!current) return;
  byId('view-main').setAttribute('aria-labelledby', current.id);
  // Measuring now would make the browser lay the page out once more.
  requestAnimationFrame(() => (list.scrollLeft = current.offsetLeft + current.offsetWidth - list.clientWidth));
  if (hadFocus) current.focus();
}
