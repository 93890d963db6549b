// A critical path, as a lane for each thread on it.
import { make } from '../../../lib/dom.js';
import { shape } from '../../../lib/svg.js';
import { toneColour } from '../../timeline/palette.js';
import { duration, percentage, threadName } from '../cells.js';
import { showInterval } from '../lead.js';
import { figure, legend, percent, placeIn, pointIn, stretched, styled, timeAxis } from './parts.js';

/** @import { Span } from '../../url.js' */
/** @import { Row, Subject } from '../types.js' */

const MAX_LANES = 40;
const WIDTH = 1000;
const LEAST_WIDTH = 1;
const LEAST_LABELLED = 0.14;
const MAX_LINKS = 400;

/** Heights, as parts of a lane's. @type {Record<string, number>} */
const HEIGHTS = { running: 0.76, runnable: 0.76, blocked: 0.76, unknown: 0.2 };
/** @type {Record<string, string>} */
const WAITS = { timer: 'Waits for a timer', disk: 'Waits for the disk', network: 'Waits for the network', interrupt: 'Waits for an interrupt' };

/** @param {string} word */
const capital = (word) => word[0].toUpperCase() + word.slice(1);

/** @param {Row} segment */
const describe = (segment) =>
  segment.preemptor_tid ? `Preempted by ${threadName(segment, 'preemptor_comm')}` : (WAITS[segment.waker] ?? capital(segment.state));

/** @param {Span} segment */
const lengthOf = ({ begin, end }) => duration(Number(BigInt(end) - BigInt(begin)));

/** The threads with the largest shares, in the order in which the path reaches them. @param {Row[]} rows */
const lanesOf = (rows) => rows.slice(0, MAX_LANES).sort((a, b) => Number(BigInt(a.segments[0].begin) - BigInt(b.segments[0].begin)));

/** For the timeline. @param {Row[]} rows */
export function pathLanes(rows) {
  const lanes = lanesOf(rows).map((row) => ({
    title: threadName(row),
    note: percentage(row.share),
    segments: row.segments.map((/** @type {Row} */ segment) => ({ ...segment, label: describe(segment), tone: segment.state })),
  }));
  return { title: 'Critical path', lanes };
}

/** @param {Row[]} lanes @param {Span} span @param {string} state */
function stateShape(lanes, span, state) {
  const height = HEIGHTS[state];
  const boxes = lanes.flatMap(({ segments }, lane) =>
    segments
      .filter((/** @type {Row} */ segment) => segment.state === state)
      .map((/** @type {Span} */ { begin, end }) => {
        const width = Math.max(WIDTH * (placeIn(end, span) - placeIn(begin, span)), LEAST_WIDTH);
        return `M${WIDTH * placeIn(begin, span)} ${lane + (1 - height) / 2}h${width}v${height}h${-width}z`;
      }),
  );
  return styled(shape('path', { d: boxes.join('') }), { fill: toneColour(state === 'unknown' ? 'hatching' : state) });
}

/** Where the path passes from one thread to another. @param {Row[]} lanes @param {Span} span */
function links(lanes, span) {
  /** @type {(edge: string) => [string, number][]} */
  const lanesAt = (edge) => lanes.flatMap(({ segments }, lane) => segments.map((/** @type {Row} */ segment) => [segment[edge], lane]));
  const endings = new Map(lanesAt('end'));
  const moves = lanesAt('begin').filter(([time, lane]) => (endings.get(time) ?? lane) !== lane);
  const lines = moves.map(([time, lane]) => `M${WIDTH * placeIn(time, span)} ${lane + 0.5}V${Number(endings.get(time)) + 0.5}`);
  return shape('path', { class: 'chart-links', d: moves.length > MAX_LINKS ? '' : lines.join('') });
}

/** @param {Row[]} lanes @param {Span} span */
function captions(lanes, span) {
  return lanes.flatMap(({ segments }, lane) =>
    segments.flatMap((/** @type {Row & Span} */ segment) => {
      const [left, right] = [placeIn(segment.begin, span), placeIn(segment.end, span)];
      if (right - left < LEAST_LABELLED || segment.state === 'unknown') return [];
      const place = { left: percent(left), width: percent(right - left), top: percent(lane / lanes.length) };
      return styled(make('span', segment.state, `${describe(segment)}, ${lengthOf(segment)}`), place);
    }),
  );
}

/** @param {Row[]} lanes @param {Span} span */
function tracks(lanes, span) {
  const shapes = Object.keys(HEIGHTS).map((state) => stateShape(lanes, span, state));
  const box = make('div', 'chart-tracks', stretched(WIDTH, lanes.length, links(lanes, span), ...shapes), ...captions(lanes, span));
  /** @param {MouseEvent} event */
  function hit(event) {
    const { x, y } = pointIn(event, box);
    const row = lanes[Math.floor(y * lanes.length)];
    const slack = 2 / box.clientWidth;
    const segment = row?.segments.find((/** @type {Span} */ { begin, end }) => placeIn(begin, span) - slack <= x && x <= placeIn(end, span) + slack);
    return segment && { ...segment, tid: row.tid };
  }
  box.onpointermove = (event) => {
    const segment = hit(event);
    box.title = segment ? `${describe(segment)}, ${lengthOf(segment)}` : '';
    box.style.cursor = segment ? 'pointer' : '';
  };
  box.onclick = (event) => hit(event) && showInterval(hit(event), hit(event));
  return box;
}

/** @param {Subject} subject */
export function pathChart({ rows }) {
  const lanes = lanesOf(rows);
  const end = lanes.map(({ segments }) => BigInt(segments.at(-1).end)).reduce((a, b) => (a > b ? a : b));
  const span = { begin: lanes[0].segments[0].begin, end: String(end) };
  const names = lanes.map((row) => make('div', { title: threadName(row) }, make('span', {}, threadName(row)), make('b', {}, percentage(row.share))));
  const states = Object.keys(HEIGHTS).filter((state) => rows.some((row) => row[`${state}_ns`]));
  const key = legend(states.map((state) => [capital(state), toneColour(state === 'unknown' ? 'hatching' : state)]));
  const body = make('div', { className: 'chart-path', tabIndex: 0, role: 'group', ariaLabel: 'Lanes of the path' }, make('div', 'chart-names', ...names), tracks(lanes, span), timeAxis(span));
  return figure(`${threadName(rows[0])} has ${percentage(rows[0].share)} of the path`, key, body);
}
