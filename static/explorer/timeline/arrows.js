// Wake-ups: an arrow from the waker's lane to the thread that it woke.
import { state } from '../store.js';
import { hovered } from './pointing.js';
import { sideOf } from './rows.js';

/** @import { Track } from './paint.js' */
/** @import { Surface } from './surface.js' */

/** @typedef {{x: number, fromY: number, toY: number, stressed: boolean, dim: boolean}} Placed */

/** More arrows than this in any stretch so wide would hide the lanes. */
const CROWD = { arrows: 12, withinPx: 120 };
const LEAST_APART_PX = 3;

/** @param {Surface} surface @param {Track[]} tracks @returns {Placed[]} */
function placeArrows(surface, tracks) {
  const middles = new Map([...tracks].reverse().map(({ lane, top, height }) => [lane.id, top + height / 2]));
  return tracks.flatMap(({ lane, pieces, top, height }) => {
    const slice = pieces[0]?.slice;
    const toY = top + height / 2;
    if (!slice?.arrows.length || middles.get(lane.id) !== toY) return [];
    const { left, step } = surface.scaleOf(slice);
    return slice.arrows.flatMap(({ from, x: bucket }) => {
      const x = Math.round(left + bucket * step);
      const fromY = middles.get(from) ?? toY + sideOf(from) * surface.height;
      const stressed = [state.value.lane, hovered.value?.lane].some((id) => id === from || id === lane.id);
      return x >= 0 && x <= surface.width && fromY !== toY
        ? [{ x, fromY, toY, stressed, dim: Boolean(slice.lit) }]
        : [];
    });
  });
}

/** Where it is crowded, only the arrows of the current lane and the hovered one stay. @param {Surface} surface @param {Placed[]} arrows */
function thinned(surface, arrows) {
  arrows.sort((a, b) => a.x - b.x);
  const crowded = new Uint8Array(arrows.length);
  for (let last = CROWD.arrows; last < arrows.length; last++) {
    const first = last - CROWD.arrows;
    if (arrows[last].x - arrows[first].x < surface.dots(CROWD.withinPx)) crowded.fill(1, first, last + 1);
  }
  let lastX = -Infinity;
  return arrows.filter(({ x, stressed }, index) => {
    const stays = !crowded[index] || (stressed && x - lastX >= surface.dots(LEAST_APART_PX));
    if (stays) lastX = x;
    return stays;
  });
}

/** @param {Surface} surface @param {Track[]} tracks */
export function paintArrows(surface, tracks) {
  const { context, hair } = surface;
  const size = surface.dots(3);
  for (const { x, fromY, toY, stressed, dim } of thinned(surface, placeArrows(surface, tracks))) {
    const way = Math.sign(toY - fromY);
    const [tip, base] = [toY - way * size, toY - 3 * way * size];
    const middle = x + hair / 2;
    context.globalAlpha = stressed ? 0.9 : dim ? 0.15 : 0.45;
    surface.polygon('text', [middle, tip], [middle - size, base], [middle + size, base]);
    context.fillRect(x, Math.round(fromY), hair, Math.round(base - fromY));
    context.fillRect(x - hair, Math.round(fromY) - hair, 3 * hair, 3 * hair);
  }
  context.globalAlpha = 1;
}
