// From the list of lanes to the rows on screen: folding, searching and stacking them.

/** @import { Lane } from './types.js' */

/**
 * @typedef {object} Row
 * @property {string} key a lane that is pinned has two rows
 * @property {Lane} lane
 * @property {number} depth
 * @property {number} children
 * @property {boolean} open
 * @property {boolean} found whether it matches the search itself
 * @property {number} topPx
 * @property {number} heightPx
 */

const COUNTER_HEIGHT = 2;

/** @param {number} lanePx */
export const callHeightPx = (lanePx) => Math.round(0.85 * lanePx);

/** @param {Lane} lane @param {number} lanePx */
function heightOf({ kind, rows = 1 }, lanePx) {
  if (kind === 'stack') return Math.max(lanePx, rows * callHeightPx(lanePx) + 3);
  return kind === 'counter' ? COUNTER_HEIGHT * lanePx : lanePx;
}

/** Commas separate alternatives. A number must be a whole id, or a whole word. @param {string} search */
function matcher(search) {
  const terms = search.toLowerCase().split(',');
  const wanted = terms.map((term) => term.trim()).filter(Boolean);
  if (wanted.length === 0) return null;
  /** @param {Lane} lane */
  return ({ title, note = '', tid, pid }) => {
    const text = `${title} ${note}`.toLowerCase();
    const numbers = () => [String(tid), String(pid), ...text.split(' ')];
    return wanted.some((term) => (/^\d+$/.test(term) ? numbers().includes(term) : text.includes(term)));
  };
}

/** @param {Lane} lane */
export const nameOf = ({ title, note }) => (note ? `${title} ${note}` : title);

/** The lanes above one, nearest first. @param {Map<string, Lane>} lanes @param {string} id */
export function ancestors(lanes, id) {
  const found = [];
  for (let lane = lanes.get(id); (lane = lanes.get(lane?.parent ?? ''));) found.push(lane);
  return found;
}

/** What a search shows: the matches, the way to each, a group's lanes and a thread's calls. @param {Map<string, Lane>} lanes @param {(lane: Lane) => boolean} matches */
function searched(lanes, matches) {
  const found = new Set();
  const shown = new Set();
  const whole = new Set();
  for (const lane of lanes.values()) {
    if (matches(lane)) found.add(lane.id);
    if (lane.staying || whole.has(lane.parent) || (lane.kind === 'group' && found.has(lane.id))) whole.add(lane.id);
    if (!found.has(lane.id) && !whole.has(lane.id) && !(lane.kind === 'stack' && found.has(lane.parent))) continue;
    for (let /** @type {Lane | undefined} */ on = lane; on && !shown.has(on.id); on = lanes.get(on.parent ?? ''))
      shown.add(on.id);
  }
  return { found, shown };
}

/** @param {Lane} lane @param {string[]} folds */
export const isFolded = (lane, folds) => Boolean(lane.folded) !== folds.includes(lane.id);

/** @param {Lane} lane @param {Partial<Row>} more @returns {Row} */
const rowOf = (lane, more) => ({
  key: lane.id,
  lane,
  depth: 0,
  children: 0,
  open: false,
  found: false,
  topPx: 0,
  heightPx: 0,
  ...more,
});

/** A search looks into folded lanes too. @param {Map<string, Lane>} lanes in order, depth first @param {string[]} folds @param {string} search */
export function treeRows(lanes, folds, search) {
  const matches = matcher(search);
  const result = matches && searched(lanes, matches);
  /** @type {Map<string | null, Row>} */
  const rows = new Map();
  for (const lane of lanes.values()) {
    if (result && !result.shown.has(lane.id)) continue;
    const parent = rows.get(lane.parent);
    if (parent) parent.children++;
    if (lane.parent !== null && !parent?.open) continue;
    const open = Boolean(result) || !isFolded(lane, folds);
    rows.set(
      lane.id,
      rowOf(lane, { depth: parent ? parent.depth + 1 : 0, open, found: result?.found.has(lane.id) ?? false }),
    );
  }
  return [...rows.values()];
}

/** @param {Lane} lane */
export const pinnedRow = (lane) => rowOf(lane, { key: `pinned/${lane.id}` });

/** Gives each row its place, and returns the height of all. @param {Row[]} rows @param {number} lanePx */
export function stack(rows, lanePx) {
  let topPx = 0;
  for (const row of rows) {
    row.topPx = topPx;
    row.heightPx = heightOf(row.lane, lanePx);
    topPx += row.heightPx;
  }
  return topPx;
}

/** How many items come before the first that passes a test, which all later ones pass too. @template T @param {T[]} items @param {(item: T) => boolean} passes */
export function countBefore(items, passes) {
  let [low, high] = [0, items.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (passes(items[middle])) high = middle;
    else low = middle + 1;
  }
  return low;
}

/** The index of the row at a height. @param {Row[]} rows @param {number} yPx */
export const indexAt = (rows, yPx) => countBefore(rows, (row) => row.topPx + row.heightPx > yPx);
