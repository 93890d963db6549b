// The reports pane: a chart above a table.
import { ApiError, refusal, serverUrl } from '../../lib/api.js';
import { byId, failure, fill, make, message, sentence, show } from '../../lib/dom.js';
import { formatCount, plural } from '../../lib/format.js';
import { icon } from '../../lib/icons.js';
import { loader } from '../../lib/loader.js';
import { Signal, react } from '../../lib/signal.js';
import { trace } from '../model.js';
import { amend, state, update } from '../store.js';
import { guests } from '../timeline/guests.js';
import { FORMATS } from './cells.js';
import { pathLanes } from './charts/path.js';
import { mountControls } from './controls.js';
import { chosenKind } from './kinds.js';
import { latencyExamples, latencyForm } from './latency-form.js';
import { opening, scope, showCriticalPath, showRow, spanOf } from './lead.js';
import { currentQuery, fetchReport, orderQuery, reportsPath, sortedRows } from './request.js';
import { reportTable } from './table.js';

/** @import { Query } from '../../lib/api.js' */
/** @import { Answer, Kind, Row } from './types.js' */

/**
 * What has been fetched.
 * @typedef {object} Loaded
 * @property {string} id
 * @property {string} name
 * @property {Kind} kind
 * @property {string} by
 * @property {Query} query
 * @property {Answer} answer
 * @property {Row[]} drawn the chart's rows
 */

const CSV_ROWS = 100_000;
const LACKS_EVENTS = 422;

const cover = make('div', 'cover');
const chart = make('div', { id: 'report-chart' });
const rowsBox = make('div', { id: 'report-rows' });
const footer = make('div', { id: 'report-footer' });
/** Counts the user's requests to bring a growing trace's report up to date. */
const refreshes = new Signal(0);
export const refreshReport = () => refreshes.set(refreshes.value + 1);

/** @type {Loaded | null} */
let loaded = null;
/** Shows another current row, or another part of the flame graph. */
let showChoice = () => {};

/** Replaces a part of the pane, and gives the focus to what takes the focused element's place. @param {HTMLElement} part @param {Parameters<typeof fill>[1][]} children */
function refill(part, ...children) {
  const focused = part.contains(document.activeElement) ? document.activeElement : null;
  fill(part, ...children);
  const heir = focused && ((focused.id && byId(focused.id)) || part.querySelector('[tabindex="0"]'));
  if (heir instanceof HTMLElement) heir.focus({ preventScroll: true });
}

/** Replaces the chart, which stays scrolled as it was. @param {HTMLElement} figure */
function redraw(figure) {
  const { scrollLeft = 0, scrollTop = 0 } = chart.firstElementChild?.lastElementChild ?? {};
  refill(chart, figure);
  figure.lastElementChild?.scrollTo(scrollLeft, scrollTop);
}

/** @param {HTMLElement | null} content */
function showInstead(content) {
  show(cover, content);
  loaded = null;
  showChoice = () => {};
  guests.set(null);
  for (const part of [chart, rowsBox, footer]) fill(part);
}

/** @param {string} title @param {() => void} onclick */
const action = (title, onclick) => make('button', { className: 'report-action', onclick }, title);

/** Where to go from a row about one thread. @param {string} name @param {Row | undefined} row */
function nextStep(name, row) {
  if (!row?.tid) return null;
  if (name === 'blocking') return action('Critical path of this wait', () => showCriticalPath(row.tid, spanOf(/** @type {any} */ (row))));
  return action('Waits of this thread', () => update({ ...opening('blocking'), tid: row.tid }));
}

/** @param {Loaded} report @param {Row | undefined} row */
function showFooter({ name, query, answer }, row) {
  const { rows, total, notes, complete } = answer;
  const href = serverUrl(`${reportsPath}/${name}.csv`, { ...query, ...orderQuery(answer), limit: CSV_ROWS });
  const count = rows.length < total ? `The first ${formatCount(rows.length)} of ${plural(total, 'row')}` : plural(total, 'row');
  const remarks = notes.map((note) => `${note[0].toUpperCase()}${note.slice(1)}.`).join(' ');
  refill(
    footer,
    make('span', { role: 'status' }, count),
    make('span', { className: 'grow report-notes', title: remarks }, remarks),
    !complete && action('The trace has grown: update', refreshReport),
    nextStep(name, row),
    make('a', { className: 'report-action', href, download: '', title: `Save up to ${plural(CSV_ROWS, 'row')}` }, icon('save'), 'CSV'),
  );
}

/** @param {Loaded} report @param {Row[]} rows in the table's order */
function showReport(report, rows) {
  const { kind, by, answer, drawn } = report;
  const { members, amount } = kind.groupings[by];
  /** @param {Row} row */
  const choosing = (row) => ({ row: String(kind.key(row)) });
  /** @param {Row} row */
  const open = (row) => showRow(row, choosing(row));
  /** @param {Row} row */
  const colour = (row) => kind.colour?.(row, drawn) ?? '';
  const table = reportTable({ answer, rows, members, amount, colour, open, choose: (row) => amend(choosing(row)) });
  const subject = {
    rows: drawn,
    span: scope() ?? { begin: trace.value?.begin ?? '0', end: trace.value?.end ?? '0' },
    open,
    label: kind.label,
    amount: (/** @type {Row} */ row) => row[amount],
    format: FORMATS[answer.columns.find(({ member }) => member === amount)?.kind ?? 'count'],
  };
  showChoice = () => {
    const index = rows.findIndex((row) => choosing(row).row === state.value.row);
    redraw(kind.chart({ ...subject, chosen: rows[index] ?? rows[0] }));
    table.mark(index);
    showFooter(report, rows[index]);
  };
  cover.hidden = true;
  refill(rowsBox, table.element);
  showChoice();
}

/** What the pane says until the user has given what the report needs; else null. @param {string} name @param {Kind} kind */
function invitation(name, kind) {
  const { tid, latency } = state.value;
  if (name === 'critical-path' && tid === null) {
    const waits = make('button', { className: 'button', onclick: () => update(opening('blocking')) }, 'Show the longest waits');
    return message('chart', 'Choose a thread', `${kind.about}. Choose it above, or start from a wait.`, waits);
  }
  if (name === 'latency' && !(latency.start && latency.stop)) return message('chart', 'Give two filters', `${kind.about}.`, latencyExamples());
  return null;
}

/** @param {ApiError} error */
const refused = (error) =>
  error.status === LACKS_EVENTS ? message('info', 'The trace lacks the events', error.message) : failure('No report', error.message);

/** @param {Answer} answer */
function nothing({ notes }) {
  const hint = scope() || state.value.tid !== null ? 'Try the whole trace, or all threads.' : null;
  return message('chart', 'Nothing to report', hint, ...notes.map(sentence));
}

/** @param {number} done */
function showProgress(done) {
  const bar = cover.hidden ? null : cover.querySelector('progress');
  if (bar) bar.value = done;
  else showInstead(message('chart', 'Making the report', make('progress', { value: done, ariaLabel: 'Progress of the report' })));
}

/** @param {string} id @param {AbortSignal} signal @returns {Promise<Loaded>} */
async function fetchAll(id, signal) {
  const { name, kind, by } = chosenKind(state.value);
  const query = currentQuery();
  const [answer, other] = await Promise.all([
    fetchReport(name, query, signal, showProgress),
    kind.chartQuery && fetchReport(name, { ...query, ...kind.chartQuery }, signal),
  ]);
  return { id, name, kind, by, query, answer, drawn: (other ?? answer).rows };
}

/** @param {string} id @param {AbortSignal} signal */
async function load(id, signal) {
  const { name, kind } = chosenKind(state.value);
  const invited = invitation(name, kind);
  if (!state.value.report || invited) return showInstead(state.value.report ? invited : null);
  const report = loaded?.id === id ? loaded : await fetchAll(id, signal).catch(refusal);
  if (report instanceof ApiError) return showInstead(refused(report));
  if (!report.answer.total) return showInstead(nothing(report.answer));
  const rows = await sortedRows(report.name, report.query, report.answer, signal).catch(refusal);
  if (rows instanceof ApiError) return showInstead(refused(rows));
  if (report !== loaded) {
    guests.set(report.name === 'critical-path' ? pathLanes(report.drawn) : null);
    fill(chart);
  }
  loaded = report;
  showReport(report, rows);
  if (state.value.row === null) rowsBox.scrollTop = 0;
}

export function mountResult() {
  byId('reports-body').append(make('div', { id: 'report-result' }, cover, chart, rowsBox, footer));
  const run = loader(byId('reports'));
  const identity = () => JSON.stringify([state.value.report, currentQuery(), trace.value?.state, refreshes.value]);
  const wanted = () => trace.value && (state.value.report ? [identity(), state.value.sort] : 'closed');
  react([state, trace, refreshes], wanted, (now) => now && run((signal) => load(identity(), signal)));
  react([state], () => [state.value.row, state.value.frame], () => showChoice());
}

export function mountReports() {
  mountControls();
  byId('reports-body').append(latencyForm());
  mountResult();
}
