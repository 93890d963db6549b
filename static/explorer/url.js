// The explorer's state, and one function each way between it and the URL. Old URLs must keep their meaning.

const VERSION = 1;
const PANES = ['timeline', 'events', 'details', 'reports', 'source', 'view'];
const PARTS = ['kernel', 'both', 'user'];

export const SPLIT_PERCENT = { min: 10, max: 90 };
export const MAX_LISTED = 200;
export const SCALE = { min: 0.02, max: 16 };

/**
 * The scale of a drawing, and its point at the middle of the pane.
 * @typedef {{scale: number, x: number, y: number}} Camera
 */

/** Nanoseconds on the trace's clock, as the server writes them. @typedef {{begin: string, end: string}} Span */

/** The filters and keys of the latency report. @typedef {{start: string, stop: string, key: string, stop_key: string}} Latency */

/**
 * @typedef {object} State
 * @property {number | null} event the selected rank
 * @property {string} filter
 * @property {string | null} view preferred whenever it matches the event
 * @property {Camera | null} zoom null fits the drawing into its pane
 * @property {string | null} beside a second view
 * @property {Camera | null} besideZoom
 * @property {boolean} data whether the view's $data is shown
 * @property {string} part whose source is shown, where the program's is known too
 * @property {number | null} candidate which of the places that define the event's name
 * @property {number | null} userCandidate which line of the program's call stack
 * @property {string | null} maximised a pane
 * @property {number[]} splits percent: the upper row's height, the width of the events, that of the source
 * @property {string | null} report the kind of report that is open
 * @property {number | null} tid the thread that the report is about; null is all
 * @property {boolean} wholeTrace whether the report ignores the selection
 * @property {string | null} by how the report's rows are grouped
 * @property {string | null} sort the member that they are sorted by, after a "-" for the other way round
 * @property {string | null} row the key of the current one
 * @property {Latency} latency
 * @property {string | null} profileFrom "calls" or "samples"; null leaves that to the trace
 * @property {string | null} frame the stack that fills the flame graph
 * @property {number} reportSplit percent: the width of the events beside a report
 * @property {number | null} timeline percent: its height; 0 folds it, and null leaves that to the trace
 * @property {Span | null} range what the timeline shows; null is the whole trace
 * @property {Span | null} selection the time that the user has dragged over
 * @property {Span | null} item the state or call that is outlined in the current lane
 * @property {Span[]} marks
 * @property {string | null} lane the current lane
 * @property {number} depth the item's row, in a lane of calls
 * @property {string | null} topLane the lane that the timeline is scrolled to
 * @property {string[]} pins lanes that stay at the top, and plotted fields
 * @property {string[]} folds lanes that the user has folded, or unfolded if they start folded
 * @property {string} laneSearch
 * @property {boolean} presenting projector mode
 * @property {boolean} withSource whether projector mode shows the source
 * @property {string} pace of playing: "2s" a step, or "100x" slower than the trace's own time
 * @property {string | null} tour the id of the tour that is being taken
 * @property {number} stop which of its stops, from 1
 * @property {boolean} asking whether that stop's question is still open; all else is then as at the stop before
 */

/** @type {Readonly<State>} */
export const DEFAULT_STATE = {
  event: null,
  filter: '',
  view: null,
  zoom: null,
  beside: null,
  besideZoom: null,
  data: false,
  part: 'both',
  candidate: null,
  userCandidate: null,
  maximised: null,
  splits: [44, 70, 45],
  report: null,
  tid: null,
  wholeTrace: false,
  by: null,
  sort: null,
  row: null,
  latency: { start: '', stop: '', key: '', stop_key: '' },
  profileFrom: null,
  frame: null,
  reportSplit: 42,
  timeline: null,
  range: null,
  selection: null,
  item: null,
  marks: [],
  lane: null,
  depth: 0,
  topLane: null,
  pins: [],
  folds: [],
  laneSearch: '',
  presenting: false,
  withSource: false,
  pace: '1s',
  tour: null,
  stop: 1,
  asking: false,
};

/** @param {string | null} text */
const parseIndex = (text) => (text && /^\d{1,15}$/.test(text) ? Number(text) : null);

/** @param {string | null} text */
function parseTriple(text) {
  const numbers = (text ?? '').split(',').map((part) => (/^-?\d{1,9}(\.\d+)?$/.test(part) ? Number(part) : NaN));
  return numbers.length === 3 && numbers.every(Number.isFinite) ? numbers : null;
}

/** @param {string | null} text @returns {Camera | null} */
function parseCamera(text) {
  const [scale, x, y] = parseTriple(text) ?? [0, 0, 0];
  return scale >= SCALE.min && scale <= SCALE.max ? { scale, x, y } : null;
}

/** @param {Camera | null} camera */
const formatCamera = (camera) =>
  camera && [Number(camera.scale.toFixed(3)), Math.round(camera.x), Math.round(camera.y)].join();

/** @param {number} percent */
const isSplit = (percent) => percent >= SPLIT_PERCENT.min && percent <= SPLIT_PERCENT.max;

/** @param {string | null} text */
const parseSplit = (text) => (isSplit(Number(text)) ? Number(text) : null);

/** @param {string | null} text */
function parseSplits(text) {
  const splits = parseTriple(text);
  return splits?.every(isSplit) ? splits : null;
}

/** "BEGIN_END", or one time for a moment. @param {string | null} text @returns {Span | null} */
function parseSpan(text) {
  const [, begin, end = begin] = text?.match(/^(-?\d{1,19})(?:_(-?\d{1,19}))?$/) ?? [];
  return begin && BigInt(begin) <= BigInt(end) ? { begin, end } : null;
}

/** @param {Span | null} span */
const formatSpan = (span) => span && (span.begin === span.end ? span.begin : `${span.begin}_${span.end}`);

/** @param {string | null} text */
const parseLane = (text) => (text && /^[\w.:~-]+$/.test(text) ? text : null);

/** @template T @param {string | null} text @param {(part: string) => T | null} parse */
function parseList(text, parse) {
  const parts = [...new Set(text?.split(','))].slice(0, MAX_LISTED);
  return parts.flatMap((part) => parse(part) ?? []);
}

/** @param {string | null} text */
const parsePace = (text) => (text && /^\d{1,9}(\.\d{1,3})?[sx]$/.test(text) && parseFloat(text) > 0 ? text : null);

/** What is missing or makes no sense takes its default. @param {string} search @returns {State} */
export function stateFromQuery(search) {
  const query = new URLSearchParams(search);
  return {
    event: parseIndex(query.get('e')),
    filter: query.get('filter') ?? '',
    view: query.get('view') || null,
    zoom: parseCamera(query.get('zoom')),
    beside: query.get('view2') || null,
    besideZoom: parseCamera(query.get('zoom2')),
    data: query.get('data') === '1',
    part: PARTS.find((part) => part === query.get('part')) ?? DEFAULT_STATE.part,
    candidate: parseIndex(query.get('candidate')),
    userCandidate: parseIndex(query.get('candidate2')),
    maximised: PANES.find((pane) => pane === query.get('max')) ?? null,
    splits: parseSplits(query.get('panes')) ?? DEFAULT_STATE.splits,
    report: query.get('report') || null,
    tid: parseIndex(query.get('tid')),
    wholeTrace: query.get('whole') === '1',
    by: query.get('by') || null,
    sort: query.get('sort') || null,
    row: query.get('row'),
    latency: {
      start: query.get('starts') ?? '',
      stop: query.get('stops') ?? '',
      key: query.get('key') ?? '',
      stop_key: query.get('key2') ?? '',
    },
    profileFrom: ['calls', 'samples'].find((from) => from === query.get('profile')) ?? null,
    frame: query.get('frame') || null,
    reportSplit: parseSplit(query.get('panes2')) ?? DEFAULT_STATE.reportSplit,
    timeline: query.get('timeline') === '0' ? 0 : parseSplit(query.get('timeline')),
    range: parseSpan(query.get('range')),
    selection: parseSpan(query.get('selection')),
    item: parseSpan(query.get('item')),
    marks: parseList(query.get('marks'), parseSpan),
    lane: parseLane(query.get('lane')),
    depth: parseIndex(query.get('depth')) ?? 0,
    topLane: parseLane(query.get('top')),
    pins: parseList(query.get('pins'), parseLane),
    folds: parseList(query.get('folds'), parseLane),
    laneSearch: query.get('lanes') ?? '',
    presenting: query.get('present') === '1',
    withSource: query.get('source') === '1',
    pace: parsePace(query.get('pace')) ?? DEFAULT_STATE.pace,
    tour: query.get('tour') || null,
    stop: parseIndex(query.get('stop')) || 1,
    asking: query.get('ask') === '1',
  };
}

/** @param {State} state @returns {Record<string, string | number | null>} */
const parameters = (state) => ({
  e: state.event,
  view: state.view,
  filter: state.filter,
  zoom: formatCamera(state.zoom),
  view2: state.beside,
  zoom2: formatCamera(state.besideZoom),
  data: Number(state.data),
  part: state.part,
  candidate: state.candidate,
  candidate2: state.userCandidate,
  max: state.maximised,
  panes: state.splits.join(),
  report: state.report,
  tid: state.tid,
  whole: Number(state.wholeTrace),
  by: state.by,
  sort: state.sort,
  row: state.row,
  starts: state.latency.start,
  stops: state.latency.stop,
  key: state.latency.key,
  key2: state.latency.stop_key,
  profile: state.profileFrom,
  frame: state.frame,
  panes2: state.reportSplit,
  timeline: state.timeline,
  range: formatSpan(state.range),
  selection: formatSpan(state.selection),
  item: formatSpan(state.item),
  marks: state.marks.map(formatSpan).join(),
  lane: state.lane,
  depth: state.depth,
  top: state.topLane,
  pins: state.pins.join(),
  folds: state.folds.join(),
  lanes: state.laneSearch,
  present: Number(state.presenting),
  source: Number(state.withSource),
  pace: state.pace,
  tour: state.tour,
  stop: state.stop,
  ask: Number(state.asking),
});

/**
 * Defaults are left out. The version comes last, since mail programs drop a link's final punctuation.
 * @param {State} state
 */
export function queryFromState(state) {
  const defaults = parameters(DEFAULT_STATE);
  const query = new URLSearchParams();
  for (const [name, value] of Object.entries(parameters(state))) {
    if (value !== defaults[name]) query.set(name, String(value));
  }
  query.set('v', String(VERSION));
  return `?${String(query).replaceAll('%2C', ',')}`;
}

/** @param {string} search */
export const isFromLaterVersion = (search) => Number(new URLSearchParams(search).get('v')) > VERSION;
