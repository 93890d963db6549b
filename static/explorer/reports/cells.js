// How the members of a report's rows are titled and written.
import { make } from '../../lib/dom.js';
import { formatCount, formatDuration, formatTime } from '../../lib/format.js';
import { trace } from '../model.js';
import { formatAmount } from '../timeline/amount.js';

/** @import { Row } from './types.js' */

/** @type {Record<string, string>} */
const TITLES = {
  allocated_bytes: 'Allocated',
  blocked_ns: 'Blocked',
  cpu: 'CPU',
  cpu_ns: 'CPU time',
  comm: 'Thread',
  from_comm: 'From',
  p50_ns: 'Median',
  p90_ns: '90%',
  p99_ns: '99%',
  peak_bytes: 'Peak',
  preemptor_comm: 'Preempted by',
  process_cpu_ns: 'Whole process',
  read_bytes: 'Read',
  read_ns: 'Reading',
  syscall: 'System call',
  to_comm: 'To',
  waker: 'Woken by',
  write_bytes: 'Written',
  write_ns: 'Writing',
};

/** The ids that are shown after a name, best first. @type {Record<string, string[]>} */
const IDS = {
  comm: ['tid', 'pid'],
  from_comm: ['from_tid', 'from_pid'],
  to_comm: ['to_tid', 'to_pid'],
  preemptor_comm: ['preemptor_tid'],
  waker_comm: ['waker_tid'],
};

/** @param {string} member @param {Row} row any row of the report */
export function titleOf(member, row) {
  if (member === 'comm' && !('tid' in row)) return 'Process';
  return TITLES[member] ?? member[0].toUpperCase() + member.slice(1).replace(/_ns$/, '');
}

/** @param {number} durationNs */
export const duration = (durationNs) => formatDuration(BigInt(Math.round(durationNs)));

/** @param {number} share */
export const percentage = (share) => `${(100 * share).toFixed(1)}%`;

/** @param {string} time */
export const sinceStart = (time) => `${formatTime(time, trace.value).slice(0, -4)} s`;

/** By the kind of column. @type {Record<string, (value: any) => string>} */
export const FORMATS = {
  text: String,
  id: String,
  rank: String,
  time: sinceStart,
  count: formatCount,
  bytes: (bytes) => formatAmount(bytes, 'bytes'),
  duration,
  share: percentage,
};

/** Such columns are sorted from the largest down. @param {string} kind */
export const isAmount = (kind) => ['count', 'bytes', 'duration', 'share'].includes(kind);

/** @param {Row} row @param {string} member */
export const idOf = (row, member) => IDS[member].map((id) => row[id]).find(Number.isInteger);

/** "sort 162" @param {Row} row @param {string} [member] */
export const threadName = (row, member = 'comm') => [row[member], idOf(row, member)].join(' ').trim() || 'Unknown';

/** @param {Row} row @param {string} member @param {string} kind @returns {(string | Node)[]} */
export function cellContent(row, member, kind) {
  if (member === 'waker' && row.waker === 'thread') return cellContent(row, 'waker_comm', kind);
  const id = member in IDS ? idOf(row, member) : undefined;
  if (id !== undefined) return [row[member] ?? '', make('span', 'faint', ` ${id}`)];
  const isEmpty = row[member] === null || (row[member] === 0 && isAmount(kind));
  return [isEmpty ? make('span', 'faint', row[member] === null ? '–' : '0') : FORMATS[kind](row[member])];
}
