// One frame of the lanes' canvas, from the data at hand.
import { paintArrows } from './arrows.js';
import { state } from '../store.js';
import { view, whole } from './camera.js';
import { guestSlices } from './guests.js';
import { paintAcross, paintAxis, paintHighlights, ticksOf } from './overlay.js';
import { paintTracks } from './paint.js';
import { palette } from './palette.js';
import { placedRows, rows } from './rows.js';
import { piecesOf } from './runs.js';

/** @import { Track } from './paint.js' */
/** @import { Placed } from './rows.js' */
/** @import { Slices } from './slices.js' */
/** @import { Surface } from './surface.js' */

/** The lane of all events, whose replies also tell where the gaps are. */
export const ALL = 'all';

/** @param {Surface} surface @param {Slices} slices @param {Placed} placed @returns {Track} */
function trackOf(surface, slices, { row: { key, lane, heightPx }, yPx }) {
  const top = surface.dots(yPx);
  const pieces = piecesOf(surface, slices.get(lane.id) ?? { slice: guestSlices.get(lane.id) ?? null });
  return { key, lane, top, height: surface.dots(yPx + heightPx) - top, pieces };
}

/** @param {Surface} surface @param {Track[]} tracks @param {{x: number}[]} ticks */
function paintRows(surface, tracks, ticks) {
  const { width, hair } = surface;
  for (const { lane, top, height } of tracks) {
    if (lane.id === state.value.lane) surface.box('accent-soft', 0, top, width, height, 0.6);
    else if (lane.kind === 'group') surface.box('surface', 0, top, width, height);
    surface.box('rule', 0, top + height - hair, width, hair);
  }
  for (const { x } of ticks) surface.box('rule', x, 0, hair, surface.height);
  paintTracks(
    surface,
    tracks.filter(({ pieces }) => pieces.length > 0),
  );
  paintHighlights(surface, tracks);
}

/** Returns what it drew. @param {Surface} surface @param {Slices} slices */
export function paintPicture(surface, slices) {
  surface.clear(view.value, 'background');
  const ticks = ticksOf(surface, whole().beginNs);
  const placed = placedRows();
  const tracks = placed.map((each) => trackOf(surface, slices, each));
  const { fixed, edgePx } = rows.value;
  const [axis, edge] = [surface.dots(palette.value.axisPx), surface.dots(edgePx)];
  surface.clipped(edge, surface.height, () => paintRows(surface, tracks.slice(fixed.length), ticks));
  if (fixed.length > 0) {
    surface.clipped(axis, edge, () => paintRows(surface, tracks.slice(0, fixed.length), ticks));
    surface.box('border-strong', 0, edge - surface.hair, surface.width, surface.hair);
  }
  paintArrows(surface, tracks);
  paintAxis(surface, ticks, slices.get(ALL)?.slice);
  paintAcross(surface);
  return tracks;
}
