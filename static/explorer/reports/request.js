// Asks the server for what the state names.
import { getJson } from '../../lib/api.js';
import { pollRound } from '../../lib/poll.js';
import { tracePath } from '../model.js';
import { state } from '../store.js';
import { isAmount } from './cells.js';
import { chosenKind } from './kinds.js';
import { scope } from './lead.js';

/** @import { Query } from '../../lib/api.js' */
/** @import { Answer, Row } from './types.js' */

const ROWS = 500;
const PATH_WIDTH = 2000;
/** The server answers each within about 0.1 s. */
const QUIET_ROUNDS = 3;

export const reportsPath = `${tracePath}/reports`;

/** The parameters that decide the rows, but not their order. @returns {Query} */
export function currentQuery() {
  const { tid, latency, profileFrom } = state.value;
  const { name, by } = chosenKind(state.value);
  return {
    by,
    tid,
    ...scope(),
    ...(name === 'latency' && latency),
    ...(name === 'profile' && { from: profileFrom }),
    ...(name === 'critical-path' && { width: PATH_WIDTH }),
  };
}

/** The state's order, if the report has such a column. @param {Answer} answer */
export function currentOrder({ columns, order }) {
  const [, sign, member] = state.value.sort?.match(/^(-?)(\w+)$/) ?? [];
  const isKnown = columns.some((column) => column.member === member);
  return isKnown ? { member, isReversed: sign === '-' } : { member: order, isReversed: false };
}

/** @param {Answer} answer @returns {Query} */
export function orderQuery(answer) {
  const { member, isReversed } = currentOrder(answer);
  return { sort: member, reverse: isReversed ? 1 : null };
}

/**
 * @param {string} name @param {Query} query @param {AbortSignal} signal
 * @param {(done: number) => void} [onProgress] called, with a share, only for a report that takes a while
 * @returns {Promise<Answer>}
 */
export async function fetchReport(name, query, signal, onProgress) {
  for (let round = 1; ; round++) {
    const asked = getJson(`${reportsPath}/${name}`, { limit: ROWS, ...query, wait: 0 }, signal);
    const answer = await pollRound(asked, ({ rows }) => Boolean(rows));
    if (answer.rows) return answer;
    if (round >= QUIET_ROUNDS) onProgress?.(answer.progress);
  }
}

/** As the server sorts: what is unknown comes last. @param {Answer} answer */
function sortHere(answer) {
  const { member, isReversed } = currentOrder(answer);
  const kind = answer.columns.find((column) => column.member === member)?.kind;
  if (!member || !kind) return answer.rows;
  const sign = isAmount(kind) === isReversed ? 1 : -1;
  /** @param {Row} row */
  const value = (row) => (kind === 'time' ? BigInt(row[member]) : row[member]);
  const known = answer.rows.filter((row) => row[member] !== null);
  known.sort((a, b) => sign * (Number(value(a) > value(b)) - Number(value(a) < value(b))));
  return [...known, ...answer.rows.filter((row) => row[member] === null)];
}

/**
 * The rows in the state's order. Of a report that has more than were sent, other rows then come first.
 * @param {string} name @param {Query} query @param {Answer} answer @param {AbortSignal} signal
 */
export async function sortedRows(name, query, answer, signal) {
  const { member, isReversed } = currentOrder(answer);
  if (answer.rows.length === answer.total || (member === answer.order && !isReversed)) return sortHere(answer);
  return (await fetchReport(name, { ...query, ...orderQuery(answer) }, signal)).rows;
}
