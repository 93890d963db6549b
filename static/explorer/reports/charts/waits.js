// The longest waits, by when they began and how long they took.
import { shape } from '../../../lib/svg.js';
import { duration } from '../cells.js';
import { figure, legend, percent, placeIn, plot, styled } from './parts.js';

/** @type {Record<string, string>} */
const COLOURS = {
  thread: 'var(--blue)',
  timer: 'var(--green)',
  disk: 'var(--highlight)',
  network: 'var(--purple)',
  interrupt: 'var(--red)',
  unknown: 'var(--border-strong)',
};
const MAX_LEVELS = 4;
const LEAST_NS = 1000;

/** @param {import('../types.js').Subject} subject */
export function waitsChart({ rows, chosen, span, open, label }) {
  const powers = rows.map((row) => Math.log10(Math.max(row.duration_ns, LEAST_NS)));
  const low = Math.floor(Math.min(...powers));
  const count = Math.max(Math.ceil(Math.max(...powers)) - low, 1);
  const dots = rows.map((row, index) => {
    const place = { cx: percent(placeIn(row.begin, span)), cy: percent(1 - (powers[index] - low) / count) };
    const title = `${label(row)}: ${duration(row.duration_ns)}${row.syscall ? ` in ${row.syscall}` : ''}`;
    const dot = shape('circle', { ...place, r: 3.5, class: row.rank === chosen.rank ? 'current' : '' }, shape('title', {}, title));
    dot.onclick = () => open(row);
    return styled(dot, { fill: COLOURS[row.waker ?? 'unknown'] });
  });
  /** @type {[string, number][]} */
  const levels = Array.from({ length: count + 1 }, (_, index) => [duration(10 ** (low + index)).replace(/\.0+ /, ' '), index / count]);
  const wakers = Object.entries(COLOURS).filter(([waker]) => rows.some((row) => (row.waker ?? 'unknown') === waker));
  const drawing = shape('svg', { class: 'chart-dots', 'aria-hidden': 'true' }, ...dots.reverse());
  return figure('Waits, and what ended them', legend(wakers), plot(span, levels.filter((_, index) => index % Math.ceil(count / MAX_LEVELS) === 0), drawing));
}
