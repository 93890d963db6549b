// Which panes are shown, and their sizes.
import { clamp } from '../lib/clamp.js';
import { all, byId, fill, make } from '../lib/dom.js';
import { setIcon } from '../lib/icons.js';
import { react } from '../lib/signal.js';
import { trace } from './model.js';
import { amend, state, update } from './store.js';
import { DEFAULT_STATE, SPLIT_PERCENT } from './url.js';

/** @import { State } from './url.js' */

/** @type {Record<string, number>} */
const KEY_PERCENT = { ArrowLeft: -2, ArrowUp: -2, ArrowRight: 2, ArrowDown: 2, Home: -100, End: 100 };
const TIMELINE_PERCENT = 44;
const LESSON_EVENTS = 100_000;

let lastReport = 'events';
let lastTimelinePercent = TIMELINE_PERCENT;

/** @param {string} pane */
export const toggleMaximised = (pane) => update({ maximised: state.value.maximised === pane ? null : pane });

export const toggleReports = () => update({ report: state.value.report ? null : lastReport, maximised: null });

export const isTimelineOpen = () => Boolean(state.value.timeline) || state.value.maximised === 'timeline';

/** The change that brings the timeline's lanes into sight. @returns {Partial<State>} */
export const openingTimeline = () =>
  state.value.maximised === 'timeline'
    ? {}
    : { timeline: state.value.timeline || lastTimelinePercent, maximised: null };

export const toggleTimeline = () => update(isTimelineOpen() ? { timeline: 0, maximised: null } : openingTimeline());

/**
 * How the splitter of this name reads its percentage from a state, and the change that sets it.
 * @param {string} name @returns {{read: (from: State) => number, setting: (percent: number) => Partial<State>}}
 */
function splitOf(name) {
  if (name === 'timeline')
    return { read: ({ timeline }) => timeline || TIMELINE_PERCENT, setting: (timeline) => ({ timeline }) };
  if (name === 'reports') return { read: (from) => from.reportSplit, setting: (reportSplit) => ({ reportSplit }) };
  return {
    read: ({ splits }) => splits[Number(name)],
    setting: (percent) => ({
      splits: state.value.splits.map((old, index) => (index === Number(name) ? percent : old)),
    }),
  };
}

/** @param {HTMLElement} splitter */
function mountSplitter(splitter) {
  const name = splitter.dataset.split ?? '';
  const { read, setting } = splitOf(name);
  /** @param {number} percent */
  const setSplit = (percent) =>
    amend(setting(Math.round(10 * clamp(percent, SPLIT_PERCENT.min, SPLIT_PERCENT.max)) / 10));
  const before = name === 'reports' ? byId('events') : /** @type {HTMLElement} */ (splitter.previousElementSibling);
  const parent = /** @type {HTMLElement} */ (splitter.parentElement);
  Object.assign(splitter, {
    role: 'separator',
    tabIndex: 0,
    ariaValueMin: SPLIT_PERCENT.min,
    ariaValueMax: SPLIT_PERCENT.max,
  });
  splitter.setAttribute('aria-controls', before.id);

  splitter.onpointerdown = (event) => {
    event.preventDefault();
    splitter.setPointerCapture(event.pointerId);
  };
  splitter.onpointermove = ({ pointerId, clientX, clientY }) => {
    if (!splitter.hasPointerCapture(pointerId)) return;
    const { left, top, width, height } = parent.getBoundingClientRect();
    setSplit(100 * (splitter.ariaOrientation === 'vertical' ? (clientX - left) / width : (clientY - top) / height));
  };
  splitter.ondblclick = () => setSplit(read(DEFAULT_STATE));
  splitter.onkeydown = (event) => {
    if (!KEY_PERCENT[event.key]) return;
    event.preventDefault();
    setSplit(read(state.value) + KEY_PERCENT[event.key]);
  };
  react(
    [state],
    () => read(state.value),
    (percent) => {
      before.style.setProperty(name === 'reports' ? '--share-by-report' : '--share', `${percent}%`);
      splitter.ariaValueNow = String(percent);
    },
  );
}

/** @param {HTMLElement} button */
function mountMaximiser(button) {
  const pane = button.dataset.maximise ?? '';
  button.onclick = () => toggleMaximised(pane);
  react(
    [state],
    () => state.value.maximised === pane,
    (maximised) => {
      if (maximised) setIcon(button, 'restore', 'Show all panes (Esc)');
      else setIcon(button, 'maximise', `Maximise the ${pane}`);
    },
  );
}

/** @param {string | null} name */
function showMaximised(name) {
  const pane = name && byId(name);
  byId('panes').classList.toggle('one-pane', Boolean(pane));
  for (const element of all('.pane, .pane-row, #workspace'))
    element.classList.toggle('maximised', element.contains(pane || null));
}

/** @param {string | null} report */
function showReport(report) {
  lastReport = report ?? lastReport;
  byId('panes').classList.toggle('with-report', Boolean(report));
  byId('reports-button').ariaPressed = String(Boolean(report));
}

/** @param {boolean} open */
function showTimeline(open) {
  byId('timeline').classList.toggle('folded', !open);
  const button = byId('timeline-fold');
  setIcon(button, open ? 'down' : 'right', open ? 'Fold the timeline (L)' : 'Show the lanes (L)');
  button.ariaExpanded = String(open);
}

/** A short recording of probed functions or markers is made for its source and views, which then get the room. */
function deservesTimeline() {
  if (!trace.value?.events || trace.value.begin === null) return false;
  const { tracer, events, classes } = trace.value;
  /** @param {RegExp} pattern */
  const has = (pattern) => classes.some(({ name, count }) => count > 0 && pattern.test(name));
  return tracer !== 'tracedeck' || events > LESSON_EVENTS || (has(/^sched_switch$/) && !has(/_return$/));
}

function mountTimelineFold() {
  const { view, splits, range, selection, lane, pins, laneSearch } = state.value;
  const linksToLanes = Boolean(range || selection || lane || pins.length || laneSearch);
  const linksToPicture = view !== null || splits !== DEFAULT_STATE.splits;
  const opensByItself = () =>
    state.value.timeline === null && (linksToLanes || (!linksToPicture && deservesTimeline()));
  react([state, trace], opensByItself, (opens) => opens && amend({ timeline: TIMELINE_PERCENT }));
  react([state], isTimelineOpen, showTimeline);
  const isTimeless = () => trace.value?.state === 'ready' && trace.value.begin === null;
  react([trace], isTimeless, (timeless) => (byId('timeline').hidden = timeless));
  state.watch(({ timeline }) => (lastTimelinePercent = timeline || lastTimelinePercent));
  byId('timeline-fold').onclick = toggleTimeline;
}

/** On a phone, a button for each pane scrolls to it. @param {HTMLElement} pane */
function paneLink(pane) {
  function onclick() {
    const { report, maximised } = state.value;
    const beside = ['timeline', 'events'].includes(pane.id) ? report : null;
    update({
      ...(pane.id === 'timeline' && openingTimeline()),
      report: pane.id === 'reports' ? lastReport : beside,
      maximised: maximised && pane.id,
    });
    pane.scrollIntoView();
  }
  const button = make('button', { onclick }, pane.ariaLabel);
  /** @param {IntersectionObserverEntry[]} entries */
  const mark = (entries) => button.classList.toggle('in-sight', (entries.at(-1)?.intersectionRatio ?? 0) >= 0.5);
  new IntersectionObserver(mark, { threshold: 0.5 }).observe(pane);
  return button;
}

export function mountPanes() {
  react([state], () => state.value.maximised, showMaximised);
  react([state], () => state.value.report, showReport);
  byId('reports-button').onclick = byId('reports-close').onclick = toggleReports;
  mountTimelineFold();
  all('.splitter').forEach(mountSplitter);
  all('[data-maximise]').forEach(mountMaximiser);
  fill(byId('pane-links'), ...['timeline', 'events', 'details', 'source', 'view', 'reports'].map(byId).map(paneLink));
}
