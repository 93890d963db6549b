// The largest rows, as parts of one bar.
import { make } from '../../../lib/dom.js';
import { percentage } from '../cells.js';
import { figure, roving, styled } from './parts.js';

const MAX_PARTS = 12;
const LEAST_SHARE = 0.01;

/** @import { Row, Subject } from '../types.js' */

/** A row's part has the colour of its bar in the table. @param {Row} row @param {Row[]} rows */
export function stripColour(row, rows) {
  const index = rows.slice(0, MAX_PARTS).indexOf(row);
  return index < 0 ? '' : `var(--tone-hue-${index})`;
}

/** @param {Subject} subject */
export function stripChart({ rows, chosen, open, label, amount, format }) {
  const total = rows.reduce((sum, row) => sum + amount(row), 0);
  const largest = rows.slice(0, MAX_PARTS).filter((row) => amount(row) > 0 && amount(row) >= LEAST_SHARE * total);
  const parts = largest.map((row) => {
    const share = percentage(amount(row) / total);
    const title = `${label(row)}: ${format(amount(row))}, ${share}`;
    const words = [make('span', {}, label(row).replace(/^.*\/(?=.)/, '')), make('small', {}, share)];
    const button = make('button', { title, onclick: () => open(row) }, make('div', {}, ...words));
    return styled(button, { 'flex-grow': amount(row) / total, background: stripColour(row, rows) });
  });
  const rest = total - largest.reduce((sum, row) => sum + amount(row), 0);
  const others = rest > 0 && styled(make('div', { title: `The other rows: ${format(rest)}` }), { 'flex-grow': rest / total });
  const strip = roving(make('div', 'chart-strip', ...parts, others), largest.indexOf(chosen));
  return figure(`${format(total)} in these rows`, null, strip);
}
