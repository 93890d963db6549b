// The bytes that are outstanding in each pool, over time.
import { shape } from '../../../lib/svg.js';
import { FORMATS, threadName } from '../cells.js';
import { showEvent } from '../lead.js';
import { figure, legend, placeIn, plot, pointIn, stretched, styled } from './parts.js';

/** @import { Span } from '../../url.js' */
/** @import { Row, Subject } from '../types.js' */

const COLOURS = ['blue', 'highlight', 'green', 'purple', 'red', 'teal'].map((name) => `var(--${name})`);
const SIZE = 1000;

/** @param {Row[]} steps */
const peakOf = (steps) => steps.reduce((most, step) => Math.max(most, step.peak_bytes, step.bytes), 1);

/** The steps of the pools that reach highest. @param {Row[]} rows @returns {Row[][]} */
function largestPools(rows) {
  const pools = new Map();
  for (const row of rows) {
    const key = `${row.pool} ${row.pid}`;
    (pools.get(key) ?? pools.set(key, []).get(key)).push(row);
  }
  return [...pools.values()].sort((a, b) => peakOf(b) - peakOf(a)).slice(0, COLOURS.length);
}

/** A line for what is outstanding after each step, over a shade for the most within it. @param {Row[]} steps @param {Span} span @param {number} top */
function curves(steps, span, top) {
  /** @param {string} member */
  const stairs = (member) => steps.map((step) => `H${SIZE * placeIn(step.time, span)}V${SIZE * (1 - step[member] / top)}`).join('');
  const start = `M${SIZE * placeIn(steps[0].time, span)} ${SIZE}`;
  return [
    shape('path', { class: 'chart-shade', d: `${start}${stairs('peak_bytes')}V${SIZE}z` }),
    shape('path', { class: 'chart-line', d: `${start}${stairs('bytes')}H${SIZE}` }),
  ];
}

/** @param {Subject} subject */
export function memoryChart({ rows, span }) {
  const pools = largestPools(rows);
  const unit = 2 ** (Math.floor(Math.log2(peakOf(rows))) - 2);
  const top = Math.max(2 * unit * Math.ceil(peakOf(rows) / unit / 2), 2);
  const drawing = stretched(SIZE, SIZE, ...pools.map((steps, index) => styled(shape('g', {}, ...curves(steps, span, top)), { color: COLOURS[index] })));
  drawing.classList.add('chart-curves');
  drawing.onclick = (event) => {
    const { x } = pointIn(event, drawing);
    showEvent((rows.find(({ time }) => placeIn(time, span) >= x) ?? rows[rows.length - 1]).rank);
  };
  const key = legend(pools.map((steps, index) => [steps[0].pid === null ? steps[0].pool : threadName(steps[steps.length - 1]), COLOURS[index]]));
  return figure('Outstanding', key, plot(span, [0, 0.5, 1].map((height) => [FORMATS.bytes(top * height), height]), drawing));
}
