// The timeline pane: its lanes, and all that works on them.
import { byId, sentence, show } from '../../lib/dom.js';
import { react } from '../../lib/signal.js';
import { selected, tail } from '../model.js';
import { state } from '../store.js';
import { revealTime, startCamera, view } from './camera.js';
import { catalogue, followCatalogue, lanes, lanesError } from './catalogue.js';
import { mountControls } from './controls.js';
import { mountDrawing } from './drawing.js';
import { guests } from './guests.js';
import { lagging } from './lag.js';
import { addLaneShortcuts } from './labels.js';
import { mountOverview } from './overview.js';
import { followPalette } from './palette.js';
import { mountPlots } from './plots.js';
import { mountPointer } from './pointer.js';
import { mountRows, revealLane, rows } from './rows.js';
import { mountStatus } from './status.js';
import { isSameSpan } from './viewport.js';

function revealThread() {
  const lane = [...lanes.value.values()].find(({ kind, tid }) => kind === 'states' && tid === selected.value?.tid);
  if (lane) revealLane(lane.id);
}

/** A newly selected event comes into sight, unless whoever selected it has said what to show. */
function followSelectedEvent() {
  const revealThreadSoon = lagging(revealThread);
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
    if (!guests.value && !byId('timeline').contains(document.activeElement)) revealThreadSoon();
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
  const { surface, slices } = mountDrawing(mountOverview);
  mountPointer(surface, slices);
  mountRows();
  mountControls();
  addLaneShortcuts();
  mountPlots();
  mountStatus();
  followSelectedEvent();
  react([rows, lanesError], explain, (texts) =>
    show(byId('lanes-message'), ...texts.map((text) => text && sentence(text))),
  );
}
