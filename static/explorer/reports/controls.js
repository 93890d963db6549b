// The reports' bar: which kind, grouped how, of which thread and of which time.
import { ApiError, getJson, refusal } from '../../lib/api.js';
import { byId, fill, make } from '../../lib/dom.js';
import { formatDuration } from '../../lib/format.js';
import { Signal, react } from '../../lib/signal.js';
import { selected, trace } from '../model.js';
import { state, update } from '../store.js';
import { threadName } from './cells.js';
import { KINDS, chosenKind } from './kinds.js';
import { opening, scope } from './lead.js';
import { reportsPath } from './request.js';

/** @import { Row } from './types.js' */

const MAX_THREADS = 20_000;

/** The kinds whose events the trace lacks. */
const lacking = new Signal(/** @type {string[]} */ ([]));
const threads = new Signal(/** @type {Row[]} */ ([]));

/** @param {string} value @param {string} text */
const option = (value, text, title = '') => make('option', { value, title }, text);

/** @param {string} label @param {HTMLOptionElement[]} options */
const group = (label, options) => options.length > 0 && make('optgroup', { label }, ...options);

/** The thread of the timeline's current lane, else that of the selected event. */
const threadAtHand = () => Number(state.value.lane?.match(/^t(\d+)$/)?.[1]) || selected.value?.tid || null;

function kindChooser() {
  const select = make('select', { id: 'report-kind', ariaLabel: 'Kind of report' });
  select.onchange = () =>
    update({ ...opening(select.value), ...(select.value === 'critical-path' && { tid: state.value.tid ?? threadAtHand() }) });
  /** @param {string[]} names */
  const options = (names) => names.map((name) => option(name, KINDS[name].title, KINDS[name].about));
  function show() {
    const { name, kind } = chosenKind(state.value);
    Object.assign(select, { value: name, title: kind.about });
  }
  function list() {
    const possible = Object.keys(KINDS).filter((name) => !lacking.value.includes(name));
    fill(select, ...options(possible), group('Needs other events', options(lacking.value)));
    show();
  }
  react([lacking], () => lacking.value, list);
  react([state], () => state.value.report, show);
  return select;
}

/**
 * Buttons of which one is pressed. They are kept while their titles stay, so that none loses the focus.
 * @param {string} ariaLabel
 * @param {() => {title: string, isPressed: boolean, change: Partial<import('../url.js').State>}[]} choices
 */
function segments(ariaLabel, choices) {
  const element = make('div', { className: 'segments', role: 'group', ariaLabel });
  /** @param {{title: string}} choice @param {number} index */
  const button = ({ title }, index) => make('button', { onclick: () => update(choices()[index].change) }, title);
  react([state], choices, (now) => {
    element.hidden = now.length < 2;
    if (element.hidden) return;
    if (element.textContent !== now.map(({ title }) => title).join('')) fill(element, ...now.map(button));
    now.forEach(({ isPressed }, index) => (element.children[index].ariaPressed = String(isPressed)));
  });
  return element;
}

function groupings() {
  const { kind, by } = chosenKind(state.value);
  return Object.entries(kind.groupings).map(([each, { title }]) => ({
    title,
    isPressed: each === by,
    change: { by: each, sort: null, row: null },
  }));
}

function spans() {
  const { selection } = state.value;
  if (!selection || selection.begin === selection.end) return [];
  const length = formatDuration(BigInt(selection.end) - BigInt(selection.begin));
  return [
    { title: 'Whole trace', isPressed: !scope(), change: { wholeTrace: true } },
    { title: `Selected ${length}`, isPressed: Boolean(scope()), change: { wholeTrace: false } },
  ];
}

function threadChooser() {
  const select = make('select', { id: 'report-thread', ariaLabel: 'Thread' });
  select.onchange = () => update({ tid: select.value ? Number(select.value) : null, row: null });
  const near = make('optgroup', { label: 'Selected' });
  /** @param {Row} thread */
  const entry = (thread) => option(String(thread.tid), threadName(thread));
  function showNear() {
    const tids = [...new Set([state.value.tid, threadAtHand()])].filter((tid) => tid !== null);
    fill(near, ...tids.map((tid) => entry(threads.value.find((thread) => thread.tid === tid) ?? { tid })));
    near.hidden = tids.length === 0;
    select.value = String(state.value.tid ?? '');
  }
  function list() {
    fill(select, option('', 'All threads'), near, group('By name', threads.value.map(entry)));
    showNear();
  }
  list();
  threads.watch(list);
  react([state, selected], () => [state.value.tid, threadAtHand()], showNear);
  return select;
}

function sourceChooser() {
  const options = [option('', 'Auto'), option('calls', 'Calls'), option('samples', 'Samples')];
  const select = make('select', { ariaLabel: 'What the profile is made from' }, ...options);
  select.onchange = () => update({ profileFrom: select.value || null, row: null, frame: null });
  state.watch(({ report, profileFrom }) => Object.assign(select, { hidden: report !== 'profile', value: profileFrom ?? '' }));
  return Object.assign(select, { hidden: state.value.report !== 'profile', value: state.value.profileFrom ?? '' });
}

async function learnTrace() {
  const [list, counts] = await Promise.all([
    getJson(reportsPath).catch(refusal),
    getJson(`${reportsPath}/events`, { by: 'thread', sort: 'comm', limit: MAX_THREADS }).catch(refusal),
  ]);
  if (list instanceof ApiError || counts instanceof ApiError) return;
  lacking.set(list.reports.flatMap((/** @type {Row} */ { kind, lacks }) => (lacks && kind in KINDS ? [kind] : [])));
  threads.set(counts.rows.filter((/** @type {Row} */ { tid }) => tid > 0));
}

export function mountControls() {
  const parts = [kindChooser(), segments('Group by', groupings), sourceChooser(), threadChooser()];
  fill(byId('reports-bar'), ...parts, segments('Time that the report covers', spans));
  react([state, trace], () => Boolean(state.value.report) && trace.value?.state, (phase) => phase && learnTrace());
}
