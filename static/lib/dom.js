import { legible } from './format.js';
import { icon, setIcon } from './icons.js';

/** @typedef {Node | string | null | undefined | false} Child */

/** @param {Child[]} children */
const present = (children) => children.flatMap((child) => (!child ? [] : typeof child === 'string' ? legible(child) : child));

/**
 * Makes an element. Strings become text, never markup.
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {string | Partial<HTMLElementTagNameMap[Tag]>} properties a string is the class
 * @param {Child[]} children
 */
export function make(tag, properties = {}, ...children) {
  const element = document.createElement(tag);
  Object.assign(element, typeof properties === 'string' ? { className: properties } : properties);
  if (element.title) element.title = legible(element.title);
  element.append(...present(children));
  return element;
}

/** @param {Element} element @param {Child[]} children */
export const fill = (element, ...children) => element.replaceChildren(...present(children));

/** Fills an element, and hides it if that leaves it empty. @param {HTMLElement} element @param {Child[]} children */
export function show(element, ...children) {
  fill(element, ...children);
  element.hidden = !element.hasChildNodes();
}

/**
 * As fill(), but children that stay are not touched, so that a click or a selection of text in them survives.
 * @param {Element} parent @param {Element[]} wanted
 */
export function placeChildren(parent, wanted) {
  for (const child of [...parent.children]) if (!wanted.includes(child)) child.remove();
  wanted.forEach((child, index) => parent.children[index] === child || parent.insertBefore(child, parent.children[index]));
}

/** @param {string} id */
export const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/** @param {string} selector */
export const all = (selector) => /** @type {HTMLElement[]} */ ([...document.querySelectorAll(selector)]);

/** @param {string} name @param {string} label @param {() => void} onclick */
export const iconButton = (name, label, onclick) =>
  setIcon(make('button', { className: 'tool', onclick }), name, label);

/** The server's sentences start in lower case. One that starts with a name must stay so. @param {string} text */
export const sentence = (text) =>
  make('p', /^(an?|the|this|there|no|it|bad|cannot) /.test(text) ? 'capital' : '', text);

/**
 * What a pane says when it has nothing to show.
 * @param {string} iconName
 * @param {string} title
 * @param {Child[]} body
 */
export function message(iconName, title, ...body) {
  const parts = body.map((part) => (typeof part === 'string' ? sentence(part) : part));
  return make('div', 'message', icon(iconName), make('h3', {}, title), ...parts);
}

/** A message about something that went wrong. @param {string} title @param {Child[]} body */
export function failure(title, ...body) {
  return Object.assign(message('warning', title, ...body), { className: 'message failed', role: 'alert' });
}

const MAX_POPOVER_PX = 520;

/** Makes each popover open below its button, inside the window. */
export function anchorPopovers() {
  for (const button of all('[popovertarget]')) {
    const popover = byId(button.getAttribute('popovertarget') ?? '');
    // A click in a view's frame does not reach the page, but takes its focus.
    addEventListener('blur', () => popover.togglePopover(false));
    popover.addEventListener('beforetoggle', () => {
      const { top, bottom, right } = button.getBoundingClientRect();
      const below = innerHeight - bottom > Math.min(top, 280);
      popover.style.top = below ? `${bottom + 6}px` : 'auto';
      popover.style.bottom = below ? 'auto' : `${innerHeight - top + 6}px`;
      popover.style.maxHeight = `${Math.min(MAX_POPOVER_PX, (below ? innerHeight - bottom : top) - 16)}px`;
      popover.style.setProperty('--anchor-right', `${right}px`);
    });
  }
}

let toastTimer = 0;

/** Says something briefly at the bottom of the page. @param {string} text */
export function toast(text) {
  const element = byId('toast');
  element.textContent = text;
  element.classList.add('shown');
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => element.classList.remove('shown'), 1500 + 40 * text.length);
}
