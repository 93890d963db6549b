// The list of numeric fields, any of which can become a counter.
import { byId, fill, make } from '../../lib/dom.js';
import { formatCount } from '../../lib/format.js';
import { selected } from '../model.js';
import { catalogue } from './catalogue.js';
import { plot } from './commands.js';

/** @import { Field } from './types.js' */

const MOST_CHOICES = 60;

/** @param {Field} field */
function choice({ id, event, field }) {
  function onclick() {
    byId('plots').hidePopover();
    plot(id);
  }
  return make('button', { onclick }, make('code', 'grow', field), make('span', 'faint', event));
}

/** Those of the selected event come first. @param {string} search */
function listChoices(search) {
  const words = search.toLowerCase().split(/\s+/);
  const found = (catalogue.value?.fields ?? []).filter(({ event, field }) =>
    words.every((word) => `${event} ${field}`.toLowerCase().includes(word)),
  );
  /** @param {Field} field */
  const lateness = ({ event }) => Number(event !== selected.value?.name);
  found.sort((a, b) => lateness(a) - lateness(b));
  const more = found.length - MOST_CHOICES;
  fill(
    byId('plot-choices'),
    ...found.slice(0, MOST_CHOICES).map(choice),
    more > 0 && make('p', 'faint', `${formatCount(more)} more: type to narrow the list.`),
    found.length === 0 &&
      make('p', 'faint', search ? 'No numeric field has such a name.' : 'This trace has no numeric fields.'),
  );
}

export function mountPlots() {
  const input = /** @type {HTMLInputElement} */ (byId('plot-search'));
  const list = () => listChoices(input.value);
  input.oninput = list;
  byId('plots').addEventListener('beforetoggle', list);
  byId('plots').onkeydown = (event) => {
    const stops = /** @type {HTMLElement[]} */ ([input, ...byId('plot-choices').querySelectorAll('button')]);
    const way = { ArrowUp: -1, ArrowDown: 1 }[event.key];
    if (way) stops[stops.indexOf(/** @type {HTMLElement} */ (event.target)) + way]?.focus();
    else if (event.key === 'Enter' && event.target === input) stops[1]?.click();
    else return;
    event.preventDefault();
  };
}
