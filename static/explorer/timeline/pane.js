// The timeline pane: fetches what is in sight and draws it, whenever anything that it shows has changed.
import { byId, sentence, show } from '../../lib/dom.js';
import { formatDuration } from '../../lib/format.js';
import { react } from '../../lib/signal.js';
import { matches, selected, tail, trace } from '../model.js';
import { state } from '../store.js';
import { moving, revealTime, startCamera, view } from './camera.js';
import { catalogue, followCatalogue, lanes, lanesError } from './catalogue.js';
import { mountControls } from './controls.js';
import { guests, isGuest } from './guests.js';
import { addLaneShortcuts, drawLabels, drawScales } from './labels.js';
import { drawLegend } from './legend.js';
import { mountOverview } from './overview.js';
import { followPalette, palette } from './palette.js';
import { ALL, paintPicture } from './picture.js';
import { mountPlots } from './plots.js';
import { mountPointer } from './pointer.js';
import { cursor, draft, hovered } from './pointing.js';
import { mountRows, placedRows, revealLane, rows } from './rows.js';
import { Slices } from './slices.js';
import { mountStatus } from './status.js';
import { Surface } from './surface.js';
import { isSameSpan } from './viewport.js';

const NEARBY_PX = 240;

/** @param {number} beyondPx */
const idsWithin = (beyondPx) =>
  placedRows(beyondPx).flatMap(({ row: { lane } }) => (lane.kind === 'group' || isGuest(lane.id) ? [] : [lane.id]));

function mountDrawing() {
  const surface = new Surface(/** @type {HTMLCanvasElement} */ (byId('lanes-canvas')), repaint);
  const slices = new Slices(byId('lanes'), refresh);
  const overview = mountOverview(refresh);
  let frame = 0;
  let labelsStale = true;

  function paint() {
    frame = 0;
    overview.paint();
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
    overview.fetch();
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

  for (const signal of [rows, state, selected]) signal.watch(() => (labelsStale = true));
  for (const signal of [view, rows, trace, matches]) signal.watch(refresh);
  for (const signal of [state, selected, moving, palette, cursor, hovered, draft]) signal.watch(paintSoon);
  mountPointer(surface, slices);
}

/** A newly selected event comes into sight, unless whoever selected it has said what to show. */
function followSelectedEvent() {
  let before = state.value;
  /** @type {number | null} */
  let awaited = null;
  state.watch((now) => {
    if (now.event !== before.event)
      awaited = before.event !== null && isSameSpan(now.range, before.range) ? now.event : null;
    before = now;
  });
  selected.watch((event) => {
    if (event?.rank !== awaited || !event.time || tail.value) return;
    awaited = null;
    const { item } = state.value;
    const beginsItem = item?.begin === event.time && BigInt(item.end) > view.value.beginNs;
    if (!beginsItem) revealTime(event.time);
    if (guests.value || byId('timeline').contains(document.activeElement)) return;
    const lane = [...lanes.value.values()].find(({ kind, tid }) => kind === 'states' && tid === event.tid);
    if (lane) revealLane(lane.id);
  });
}

function explain() {
  const { laneSearch } = state.value;
  const nothing = catalogue.value && laneSearch.trim() && rows.value.scrolling.length === 0;
  return [lanesError.value, nothing && `No lane matches “${laneSearch}”.`, ...(catalogue.value?.problems ?? [])];
}

export function mountTimeline() {
  followPalette();
  startCamera();
  followCatalogue(byId('timeline'));
  mountDrawing();
  mountRows();
  mountControls();
  addLaneShortcuts();
  mountPlots();
  mountStatus();
  followSelectedEvent();
  react([rows, lanesError], explain, (texts) =>
    show(byId('lanes-message'), ...texts.map((text) => text && sentence(text))),
  );
  react(
    [view],
    () => formatDuration(BigInt(Math.round(view.value.spanNs))),
    (span) => (byId('lanes-corner').textContent = `${span} shown`),
  );
}
