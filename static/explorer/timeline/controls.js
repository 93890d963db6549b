// The timeline's keys, buttons and search box.
import { byId, iconButton } from '../../lib/dom.js';
import { react } from '../../lib/signal.js';
import { addShortcut } from '../keys.js';
import { isTimelineOpen, openingTimeline, toggleTimeline } from '../panes.js';
import { state, update } from '../store.js';
import { pan, rangeOf, record, view, whileHeld, zoom } from './camera.js';
import { fit, toggleMark, zoomCentre } from './commands.js';
import { enterFound } from './labels.js';
import { scrollTo } from './rows.js';
import { zoomed } from './viewport.js';

const DOUBLING_MS = 170;
const SCREENFUL_MS = 800;

const isInSight = () => byId('timeline').offsetWidth > 0;

/** Unfolds the timeline first. @template {unknown[]} T @param {(...given: T) => void} run */
const opening =
  (run) =>
  (/** @type {T} */ ...given) => {
    if (!isTimelineOpen()) update(openingTimeline());
    run(...given);
  };

/** @param {number} index @param {KeyboardEvent} event */
function zoomByKey(index, event) {
  whileHeld(event, (elapsedMs) => zoom(2 ** (((index ? -1 : 1) * elapsedMs) / DOUBLING_MS), zoomCentre()));
}

/** @param {number} index @param {KeyboardEvent} event */
const panByKey = (index, event) => whileHeld(event, (elapsedMs) => pan(((index ? 1 : -1) * elapsedMs) / SCREENFUL_MS));

/** @param {number} factor */
function zoomByButton(factor) {
  record();
  update({ range: rangeOf(zoomed(view.value, factor, zoomCentre())) }, 'timeline');
}

function addShortcuts() {
  /** @param {string[]} keys @param {string} label @param {Parameters<typeof addShortcut>[3]} run */
  const add = (keys, label, run) => addShortcut('Timeline', keys, label, run, isInSight);
  add(['KeyW', 'KeyS'], 'Zoom in or out, as the wheel does', opening(zoomByKey));
  add(['KeyA', 'KeyD'], 'Pan, as a drag with Shift does', opening(panByKey));
  add(['F'], 'Fit the selection, then the whole trace', opening(fit));
  add(['M'], 'Mark the selection; Shift clears all', (_, { shiftKey }) =>
    shiftKey ? update({ marks: [] }) : toggleMark(),
  );
  add(['L'], 'Show or fold the lanes', toggleLanes);
}

function toggleLanes() {
  toggleTimeline();
  byId(isTimelineOpen() ? 'lanes' : 'table').focus();
}

function mountSearch() {
  const input = /** @type {HTMLInputElement} */ (byId('lane-search'));
  input.oninput = () => {
    update({ laneSearch: input.value }, 'lane search');
    scrollTo(0);
  };
  function leave() {
    update({ laneSearch: '' });
    enterFound();
  }
  input.onkeydown = (event) => {
    if (event.key === 'Escape') leave();
    else if (event.key === 'Enter' || event.key === 'ArrowDown') enterFound();
    else return;
    event.preventDefault();
  };
  const clear = iconButton('close', 'Show all lanes', leave);
  input.after(clear);
  react(
    [state],
    () => state.value.laneSearch,
    (search) => {
      input.value = search;
      clear.hidden = !search;
    },
  );
  const isOurs = () =>
    isTimelineOpen() && (state.value.maximised === 'timeline' || byId('timeline').contains(document.activeElement));
  function focus() {
    input.focus();
    input.select();
  }
  addShortcut('In the lanes', ['/'], 'Find lanes', focus, isOurs);
}

export function mountControls() {
  byId('timeline-in').onclick = () => zoomByButton(2);
  byId('timeline-out').onclick = () => zoomByButton(1 / 2);
  byId('timeline-fit').onclick = fit;
  addShortcuts();
  mountSearch();
}
