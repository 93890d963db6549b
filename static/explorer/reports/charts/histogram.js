// One row's durations: how many there are of each power of two, and the worst of them.
import { make } from '../../../lib/dom.js';
import { formatCount, plural } from '../../../lib/format.js';
import { duration, sinceStart } from '../cells.js';
import { showInterval, spanOf } from '../lead.js';
import { figure, percent, roving, styled } from './parts.js';

/** @typedef {{min_ns: number, max_ns: number, count: number}} Bucket */
/** @typedef {{begin: string, duration_ns: number, rank: number, tid: number | null}} Case */

const MAX_LABELS = 6;
const brief = new Intl.NumberFormat('en-US', { notation: 'compact', maximumSignificantDigits: 2 });

/** With the empty ones between. @param {Bucket[]} buckets */
function everyBucket(buckets) {
  const all = [];
  for (let min_ns = buckets[0].min_ns; min_ns <= buckets[buckets.length - 1].min_ns; min_ns = 2 * min_ns || 1) {
    all.push(buckets.find((bucket) => bucket.min_ns === min_ns) ?? { min_ns, max_ns: 2 * min_ns - 1, count: 0 });
  }
  return all;
}

/** @param {Bucket[]} given */
function bars(given) {
  const buckets = everyBucket(given);
  const most = Math.max(...buckets.map(({ count }) => count));
  const labelEvery = Math.ceil(buckets.length / MAX_LABELS);
  const columns = buckets.map(({ min_ns, max_ns, count }, index) => {
    const bar = count > 0 && styled(make('i', {}, make('b', {}, brief.format(count))), { height: percent(count / most) });
    const title = `${duration(min_ns)} to ${duration(max_ns)}: ${formatCount(count)}`;
    return make('div', { title }, bar, index % labelEvery === 0 && make('span', {}, duration(min_ns)));
  });
  const ariaLabel = `Histogram. ${columns.map(({ title }) => title).join('; ')}`;
  return make('div', { className: 'chart-histogram', role: 'img', ariaLabel }, ...columns);
}

/** @param {Case} one */
function worstCase(one) {
  const title = `At ${sinceStart(one.begin)}, event ${one.rank}${one.tid ? `, thread ${one.tid}` : ''}`;
  const onclick = () => showInterval(spanOf(one), one);
  return make('button', { title, onclick }, duration(one.duration_ns), make('span', 'faint', one.tid ? ` tid ${one.tid}` : ''));
}

/** @param {import('../types.js').Subject} subject */
export function histogramChart({ chosen, label }) {
  const cases = make('div', { className: 'chart-worst', role: 'group', ariaLabel: 'Worst cases' }, ...chosen.worst.map(worstCase));
  const count = make('span', 'faint grow', plural(chosen.count, 'case'));
  return make('div', 'chart-pair', figure(label(chosen), count, bars(chosen.histogram)), figure('Worst cases', null, roving(cases)));
}
