// Who talks to whom: processes in a row, with arcs above it to the right and below it to the left.
import { make } from '../../../lib/dom.js';
import { formatCount, plural } from '../../../lib/format.js';
import { shape } from '../../../lib/svg.js';
import { FORMATS, idOf } from '../cells.js';
import { figure, legend, styled } from './parts.js';

/** @import { Row, Subject } from '../types.js' */

const MAX_NODES = 24;
const MAX_EDGES = 60;
const NODE = { width: 92, height: 34, pitch: 128, letters: 12 };
const ARC = { least: 15, most: 62, perNode: 9, perTwin: 16 };
const MARGIN = 16;
const ENDS = ['from_comm', 'to_comm'];

/** @type {Record<string, string>} */
const COLOURS = { pipe: 'var(--blue)', socket: 'var(--green)', signal: 'var(--red)', futex: 'var(--purple)' };

/** @param {string} kind */
const colourOf = (kind) => COLOURS[kind] ?? 'var(--text-faint)';

/** @param {Row} edge @returns {number[]} */
const endsOf = (edge) => ENDS.map((end) => idOf(edge, end));

/** @param {Row} a @param {Row} b */
const isSame = (a, b) => a.rank === b.rank && String(endsOf(a)) === String(endsOf(b));

/** The busiest edges that fit, and the current one. @param {Row[]} rows @param {Row} chosen */
function chooseEdges(rows, chosen) {
  const ids = new Set(endsOf(chosen));
  const busiest = rows.slice(0, MAX_EDGES);
  const edges = [];
  for (const row of busiest.some((edge) => isSame(edge, chosen)) ? busiest : [...busiest, chosen]) {
    if (new Set([...ids, ...endsOf(row)]).size > MAX_NODES) continue;
    for (const id of endsOf(row)) ids.add(id);
    edges.push(row);
  }
  return edges;
}

/** Those that talk to each other stand together, and data flows to the right where it can. @param {Row[]} edges */
function orderNodes(edges) {
  const carriers = [...edges.filter(({ bytes }) => bytes), ...edges.filter(({ bytes }) => !bytes)].map(endsOf);
  /** @type {number[][]} */
  let chains = [...new Set(carriers.flat())].map((id) => [id]);
  for (const ends of carriers) {
    const [from, to] = ends.map((id) => chains.findIndex((chain) => chain.includes(id)));
    if (from === to) continue;
    chains[Math.min(from, to)] = [...chains[from], ...chains[to]];
    chains = chains.filter((_, index) => index !== Math.max(from, to));
  }
  return chains.flat();
}

/** @param {number} place */
const centreOf = (place) => MARGIN + NODE.width / 2 + NODE.pitch * place;

/** @param {string} name @param {number} id @param {number} place */
function node(name, id, place) {
  const x = centreOf(place);
  return shape(
    'g',
    { class: 'chart-node' },
    shape('title', {}, `${name} ${id}`),
    shape('rect', { x: x - NODE.width / 2, y: -NODE.height / 2, width: NODE.width, height: NODE.height, rx: 6 }),
    shape('text', { x, y: -2 }, name.length > NODE.letters ? `${name.slice(0, NODE.letters - 1)}…` : name),
    shape('text', { x, y: 11, class: 'chart-id' }, String(id)),
  );
}

/** @param {Row} edge @param {number[]} order @param {number} twins how many arcs join the same two already */
function route(edge, order, twins) {
  const [from, to] = endsOf(edge).map((id) => order.indexOf(id));
  const way = Math.sign(to - from) || 1;
  const distance = Math.abs(to - from);
  // Longer arcs end nearer the middle of a node, so that they pass over the shorter ones.
  const inset = Math.max(36 - 9 * (distance - 1) - 6 * twins, 4);
  const rise = Math.min(ARC.least + ARC.perNode * (distance - 1), ARC.most) + ARC.perTwin * twins;
  return { x: centreOf(from) + way * inset, toX: centreOf(to) - way * inset, y: (-way * NODE.height) / 2, rise: -way * rise };
}

/** @param {Row} edge @param {ReturnType<typeof route>} way @param {Subject} subject */
function arc(edge, { x, toX, y, rise }, { chosen, open, label }) {
  const amount = edge.bytes ? FORMATS.bytes(edge.bytes) : `${formatCount(edge.count)}×`;
  const out = Math.sign(rise);
  const d = `M${x} ${y}C${x} ${y + rise * 1.33} ${toX} ${y + rise * 1.33} ${toX} ${y + 5 * out}`;
  const group = shape(
    'g',
    { class: `chart-arc${isSame(edge, chosen) ? ' current' : ''}` },
    shape('title', {}, `${label(edge)}, by ${edge.kind}: ${amount}`),
    shape('path', { d, class: 'chart-reach' }),
    shape('path', { d, 'stroke-width': Math.min(1 + Math.log10(edge.count || 1), 4) }),
    shape('polygon', { points: `${toX},${y} ${toX - 4.5},${y + 8 * out} ${toX + 4.5},${y + 8 * out}` }),
    ...(edge.bytes || edge.count > 1 ? [shape('text', { x: (x + toX) / 2, y: y + rise + (out < 0 ? -5 : 13) }, amount)] : []),
  );
  group.onclick = () => open(edge);
  return styled(group, { color: colourOf(edge.kind) });
}

/** @param {Subject} subject */
export function graphChart(subject) {
  const edges = chooseEdges(subject.rows, subject.chosen);
  const order = orderNodes(edges);
  const names = new Map(edges.flatMap((edge) => ENDS.map((end) => [idOf(edge, end), edge[end] ?? ''])));
  const pairs = edges.map((edge) => String(endsOf(edge)));
  const routes = edges.map((edge, index) => route(edge, order, pairs.slice(0, index).filter((pair) => pair === pairs[index]).length));
  const [above, below] = [-1, 1].map((side) => NODE.height / 2 + Math.max(-12, ...routes.map(({ rise }) => side * rise)) + 18);
  const size = { width: centreOf(order.length - 1) + NODE.width / 2 + MARGIN, height: above + below };
  const drawing = shape(
    'svg',
    { ...size, viewBox: `0 ${-above} ${size.width} ${size.height}`, 'aria-hidden': 'true' },
    ...edges.map((edge, index) => arc(edge, routes[index], subject)).reverse(),
    ...order.map((id, place) => node(names.get(id), id, place)),
  );
  const kinds = [...new Set(edges.map(({ kind }) => kind))];
  const title = edges.length < subject.rows.length ? `The ${edges.length} busiest links` : plural(edges.length, 'link');
  const box = make('div', { className: 'chart-graph', tabIndex: 0, role: 'group', ariaLabel: 'Graph of the rows below' }, drawing);
  return figure(title, legend(kinds.map((kind) => [kind, colourOf(kind)])), styled(box, { '--least-width': `${0.8 * size.width}px` }));
}
