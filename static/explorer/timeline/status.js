// The line below the lanes: what is selected, and where one can go from there.
import { getJson, refusal } from '../../lib/api.js';
import { byId, fill, iconButton, make } from '../../lib/dom.js';
import { formatCount, formatDuration, plural } from '../../lib/format.js';
import { loader } from '../../lib/loader.js';
import { react } from '../../lib/signal.js';
import { around, narrowTo } from '../actions.js';
import { matches, trace, tracePath } from '../model.js';
import { state, update } from '../store.js';
import { laneById, lanes, pointAt } from './catalogue.js';
import { enterLane, selectTime, toggleMark } from './commands.js';
import { headline, seconds } from './tip.js';
import { nameOf } from './tree.js';
import { durationOf, isSameSpan } from './viewport.js';

/** @import { Span } from '../url.js' */
/** @import { Lane, Point } from './types.js' */

const WAITS = ['blocked', 'waiting', 'runnable'];

/** @param {string} text @param {string} title @param {() => void} run */
function action(text, title, run) {
  function onclick() {
    byId('lanes').focus();
    run();
  }
  return make('button', { className: 'action', title, onclick }, text);
}

/** @param {Span} span */
const during = ({ begin, end }) => `$time >= ${begin} && $time <= ${end}`;

/** @param {Span} span @param {AbortSignal} signal */
async function countEvents({ begin, end }, signal) {
  const { filter } = matches.value;
  /** @param {string} at */
  const before = async (at) =>
    (await getJson(`${tracePath}/events`, { at, filter, limit: 0 }, signal).catch(refusal)).offset;
  const [first, last] = await Promise.all([before(begin), before(String(BigInt(end) + 1n))]);
  if (Number.isNaN(last - first)) return null;
  return filter ? `${formatCount(last - first)} matching` : plural(last - first, 'event');
}

/** @param {Span} selection @param {string | null} count */
const describeSelection = (selection, count) => [
  make('span', { title: `${seconds(selection.begin)} to ${seconds(selection.end)}` }, 'Selection'),
  make('strong', { title: `${formatCount(Number(durationOf(selection)))} ns` }, formatDuration(durationOf(selection))),
  count && action(count, 'List only these in the table', () => narrowTo(during(selection))),
  action('Mark', 'Keep a mark on this time (M)', toggleMark),
  !state.value.report && action('Report', 'Where did this time go?', () => update({ report: 'cpu', maximised: null })),
  iconButton('close', 'Clear the selection', () => selectTime(null)),
];

/** @param {Lane} lane @param {Point} point */
function describeItem(lane, point) {
  const { tid } = lane;
  const span = { begin: point.begin, end: point.end };
  const linked = laneById(point.link ?? null);
  const isWait = WAITS.includes(point.tone ?? '');
  function follow() {
    if (linked) enterLane(linked.id, 0, false, BigInt(isWait ? point.end : point.begin) - (isWait ? 1n : 0n));
  }
  const explain = () => update({ report: 'critical-path', tid, selection: span, range: around(span), maximised: null });
  return [
    ...headline(lane, point),
    linked && action(`Go to ${nameOf(linked)}`, point.details?.map((pair) => pair.join(': ')).join('\n') ?? '', follow),
    isWait && tid !== undefined && action('Critical path', 'What was this thread waiting for?', explain),
  ];
}

/** @param {AbortSignal} signal */
async function describe(signal) {
  const { selection, item, depth } = state.value;
  const lane = laneById(state.value.lane);
  const [point, count] = await Promise.all([
    lane && item && pointAt(lane.id, BigInt(item.begin), { row: depth }, signal),
    selection && countEvents(selection, signal),
  ]);
  const known = point && (isSameSpan(point, item) ? point : item && { ...item, label: lane?.title ?? '' });
  fill(
    byId('timeline-status'),
    lane && known && make('span', 'part', ...describeItem(lane, known)),
    selection && make('span', 'part', ...describeSelection(selection, count)),
    !known && !selection && make('span', 'hint', 'Drag to measure · W S or wheel to zoom · A D to pan'),
  );
}

export function mountStatus() {
  const load = loader(byId('timeline-status'));
  function about() {
    const { selection, item, lane, depth, report } = state.value;
    return [
      selection,
      selection && matches.value.filter,
      item,
      item && [laneById(lane)?.id, depth],
      !report,
      trace.value?.state,
    ];
  }
  react([state, lanes, matches, trace], about, () => load(describe));
}
