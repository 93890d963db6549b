// Wake-ups: an arrow from the waker's lane to the thread that it woke.
import { state } from '../store.js';
import { hovered } from './pointing.js';
import { sideOf } from './rows.js';

/** @import { Track } from './paint.js' */
/** @import { Surface } from './surface.js' */

/** More than this would hide the lanes, so only those of the current lane and the hovered one are drawn then. */
const MOST_ARROWS = 120;

/** @param {Surface} surface @param {Track[]} tracks */
function placeArrows(surface, tracks) {
  const middles = new Map([...tracks].reverse().map(({ lane, top, height }) => [lane.id, top + height / 2]));
  return tracks.flatMap(({ lane, pieces, top, height }) => {
    const slice = pieces[0]?.slice;
    if (!slice?.arrows.length || middles.get(lane.id) !== top + height / 2) return [];
    const { left, step } = surface.scaleOf(slice);
    const toY = top + height / 2;
    return slice.arrows.flatMap(({ from, x: bucket }) => {
      const x = Math.round(left + bucket * step);
      const fromY = middles.get(from) ?? toY + sideOf(from) * surface.height;
      const stressed = [state.value.lane, hovered.value?.lane].some((id) => id === from || id === lane.id);
      return x >= 0 && x <= surface.width && fromY !== toY ? [{ x, fromY, toY, stressed }] : [];
    });
  });
}

/** @param {Surface} surface @param {Track[]} tracks */
export function paintArrows(surface, tracks) {
  const { context, hair } = surface;
  const all = placeArrows(surface, tracks);
  const shown = all.length > MOST_ARROWS ? all.filter(({ stressed }) => stressed) : all;
  const size = surface.dots(3);
  for (const { x, fromY, toY, stressed } of shown.length > MOST_ARROWS ? [] : shown) {
    const way = Math.sign(toY - fromY);
    const tip = toY - way * size;
    const middle = x + hair / 2;
    context.globalAlpha = stressed ? 0.95 : 0.5;
    surface.polygon(
      'text',
      [middle, tip],
      [middle - size, tip - 2 * way * size],
      [middle + size, tip - 2 * way * size],
    );
    context.fillRect(x, Math.round(fromY), hair, Math.round(tip - 2 * way * size - fromY));
    context.fillRect(x - hair, Math.round(fromY) - hair, 3 * hair, 3 * hair);
  }
  context.globalAlpha = 1;
}
