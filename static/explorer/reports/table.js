// A report's rows. One row takes the focus; the arrow keys move it, and Enter leads to its events.
import { clamp } from '../../lib/clamp.js';
import { fill, make } from '../../lib/dom.js';
import { icon } from '../../lib/icons.js';
import { update } from '../store.js';
import { cellContent, isAmount, titleOf } from './cells.js';
import { currentOrder } from './request.js';

/** @import { Answer, Row } from './types.js' */

/** @type {Record<string, number>} */
const KEY_STEPS = { ArrowUp: -1, ArrowDown: 1, PageUp: -10, PageDown: 10, Home: -Infinity, End: Infinity };

/**
 * @typedef {object} Listing
 * @property {Answer} answer
 * @property {Row[]} rows
 * @property {string[]} members
 * @property {string} amount
 * @property {(row: Row) => string} colour
 * @property {(row: Row) => void} choose
 * @property {(row: Row) => void} open
 */

/** @param {Listing} listing @param {string} member */
const kindOf = ({ answer }, member) => answer.columns.find((column) => column.member === member)?.kind ?? 'text';

/** @param {Listing} listing @param {string} member */
const classOf = (listing, member) => (member === listing.amount ? 'barred' : kindOf(listing, member) === 'text' ? 'words' : '');

/** @param {Listing} listing @param {string} member */
function heading(listing, member) {
  const order = currentOrder(listing.answer);
  const isSorted = order.member === member;
  const isDescending = isAmount(kindOf(listing, member)) !== order.isReversed;
  const onclick = () => update({ sort: isSorted && !order.isReversed ? `-${member}` : member });
  const arrow = isSorted && icon(isDescending ? 'down' : 'up');
  const button = make('button', { id: `report-sort-${member}`, onclick }, titleOf(member, listing.rows[0]), arrow);
  const ariaSort = isSorted ? (isDescending ? 'descending' : 'ascending') : null;
  return make('th', { scope: 'col', className: classOf(listing, member), ariaSort }, button);
}

/** @param {Listing} listing @param {Row} row @param {string} member @param {number} largest */
function cell(listing, row, member, largest) {
  const content = cellContent(row, member, kindOf(listing, member));
  const element = make('td', classOf(listing, member));
  if (member !== listing.amount) {
    fill(element, ...content);
    if (element.className) element.title = element.textContent ?? '';
    return element;
  }
  const bar = make('i');
  bar.style.width = `${(100 * row[member]) / largest}%`;
  bar.style.background = listing.colour(row);
  element.append(make('div', {}, make('span', 'report-bar', bar), make('span', {}, ...content)));
  return element;
}

/** @param {Listing} listing */
export function reportTable(listing) {
  const { rows, members, amount, choose, open } = listing;
  const largest = Math.max(1, ...rows.map((row) => row[amount]));
  const lines = rows.map((row) =>
    make('tr', { tabIndex: -1, onclick: () => open(row) }, ...members.map((member) => cell(listing, row, member, largest))),
  );
  const body = make('tbody', {}, ...lines);
  body.onkeydown = (event) => {
    const index = lines.findIndex((line) => line === event.target);
    if (event.altKey || (event.key !== 'Enter' && !(event.key in KEY_STEPS))) return;
    event.preventDefault();
    if (event.key === 'Enter') return open(rows[index]);
    const next = clamp(index + KEY_STEPS[event.key], 0, lines.length - 1);
    choose(rows[next]);
    lines[next].focus();
  };
  const head = make('thead', {}, make('tr', {}, ...members.map((member) => heading(listing, member))));

  /** @param {number} index of the current row; -1 if there is none */
  function mark(index) {
    for (const [each, line] of lines.entries()) {
      line.tabIndex = each === Math.max(index, 0) ? 0 : -1;
      line.ariaSelected = String(each === index);
    }
    lines[index]?.scrollIntoView({ block: 'nearest' });
  }
  return { element: make('table', { role: 'grid', ariaLabel: 'Rows of the report' }, head, body), mark };
}
