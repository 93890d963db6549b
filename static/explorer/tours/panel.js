// The side panel that lists the tours and bookmarks, and opens one of them. It is this page's own, and in no link.
import { ApiError, isOwner, refusal } from '../../lib/api.js';
import { byId, failure, fill, iconButton, make, sentence, show } from '../../lib/dom.js';
import { plural } from '../../lib/format.js';
import { icon } from '../../lib/icons.js';
import { Signal, react } from '../../lib/signal.js';
import { addShortcut } from '../keys.js';
import { amend, state } from '../store.js';
import { addBookmark } from './editing.js';
import { editorOf, keyed, textButton } from './editor.js';
import {
  BOOKMARKS,
  CONFLICT,
  addTour,
  copiesChanged,
  copyOf,
  emptyTour,
  guardCopies,
  listTours,
  tours,
} from './library.js';
import { mountPlayer, startTour } from './player.js';
import { rangeForm } from './saving.js';
import { NO_TOUR } from './stops.js';

/** @import { TourSummary } from '../../lib/types.js' */
/** @import { Copy } from './library.js' */

const isOpen = new Signal(false);
/** The tour that the panel shows; null for the list. */
const openedId = new Signal(/** @type {string | null} */ (null));
/** Why the last thing that the user asked for was not done. */
const trouble = new Signal(/** @type {string | null} */ (null));

const openedCopy = () => (openedId.value === null ? null : copyOf(openedId.value));
const reload = () => openedCopy()?.refresh() ?? listTours();

/** @param {string | null} id */
async function open(id) {
  await openedCopy()?.save();
  trouble.set(null);
  openedId.set(id);
  byId('tours').ariaBusy = 'true';
  await reload();
  byId('tours').ariaBusy = 'false';
}

/** Opens the tour that the work ends with. @param {string} failed @param {Promise<string | null>} work */
async function attempt(failed, work) {
  const id = await work.catch(refusal);
  if (id instanceof ApiError) trouble.set(`${failed}: ${id.message}`);
  else await open(id);
}

/** @param {Copy} copy */
function remove(copy) {
  if (!confirm(`Delete “${copy.tour?.title ?? copy.id}”? This cannot be undone.`)) return;
  if (state.value.tour === copy.id) amend(NO_TOUR);
  attempt(
    'It was not deleted',
    copy.remove().then(() => null),
  );
}

/** The panel would give the answers away. @param {string} id */
function start(id) {
  setOpen(false);
  startTour(id);
}

/** @param {TourSummary} tour */
function entry({ id, title, stops, ordered, origin, error }) {
  const facts = error ? 'cannot be read' : plural(stops, ordered ? 'stop' : 'bookmark');
  const about = make('span', error ? 'fault' : 'faint', facts, origin === 'trace' && ' · came with the trace');
  const text = make('span', 'grow', make('strong', {}, title), about);
  const link = make(
    'button',
    { className: 'tour-link', onclick: () => open(id) },
    icon(ordered ? 'tour' : 'bookmark'),
    text,
  );
  const starter =
    ordered &&
    stops > 0 &&
    keyed(
      `start-${id}`,
      iconButton('play', `Start “${title}”`, () => start(id)),
    );
  return make('li', {}, keyed(`tour-${id}`, link), starter);
}

/** The name comes first, since the tour's file and its links are called after it for good. */
function creationForm() {
  const name = make('input', { ariaLabel: 'Name of a new tour', placeholder: 'Name of a new tour', required: true });
  const form = make('form', 'creation', name, make('button', 'button', icon('plus'), 'New tour'));
  form.onsubmit = async (submitted) => {
    submitted.preventDefault();
    await attempt('No tour was made', addTour({ json: emptyTour(name.value) }));
    if (!trouble.value) form.reset();
  };
  return form;
}

function ownerButtons() {
  const picker = make('input', { type: 'file', accept: '.json,application/json', hidden: true });
  picker.onchange = async () => {
    const file = picker.files?.[0];
    if (file) await attempt(`${file.name} was not imported`, addTour({ body: file }));
    picker.value = '';
  };
  return make(
    'div',
    'buttons',
    textButton('', 'Import…', () => picker.click()),
    textButton('bookmark', 'Bookmark', addBookmark),
    picker,
  );
}

const creating = creationForm();
const exporting = rangeForm();

function listing() {
  const found = tours.value;
  if (found instanceof ApiError)
    return [failure('The tours cannot be listed', found.message, textButton('', 'Try again', listTours))];
  const idea = 'A tour leads through the trace stop by stop, with notes and questions. This trace has none yet.';
  return [
    found && (found.length ? make('ul', 'tour-list', ...found.map(entry)) : make('p', 'faint', idea)),
    isOwner.value && creating,
    isOwner.value && ownerButtons(),
    exporting,
  ];
}

function drawBody() {
  const body = byId('tours-body');
  const focused = /** @type {HTMLElement} */ (document.activeElement);
  const hadFocus = body.contains(focused);
  const copy = openedCopy();
  fill(body, ...(copy ? editorOf(copy, { start: () => start(copy.id), remove: () => remove(copy) }) : listing()));
  byId('tours-back').hidden = !copy;
  const same = body.querySelector(`[data-key="${CSS.escape(focused?.dataset.key ?? '')}"]`);
  if (hadFocus) /** @type {HTMLElement} */ (focused.isConnected ? focused : (same ?? body)).focus();
}

/** Nothing is overwritten, and nothing is dropped, until the user has chosen. @param {Copy} copy */
function faultNotice(copy) {
  const { fault, tour } = copy;
  if (!fault || !tour) return [];
  if (fault.status !== CONFLICT)
    return [sentence(`Not saved: ${fault.message}`), textButton('', 'Try again', () => copy.save())];
  async function keepBoth() {
    const id = await addTour({ json: { ...(copy.tour ?? emptyTour('')), title: `${copy.tour?.title} (copy)` } });
    await copy.discard();
    return id;
  }
  return [
    make('p', {}, 'This tour was changed in another tab or program, so your changes here are not saved.'),
    textButton('', 'Keep mine as a copy', () => attempt('No copy was made', keepBoth())),
    textButton('', 'Drop mine', () => copy.discard()),
  ];
}

function mountNotices() {
  const signals = [openedId, copiesChanged, trouble, isOwner];
  react(
    signals,
    () => [trouble.value, openedId.value, openedCopy()?.fault?.message],
    () => {
      const copy = openedCopy();
      show(byId('tours-fault'), trouble.value && make('p', {}, trouble.value), ...(copy ? faultNotice(copy) : []));
    },
  );
  function progress() {
    const copy = openedCopy();
    if (!copy?.tour || !isOwner.value || copy.origin !== 'user' || copy.fault) return '';
    return copy.isUnsaved ? 'Saving…' : 'Saved';
  }
  react(signals, progress, (text) => (byId('tours-progress').textContent = text));
}

/** @param {boolean} shown */
function setOpen(shown) {
  isOpen.set(shown);
  byId('tours').hidden = !shown;
  byId('tours-button').ariaPressed = String(shown);
}

function toggle() {
  const hadFocus = byId('tours').contains(document.activeElement);
  setOpen(!isOpen.value || state.value.presenting);
  amend({ presenting: false });
  if (isOpen.value) open(state.value.tour ?? openedId.value);
  if (isOpen.value || hadFocus) byId(isOpen.value ? 'tours-body' : 'tours-button').focus();
}

export function mountTours() {
  mountPlayer();
  guardCopies();
  mountNotices();
  byId('tours-button').onclick = byId('tours-close').onclick = toggle;
  byId('tours-back').onclick = () => {
    byId('tours-body').focus();
    open(null);
  };
  function shown() {
    const copy = openedCopy();
    const current = copy?.id === state.value.tour && state.value.stop;
    return isOpen.value && [isOwner.value, copy ? [copy.id, copy.edition, current] : (tours.value ?? null)];
  }
  react([isOpen, openedId, tours, copiesChanged, state, isOwner], shown, (isShown) => isShown && drawBody());
  const bookmarks = copyOf(BOOKMARKS);
  react(
    [copiesChanged],
    () => bookmarks.isUnsaved,
    () => isOpen.value && listTours(),
  );
  addEventListener('focus', () => isOpen.value && reload());
  addShortcut('Presenting', ['E'], 'Tours and bookmarks', toggle);
  addShortcut('Presenting', ['Escape'], '', toggle, () => byId('tours').contains(document.activeElement));
  addShortcut('Presenting', ['B'], 'Bookmark this', addBookmark);
}
