// Projector mode: one pane fills the screen, under the event's sentence and above a row of controls.
import { all, byId, fill, iconButton, make } from '../../lib/dom.js';
import { icon } from '../../lib/icons.js';
import { react } from '../../lib/signal.js';
import { toggleTheme } from '../../lib/theme.js';
import { addShortcut } from '../keys.js';
import { selected, selectionError, trace, views } from '../model.js';
import { state, update } from '../store.js';
import { catalogue, counted, goToView } from '../views/catalogue.js';
import { brokenView, mainView, offers } from '../views/offer.js';
import { mountPosition, stepView } from '../views/stepping.js';
import { chooser } from './chooser.js';
import { mountPlaying, paceChooser, playButton } from './play.js';
import { captionOf } from './sentence.js';

const isPresenting = () => state.value.presenting;

/** The browser may refuse the whole screen; the window is then all there is. */
export function present() {
  update({ presenting: true });
  document.documentElement.requestFullscreen?.().catch(() => {});
}

const leave = () => update({ presenting: false });
const toggleSource = () => update({ withSource: !state.value.withSource });

/** The view, unless the user has made another pane the subject, or no view draws the event. */
function projectedPanes() {
  const { presenting, maximised, report, withSource } = state.value;
  if (!presenting) return [];
  const isUndrawn = offers.value && !mainView() && !brokenView();
  const subject = maximised ?? (report ? 'reports' : 'view');
  return [subject === 'view' && isUndrawn ? 'source' : subject, ...(withSource ? ['source'] : [])];
}

/** @param {string[]} ids */
function project(ids) {
  const panes = ids.map(byId);
  for (const element of all('.projected, .around-projected')) element.classList.remove('projected', 'around-projected');
  for (const pane of panes) {
    pane.classList.add('projected');
    for (let outer = pane.parentElement; outer && outer.id !== 'panes'; outer = outer.parentElement)
      outer.classList.add('around-projected');
  }
}

/** @param {boolean} presenting */
function showMode(presenting) {
  document.documentElement.classList.toggle('presenting', presenting);
  if (!presenting && document.fullscreenElement) document.exitFullscreen().catch(() => {});
}

function mountCaption() {
  const shown = () => isPresenting() && (selected.value ?? selectionError.value?.message);
  react([state, selected, selectionError], shown, (event) => {
    if (typeof event === 'string') fill(byId('caption'), make('p', 'sentence fault capital', event));
    else fill(byId('caption'), ...(event ? captionOf(event, trace.value) : []));
  });
}

/** No view has an id with a space. */
const TIMELINE = 'the timeline';

/** @param {string} id */
function chooseSubject(id) {
  update({ maximised: id === TIMELINE ? 'timeline' : null, report: null });
  if (id !== TIMELINE) goToView(id);
}

function subjects() {
  const [pane] = projectedPanes();
  const usable = catalogue().flatMap(({ id, title, total }) => (total ? [{ id, title }] : []));
  const shownId = pane === 'timeline' ? TIMELINE : pane === 'view' ? mainView()?.id : undefined;
  return { usable: [...usable, { id: TIMELINE, title: 'Timeline' }], shownId };
}

function subjectChooser() {
  const select = chooser('View', chooseSubject);
  react(
    [state, offers, views, counted],
    () => isPresenting() && subjects(),
    (found) => {
      if (!found) return;
      const { usable, shownId } = found;
      const options = usable.map(({ id, title }) => make('option', { value: id, selected: id === shownId }, title));
      fill(select, !shownId && make('option', { disabled: true, selected: true }, 'Views'), ...options);
    },
  );
  addShortcut('Presenting', ['V'], '', () => select.focus(), isPresenting);
  return select;
}

function sourceButton() {
  const button = make('button', { className: 'tool', title: 'Show the source beside it (O)', onclick: toggleSource });
  button.append(icon('code'), make('span', 'wide-only', 'Source'));
  button.ariaLabel = 'Source';
  react(
    [state],
    () => state.value.withSource,
    (pressed) => (button.ariaPressed = String(pressed)),
  );
  return button;
}

function mountControls() {
  const position = make('output', { ariaLive: 'off', className: 'wide-only' });
  mountPosition(position);
  const pace = paceChooser(true);
  pace.classList.add('wide-only');
  const controls = byId('projector-controls');
  fill(
    controls,
    iconButton('left', 'Previous event (←)', () => stepView(-1)),
    playButton(),
    iconButton('right', 'Next event (→)', () => stepView(1)),
    pace,
    subjectChooser(),
    position,
    make('span', 'grow'),
    sourceButton(),
    iconButton('sun', 'Light or dark (T)', toggleTheme),
    iconButton('close', 'Leave projector mode (Esc)', leave),
  );
}

/** After a click with the mouse, Space should play, not press that button again. @param {MouseEvent} event */
function releaseFocus({ detail: clicks, currentTarget }) {
  const focused = document.activeElement;
  if (clicks && focused instanceof HTMLButtonElement && /** @type {Node} */ (currentTarget).contains(focused))
    focused.blur();
}

export function mountProjector() {
  react([state], isPresenting, showMode);
  react([state, offers, views], projectedPanes, project);
  mountCaption();
  mountControls();
  byId('view-previous').before(paceChooser(false), playButton());
  for (const id of ['projector-controls', 'view-tools']) byId(id).addEventListener('click', releaseFocus);
  byId('present-button').onclick = present;
  // In full screen the browser keeps Escape to itself.
  document.addEventListener('fullscreenchange', () => document.fullscreenElement || leave());

  addShortcut('Presenting', ['P'], 'Projector mode', () => (isPresenting() ? leave() : present()));
  const isClicking = () => isPresenting() && !state.value.tour;
  addShortcut(
    'Presenting',
    ['PageUp', 'PageDown'],
    'Step in the view, or in the tour',
    (index) => stepView(index ? 1 : -1),
    isClicking,
  );
  addShortcut('Presenting', ['O'], 'The source beside the view', toggleSource, isPresenting);
  addShortcut('Presenting', ['Escape'], '', leave, isPresenting);
  mountPlaying();
}
