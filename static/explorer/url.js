// The explorer's state, and one function each way between it and the URL. Old URLs must keep their meaning.

const VERSION = 1;
const PANES = ['events', 'details', 'source', 'view'];
const PARTS = ['kernel', 'both', 'user'];

export const SPLIT_PERCENT = { min: 10, max: 90 };
export const SCALE = { min: 0.02, max: 16 };

/**
 * The scale of a drawing, and its point at the middle of the pane.
 * @typedef {{scale: number, x: number, y: number}} Camera
 */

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

/** @param {string | null} text */
function parseSplits(text) {
  const splits = parseTriple(text);
  return splits?.every((split) => split >= SPLIT_PERCENT.min && split <= SPLIT_PERCENT.max) ? splits : null;
}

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
