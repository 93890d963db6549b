// From a report to its events, in the table and on the timeline.
import { applyFilter, showSpan } from '../actions.js';
import { narrowed } from '../events/expression.js';
import { amend, selecting, state, update } from '../store.js';

/** @import { Span, State } from '../url.js' */
/** @import { Row } from './types.js' */

/** A filter that a report has set gives way when the events around one moment are wanted. */
let ownFilter = '';

/** The selection, unless the report is of the whole trace. @returns {Span | null} */
export function scope() {
  const { selection, wholeTrace } = state.value;
  return wholeTrace || selection?.begin === selection?.end ? null : selection;
}

/** @param {{begin: string, duration_ns: number}} interval @returns {Span} */
export const spanOf = ({ begin, duration_ns }) => ({ begin, end: String(BigInt(begin) + BigInt(duration_ns)) });

const unfiltering = () => (state.value.filter === ownFilter ? { filter: '' } : {});

/** @param {number | null} rank @param {Partial<State>} [change] */
export const showEvent = (rank, change) => update({ ...change, ...(rank !== null && { ...unfiltering(), ...selecting(rank) }) });

/** @param {Span} span @param {{tid?: number | null, rank: number | null}} where */
export function showInterval(span, { tid, rank }) {
  showSpan(span, { lane: tid ? `t${tid}` : null, rank });
  amend(unfiltering());
}

/** The events of the sender and the receiver. @param {Row} row */
const filterOfEdge = ({ from_pid, from_tid, to_pid, to_tid }) =>
  from_tid === null ? `$pid == ${from_pid} || $pid == ${to_pid}` : `$tid == ${from_tid} || $tid == ${to_tid}`;

/** @param {string} filter */
function withinScope(filter) {
  const { tid, report } = state.value;
  const span = scope();
  const conditions = [
    tid !== null && !['cpu', 'wakeup', 'latency', 'ipc'].includes(report ?? '') && `$tid == ${tid}`,
    span && report !== 'wakeup' && `$time >= ${span.begin} && $time <= ${span.end}`,
  ];
  return conditions.reduce((/** @type {string} */ all, condition) => (condition ? narrowed(all, condition) : all), filter);
}

/** @param {Row} row @param {Partial<State>} change goes with it, as one step for Back */
export function showRow(row, change) {
  const filter = 'from_pid' in row ? filterOfEdge(row) : row.filter;
  const rank = row.worst_rank ?? row.rank ?? null;
  if (row.begin) {
    showInterval(spanOf(/** @type {any} */ (row)), { tid: row.tid, rank });
    return amend(change);
  }
  if (!filter) return showEvent(rank, change);
  ownFilter = withinScope(filter);
  if (rank !== null) return update({ ...change, filter: ownFilter, ...selecting(rank) });
  applyFilter(ownFilter);
  amend(change);
}

/** The change that opens another kind of report. @param {string} report @returns {Partial<State>} */
export const opening = (report) => ({ report, by: null, sort: null, row: null, frame: null });

/** @param {number} tid @param {Span} span */
export const showCriticalPath = (tid, span) => update({ ...opening('critical-path'), tid, selection: span, wholeTrace: false });
