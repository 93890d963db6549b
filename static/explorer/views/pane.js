// The view pane: the pictures, and the tools around them.
import { ApiError, getText, refusal } from '../../lib/api.js';
import { byId, failure, fill, make, message, show, toast } from '../../lib/dom.js';
import { loader } from '../../lib/loader.js';
import { Signal, react } from '../../lib/signal.js';
import { addShortcut } from '../keys.js';
import { trace, views } from '../model.js';
import { CodeView } from '../source/code.js';
import { state, update } from '../store.js';
import { catalogue, catalogueMenu, choosing, counted } from './catalogue.js';
import { savePng, saveSvg } from './drawing.js';
import { besideView, brokenView, followOffers, mainView, offered, offers, otherViews } from './offer.js';
import { mountStage, pictureOf, viewPath } from './slot.js';
import { ZOOM_STEP } from './stage.js';
import { mountPosition, stepView } from './stepping.js';
import { showTabs } from './tabs.js';

/** @import { Stage } from './stage.js' */

/** @param {string} id */
const chooseView = (id) => update(choosing(id, mainView()?.id));

function mountTabs() {
  const tabs = () => ({
    all: offered().map(({ id, title, description }) => ({ id, title, description })),
    shownId: mainView()?.id,
  });
  react([offers, state, views], tabs, ({ all, shownId }) => {
    showTabs(all, shownId, chooseView);
    byId('view-tools').hidden = !shownId;
  });
}

function mountHeldNote() {
  const heldRank = () => (mainView()?.held ? mainView()?.rank : undefined);
  react([offers, state], heldRank, (rank) => show(byId('view-held'), rank !== undefined && `as of #${rank}`));
}

function mountSplit() {
  const button = byId('view-split');
  const select = /** @type {HTMLSelectElement} */ (byId('beside-choice'));
  button.onclick = () => update({ beside: besideView() ? null : otherViews()[0].id, besideZoom: null });
  select.onchange = () => update({ beside: select.value, besideZoom: null });
  const choices = () => ({ others: otherViews().map(({ id, title }) => ({ id, title })), shownId: besideView()?.id });
  react([offers, state], choices, ({ others, shownId }) => {
    button.toggleAttribute('disabled', others.length === 0);
    button.ariaPressed = String(Boolean(shownId));
    fill(select, ...others.map(({ id, title }) => make('option', { value: id, selected: id === shownId }, title)));
  });
}

function mountData() {
  const slot = byId('view-document');
  const code = new CodeView('The view’s $data');
  const cover = make('div', { className: 'cover', hidden: true });
  const load = loader(slot);
  slot.append(cover, code.element);
  byId('view-data').onclick = () => update({ data: !state.value.data });
  react(
    [offers, state, views],
    () => (state.value.data ? pictureOf(mainView()) : null),
    (picture) => {
      slot.hidden = !picture;
      byId('view-data').ariaPressed = String(Boolean(picture));
      if (!picture) return;
      load(async (signal) => {
        const text = await getText(viewPath(picture.rank, picture.id, 'xml'), {}, signal).catch(refusal);
        show(cover, text instanceof ApiError && failure('There is no $data', text.message));
        if (typeof text === 'string') code.show({ text, language: 'xml' });
      });
    },
  );
}

function mountStepping() {
  byId('view-previous').onclick = () => stepView(-1);
  byId('view-next').onclick = () => stepView(1);
  mountPosition(byId('view-position'));
}

/** @param {Stage} stage */
function mountSaving(stage) {
  for (const [id, save] of /** @type {const} */ ([
    ['save-svg', saveSvg],
    ['save-png', savePng],
  ])) {
    byId(id).onclick = () => {
      byId('view-save').hidePopover();
      if (!stage.shown) return toast('There is no picture to save.');
      const { picture, drawing } = stage.shown;
      const name = `${trace.value?.name}-${picture.id}-${picture.rank}`;
      save(drawing, name).catch(() => toast('The browser could not make an image of this picture. Save it as SVG.'));
    };
  }
}

function mountCatalogue() {
  const list = byId('view-list');
  const open = new Signal(false);
  list.addEventListener('beforetoggle', (event) => open.set(/** @type {ToggleEvent} */ (event).newState === 'open'));
  react(
    [open, views, counted],
    () => open.value && catalogue(),
    (entries) => {
      if (entries)
        fill(
          list,
          make('h2', {}, 'All views'),
          catalogueMenu(entries, () => list.hidePopover()),
        );
    },
  );
}

function mountAbsence() {
  const absence = () =>
    offers.value && !mainView() && { broken: brokenView(), usable: catalogue().filter(({ total }) => total) };
  react([offers, state, views, counted], absence, (absent) => {
    const cover = byId('view-message');
    if (!absent) return show(cover);
    const { broken, usable } = absent;
    if (broken) return show(cover, failure(`“${broken.title ?? broken.id}” cannot be drawn`, broken.error));
    const hint = usable.length
      ? 'These draw other events of this trace:'
      : '“tracedeck view new” makes a view from a drawing of your own.';
    show(cover, message('diagram', 'No view draws this event', hint, usable.length > 0 && catalogueMenu(usable)));
  });
}

/** @param {Stage} stage */
function addShortcuts(stage) {
  /** @param {number} index */
  function cycle(index) {
    const count = offered().length;
    if (count)
      chooseView(offered()[(offered().findIndex((view) => view === mainView()) + (index ? 1 : count - 1)) % count].id);
  }
  addShortcut('Views', ['ArrowLeft', 'ArrowRight'], 'Previous or next event of this view', (index) =>
    stepView(index ? 1 : -1),
  );
  addShortcut('Views', ['[', ']'], 'Previous or next tab', cycle);
  addShortcut('Views', ['V'], 'All views of this trace', () => {
    byId('view-list-button').focus();
    byId('view-list-button').click();
  });
  addShortcut('Views', ['-', '+'], 'Zoom out or in', (index) => stage.zoom(index ? ZOOM_STEP : 1 / ZOOM_STEP));
  addShortcut('Views', ['0'], 'Fit the picture', () => stage.fit());
}

export function mountViews() {
  followOffers(byId('view'));
  mountTabs();
  mountHeldNote();
  const stage = mountStage('view-main', 'zoom', mainView);
  mountStage('view-beside', 'besideZoom', besideView);
  mountSplit();
  mountData();
  mountStepping();
  mountSaving(stage);
  mountCatalogue();
  mountAbsence();
  addShortcuts(stage);
}
