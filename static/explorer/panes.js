// The sizes of the panes: splitters, and one pane maximised.
import { all, byId } from '../lib/dom.js';
import { setIcon } from '../lib/icons.js';
import { react } from '../lib/signal.js';
import { amend, state, update } from './store.js';
import { DEFAULT_STATE, SPLIT_PERCENT } from './url.js';

/** @type {Record<string, number>} */
const KEY_PERCENT = { ArrowLeft: -2, ArrowUp: -2, ArrowRight: 2, ArrowDown: 2, Home: -100, End: 100 };

/** @param {string} pane */
export const toggleMaximised = (pane) => update({ maximised: state.value.maximised === pane ? null : pane });

/** @param {number} index @param {number} percent */
function setSplit(index, percent) {
  const splits = [...state.value.splits];
  splits[index] = Math.round(10 * Math.max(SPLIT_PERCENT.min, Math.min(percent, SPLIT_PERCENT.max))) / 10;
  amend({ splits });
}

/** @param {HTMLElement} splitter */
function mountSplitter(splitter) {
  const index = Number(splitter.dataset.split);
  const before = /** @type {HTMLElement} */ (splitter.previousElementSibling);
  const parent = /** @type {HTMLElement} */ (splitter.parentElement);
  Object.assign(splitter, {
    role: 'separator',
    tabIndex: 0,
    ariaValueMin: SPLIT_PERCENT.min,
    ariaValueMax: SPLIT_PERCENT.max,
  });
  splitter.setAttribute('aria-controls', before.id);

  splitter.onpointerdown = (event) => {
    event.preventDefault();
    splitter.setPointerCapture(event.pointerId);
  };
  splitter.onpointermove = ({ pointerId, clientX, clientY }) => {
    if (!splitter.hasPointerCapture(pointerId)) return;
    const { left, top, width, height } = parent.getBoundingClientRect();
    setSplit(
      index,
      100 * (splitter.ariaOrientation === 'vertical' ? (clientX - left) / width : (clientY - top) / height),
    );
  };
  splitter.ondblclick = () => setSplit(index, DEFAULT_STATE.splits[index]);
  splitter.onkeydown = (event) => {
    if (!KEY_PERCENT[event.key]) return;
    event.preventDefault();
    setSplit(index, state.value.splits[index] + KEY_PERCENT[event.key]);
  };
  react(
    [state],
    () => state.value.splits[index],
    (percent) => {
      before.style.setProperty('--share', `${percent}%`);
      splitter.ariaValueNow = String(percent);
    },
  );
}

/** @param {HTMLElement} button */
function mountMaximiser(button) {
  const pane = button.dataset.maximise ?? '';
  button.onclick = () => toggleMaximised(pane);
  react(
    [state],
    () => state.value.maximised === pane,
    (maximised) => {
      if (maximised) setIcon(button, 'restore', 'Show all panes (Esc)');
      else setIcon(button, 'maximise', `Maximise the ${pane}`);
    },
  );
}

/** @param {string | null} name */
function showMaximised(name) {
  const pane = name && byId(name);
  byId('panes').classList.toggle('one-pane', Boolean(pane));
  for (const element of all('.pane, .pane-row')) element.classList.toggle('maximised', element.contains(pane || null));
}

export function mountPanes() {
  react([state], () => state.value.maximised, showMaximised);
  all('.splitter').forEach(mountSplitter);
  all('[data-maximise]').forEach(mountMaximiser);
}
