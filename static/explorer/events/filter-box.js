// The filter box: completion while typing, and the place of an error.
import { byId, fill, make, show } from '../../lib/dom.js';
import { react } from '../../lib/signal.js';
import { applyFilter } from '../actions.js';
import { addShortcut } from '../keys.js';
import { matches, trace } from '../model.js';
import { state, update } from '../store.js';
import { complete } from './expression.js';

const EXAMPLES = [
  ['passwd', 'Text in any name or value'],
  ['$name == "sched_*"', 'Event names; * stands for any text'],
  ['$name == "syscall_exit_*" && ret < 0', 'Join with &&, || and !'],
  ['$comm == "bash" || $cpu == 1', 'Also $pid, $tid, $rank, $time, $ctx.NAME'],
  ['filename contains "/etc"', 'Part of a text'],
  ['$name matches "^(irq|timer)_"', 'A regular expression'],
  ['flags & 0x40', 'Bits'],
  ['fd present', 'Events that have the field'],
];

const input = /** @type {HTMLInputElement} */ (byId('filter'));
const list = byId('completions');
const marks = byId('filter-marks');

/** @type {import('./expression.js').Completion[]} */
let completions = [];
/** The completion that Enter would take; -1 if Enter applies the filter. */
let active = -1;

/** @param {number} index */
function activate(index) {
  active = index;
  [...list.children].forEach((option, each) => (option.ariaSelected = String(each === index)));
  list.children[index]?.scrollIntoView({ block: 'nearest' });
  if (index >= 0) input.setAttribute('aria-activedescendant', `completion-${index}`);
  else input.removeAttribute('aria-activedescendant');
}

/** @param {typeof completions} offered */
function offer(offered) {
  completions = offered;
  const options = offered.map(({ label, hint }, index) =>
    make(
      'li',
      { id: `completion-${index}`, role: 'option', onclick: () => accept(index) },
      make('code', 'grow', label),
      make('span', 'faint', hint),
    ),
  );
  show(list, ...options);
  input.ariaExpanded = String(offered.length > 0);
  activate(-1);
}

/** @param {number} index */
function accept(index) {
  const { text, from, to } = completions[index];
  input.setRangeText(text, from, to, 'end');
  showError();
  offer([]);
}

const alignMarks = () => (marks.scrollLeft = input.scrollLeft);

/** The error stays for as long as the box holds the text that it is about. */
function showError() {
  const { error, filter } = matches.value;
  const { position, length = 0 } = (input.value === filter && error?.body) || {};
  const faulty = position !== undefined;
  byId('filter-clear').hidden = !input.value;
  byId('filter-box').classList.toggle('edited', input.value.trim() !== filter);
  input.ariaInvalid = String(faulty);
  show(byId('filter-error'), faulty && error?.message);
  if (!faulty) return fill(marks);

  const characters = [...filter];
  const before = characters.slice(0, position).join('');
  const wrong = characters.slice(position, position + Math.max(1, length)).join('');
  fill(marks, before, make('mark', {}, wrong || ' '), filter.slice(before.length + wrong.length));
  if (document.activeElement === input)
    input.setSelectionRange(before.length + wrong.length, before.length + wrong.length);
  alignMarks();
}

/** After a good filter, the arrow keys should step through its matches at once. @param {string} filter */
async function submit(filter) {
  input.value = filter;
  offer([]);
  applyFilter(filter);
  showError();
  await matches.value.answered;
  const untouched = document.activeElement === input && input.value === filter;
  if (untouched && !matches.value.error && matches.value.total > 0) byId('table').focus();
}

function leave() {
  input.value = state.value.filter;
  showError();
  byId('table').focus();
}

/** @param {KeyboardEvent} event */
function onKey(event) {
  const count = completions.length;
  if (event.isComposing) return;
  if (event.key === 'Enter' && active >= 0) accept(active);
  else if (event.key === 'Enter') submit(input.value.trim());
  else if (event.key === 'Tab' && count && !event.shiftKey) accept(Math.max(active, 0));
  else if (event.key === 'ArrowDown' && count) activate((active + 1) % count);
  else if (event.key === 'ArrowUp' && count) activate((Math.max(active, 0) + count - 1) % count);
  else if (event.key === 'Escape' && count) offer([]);
  else if (event.key === 'Escape') leave();
  else return;
  event.preventDefault();
}

function fillHelp() {
  const help = byId('filter-help');
  const examples = EXAMPLES.map(([filter, meaning]) => {
    function onclick() {
      help.hidePopover();
      submit(filter);
    }
    return make('button', { onclick }, make('code', 'grow', filter), make('span', 'faint', meaning));
  });
  const hint = make(
    'p',
    'faint',
    'Enter applies the filter and Tab completes a name. A click on a value in the details adds it.',
  );
  fill(help, make('h2', {}, 'Filters'), make('div', 'menu', ...examples), hint);
}

export function mountFilterBox() {
  input.onkeydown = onKey;
  input.onscroll = alignMarks;
  input.onblur = () => offer([]);
  input.oninput = () => {
    showError();
    offer(complete(input.value, input.selectionStart ?? 0, trace.value?.classes ?? []));
  };
  list.onmousedown = (event) => event.preventDefault();
  byId('filter-clear').onclick = () => {
    input.focus();
    submit('');
  };
  fillHelp();
  react(
    [state],
    () => state.value.filter,
    (filter) => (input.value = filter),
  );
  react([matches], () => [matches.value.filter, matches.value.error?.message], showError);
  state.watch(showError);
  addShortcut('Events', ['/'], 'Filter', () => {
    if (state.value.maximised !== 'events') update({ maximised: null });
    input.focus();
    input.select();
  });
}
