// Fetches the lanes in sight and draws them, whenever anything that they show has changed.
import { byId } from '../../lib/dom.js';
import { formatDuration } from '../../lib/format.js';
import { react } from '../../lib/signal.js';
import { matches, selected, trace } from '../model.js';
import { state } from '../store.js';
import { moving, view } from './camera.js';
import { isGuest } from './guests.js';
import { drawLabels, drawScales } from './labels.js';
import { lagging } from './lag.js';
import { drawLegend } from './legend.js';
import { palette } from './palette.js';
import { ALL, paintPicture } from './picture.js';
import { cursor, draft, hovered } from './pointing.js';
import { placedRows, rows } from './rows.js';
import { Slices } from './slices.js';
import { Surface } from './surface.js';

const NEARBY_PX = 240;

/** @param {number} beyondPx */
const idsWithin = (beyondPx) =>
  placedRows(beyondPx).flatMap(({ row: { lane } }) => (lane.kind === 'group' || isGuest(lane.id) ? [] : [lane.id]));

/** @param {(refresh: () => void) => {paint(): void, fetch(): void}} [mountOverview] */
export function mountDrawing(mountOverview) {
  const surface = new Surface(/** @type {HTMLCanvasElement} */ (byId('lanes-canvas')), repaint);
  const slices = new Slices(byId('lanes'), refresh);
  const overview = mountOverview?.(refresh);
  let frame = 0;
  let labelsStale = true;

  function paint() {
    frame = 0;
    overview?.paint();
    if (surface.width > 0) {
      const tracks = paintPicture(surface, slices);
      if (labelsStale) drawLabels();
      labelsStale = false;
      drawScales(tracks);
      drawLegend(tracks);
    }
    byId('timeline-body').ariaBusy = String(moving.value);
  }

  function fetchMissing() {
    if (!trace.value?.begin || !matches.value.known) return;
    overview?.fetch();
    const columns = surface.widthPx * Math.min(surface.ratio, 2);
    if (columns > 0) slices.want([ALL, ...idsWithin(0)], idsWithin(NEARBY_PX), view.value, columns);
  }

  function paintSoon() {
    byId('timeline-body').ariaBusy = 'true';
    frame ||= requestAnimationFrame(paint);
  }

  function refresh() {
    fetchMissing();
    paintSoon();
  }

  /** A resize has just emptied the canvas. */
  function repaint() {
    fetchMissing();
    cancelAnimationFrame(frame);
    paint();
  }

  function paintAll() {
    labelsStale = true;
    paintSoon();
  }

  rows.watch(() => (labelsStale = true));
  selected.watch(lagging(paintAll));
  react([state], () => ({ ...state.value, event: null, view: null, topLane: null }), paintAll);
  for (const signal of [view, rows, trace, matches]) signal.watch(refresh);
  for (const signal of [moving, palette, cursor, hovered, draft]) signal.watch(paintSoon);
  react(
    [view],
    () => formatDuration(BigInt(Math.round(view.value.spanNs))),
    (span) => (byId('lanes-corner').textContent = `${span} shown`),
  );
  return { surface, slices, refresh };
}
