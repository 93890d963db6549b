// A flame graph, with the outermost calls on top. A click on a frame widens it to the whole.
import { make } from '../../../lib/dom.js';
import { state } from '../../store.js';
import { duration, percentage } from '../cells.js';
import { showEvent } from '../lead.js';
import { figure, hueOf, percent, roving, styled } from './parts.js';

/** @import { Row, Subject } from '../types.js' */

const LEAST_WIDTH = 0.0015;
const ROW_PX = 18;

/** @typedef {{row: Row, depth: number, left: number, width: number}} Box */

/** @param {Row[]} rows @returns {Map<number | null, Row[]>} */
function byParent(rows) {
  const children = new Map();
  for (const row of rows) (children.get(row.parent) ?? children.set(row.parent, []).get(row.parent)).push(row);
  return children;
}

/** The frames below a box, depth first. @param {Box} box @param {Map<number | null, Row[]>} children @returns {Box[]} */
function layOut(box, children) {
  const boxes = [box];
  let { left } = box;
  for (const row of children.get(box.row.id) ?? []) {
    const width = (box.width * row.total_ns) / box.row.total_ns;
    if (width >= LEAST_WIDTH) boxes.push(...layOut({ row, depth: box.depth + 1, left, width }, children));
    left += width;
  }
  return boxes;
}

/** @param {Box} box @param {string | null} lit the function to stand out */
function frame({ row, depth, left, width }, lit) {
  const title = `${row.name}: ${duration(row.total_ns)}, ${percentage(row.share)}; itself ${duration(row.self_ns)}`;
  const onclick = () => showEvent(row.rank, { frame: row.stack });
  const button = make('button', { title, onclick, className: row.name === lit ? 'current' : '' }, row.name);
  const background = row.parent === null ? 'var(--surface-strong)' : hueOf(row.name);
  return styled(button, { left: percent(left), width: percent(width), top: `${depth * ROW_PX}px`, background });
}

/** @param {Subject} subject */
export function flameChart({ rows, chosen }) {
  const children = byParent(rows);
  const total_ns = (children.get(null) ?? []).reduce((sum, row) => sum + row.total_ns, 0);
  const whole = { id: null, parent: null, stack: null, rank: null, name: 'All', total_ns, self_ns: 0, share: 1 };
  const focus = rows.find(({ stack }) => stack === state.value.frame) ?? whole;
  const line = [focus];
  while (line[0] !== whole) line.unshift(rows.find(({ id }) => id === line[0].parent) ?? whole);
  const above = line.map((row, depth) => ({ row, depth, left: 0, width: 1 }));
  const boxes = [...above.slice(0, -1), ...layOut(above[above.length - 1], children)];
  const frames = boxes.map((box) => frame(box, state.value.row === null ? null : chosen.name));
  const height = `${ROW_PX * (Math.max(...boxes.map(({ depth }) => depth)) + 1)}px`;
  const graph = roving(styled(make('div', {}, ...frames), { height }), line.length - 1);
  const hint = make('span', 'faint grow', focus === whole ? 'Click a frame to widen it' : 'Click a frame above it to go back');
  return figure(`${focus.name}: ${duration(focus.total_ns)}`, hint, make('div', 'chart-flame', graph));
}
