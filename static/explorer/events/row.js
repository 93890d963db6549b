// One row of the event table.
import { make } from '../../lib/dom.js';
import { formatCount, formatDuration, formatTime } from '../../lib/format.js';

/** @import { Row, Trace } from '../../lib/types.js' */

const HUES = ['blue', 'teal', 'green', 'amber', 'purple', 'red'];
const MAX_FIELDS = 24;
const MAX_VALUE_CHARACTERS = 300;
const LONG_GAP_NS = 1_000_000n;

/** Events of one subsystem share a colour. @param {string} name */
function hue(name) {
  const family = name.match(/[a-z0-9]+/i)?.[0] ?? '';
  return HUES[[...family].reduce((hash, letter) => (hash * 33 + letter.charCodeAt(0)) % 65521, 0) % HUES.length];
}

/** @param {string} className @param {import('../../lib/dom.js').Child[]} children */
const cell = (className, ...children) => make('span', { className, role: 'gridcell' }, ...children);

/** @param {Row} row */
function fieldNodes({ summary }) {
  const fields = summary.slice(0, MAX_FIELDS);
  return fields.flatMap(([name, text]) => [
    make('span', 'key', `${name}=`),
    `${text.slice(0, MAX_VALUE_CHARACTERS)}  `,
  ]);
}

/**
 * A badge if events were lost since the row above.
 * @param {Row} row
 * @param {Row | undefined} above
 * @param {Trace | null} trace
 */
function lossBadge(row, above, trace) {
  const losses = trace?.losses.filter(({ rank }) => rank > (above?.rank ?? row.rank - 1) && rank <= row.rank);
  if (!losses?.length) return null;
  const count = losses.reduce((sum, loss) => sum + Number(loss.events), 0);
  return make('span', 'loss', `${count ? formatCount(count) : 'events'} lost before`);
}

/** @param {Row} row @param {Row | undefined} above @param {Trace | null} trace */
export function makeRow(row, above, trace) {
  const gapNs = above?.time ? BigInt(row.time) - BigInt(above.time) : null;
  const badge = lossBadge(row, above, trace);
  const name = Object.assign(cell('name', row.name), { title: row.name });
  name.style.setProperty('--hue', `var(--${hue(row.name)})`);
  const element = make(
    'div',
    { className: badge ? 'row after-loss' : 'row', role: 'row', id: `event-${row.rank}` },
    cell('rank', String(row.rank)),
    cell('time', formatTime(row.time, trace)),
    cell(gapNs && gapNs >= LONG_GAP_NS ? 'gap long' : 'gap', gapNs !== null && formatDuration(gapNs)),
    cell('cpu', String(row.cpu ?? '')),
    cell('thread', make('span', 'comm', row.comm), row.tid !== null && make('span', 'tid', String(row.tid))),
    name,
    cell('fields', badge, ...fieldNodes(row)),
  );
  element.dataset.rank = String(row.rank);
  return element;
}

/** Stands in for a row that has not arrived. */
export const makeBlankRow = () => make('div', { className: 'row blank', role: 'row' }, cell('rank'));
