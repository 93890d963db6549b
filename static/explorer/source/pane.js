// The source that ran: the kernel's, and the line of the user's program that led there.
import { getJson, refusal, sleep } from '../../lib/api.js';
import { all, byId, failure, fill, make, message, show } from '../../lib/dom.js';
import { icon } from '../../lib/icons.js';
import { loader } from '../../lib/loader.js';
import { react } from '../../lib/signal.js';
import { eventPath, selected } from '../model.js';
import { state, update } from '../store.js';
import { CodeView } from './code.js';

/** @import { ApiError } from '../../lib/api.js' */
/** @import { Scan, Source } from '../../lib/types.js' */
/** @typedef {Source | Scan | ApiError} Answer */
/** @typedef {{label: string, stateKey: 'candidate' | 'userCandidate', choice: (count: number) => string}} Role */

const SCAN_POLL_MS = 400;

/** @param {Answer | null} answer @returns {answer is Source} */
const isSource = (answer) => answer !== null && 'text' in answer;

/** @param {Answer | null} answer @returns {answer is Scan} */
const isScan = (answer) => answer !== null && 'state' in answer;

/** @param {Source} source */
function placeNodes({ file, line, function: name, origin }) {
  const title = origin ? `${file}, from ${origin}` : file;
  return [
    make('span', { className: 'file', title }, file, make('span', 'faint', `:${line}`)),
    name && make('span', 'function', name),
  ];
}

/** @param {Source} source @param {Role} role */
function candidateChooser({ candidates, candidate }, { stateKey, choice }) {
  const options = candidates.map(({ file, line, function: name }, index) =>
    make('option', { selected: index === candidate }, `${file}:${line}`, name && ` in ${name}`),
  );
  const select = make('select', { onchange: () => update({ [stateKey]: select.selectedIndex }) }, ...options);
  return make('label', 'slot-bar candidates', choice(candidates.length), select);
}

/** @param {Scan | ApiError} answer */
function explain(answer) {
  if (isScan(answer)) {
    const progress = make('progress', { value: answer.progress, ariaLabel: 'Progress of the scan' });
    return message('file', 'Reading the source', answer.message, progress);
  }
  if (answer.status === 404) return message('file', 'No source for this event', answer.message);
  return failure('The source cannot be shown', answer.message);
}

/** One file with what is said about it. @param {string} name @param {Role} role */
function makePart(name, role) {
  const code = new CodeView(role.label);
  const heading = make('div', { className: 'slot-bar place', hidden: true });
  const chooser = make('div', { hidden: true });
  const notes = make('div', { className: 'notes', hidden: true });
  const cover = make('div', { className: 'cover', hidden: true });
  const element = make(
    'div',
    { className: 'source-part', id: `source-${name}`, hidden: true },
    cover,
    heading,
    chooser,
    code.element,
    notes,
  );
  let chosenFrom = '';

  /** The chooser is kept while it offers the same, so that it keeps the focus. @param {Source} source */
  function showCandidates(source) {
    const offered = JSON.stringify(source.candidates);
    if (offered !== chosenFrom) show(chooser, source.candidates.length > 1 && candidateChooser(source, role));
    chosenFrom = offered;
    const select = chooser.querySelector('select');
    if (select) select.selectedIndex = source.candidate;
  }

  /** @param {Answer | null} answer @param {boolean} withHeading */
  function display(answer, withHeading) {
    element.hidden = !answer;
    if (!answer) return;
    show(cover, !isSource(answer) && explain(answer));
    if (!isSource(answer)) return;
    show(heading, ...(withHeading && answer.candidates.length <= 1 ? placeNodes(answer) : []));
    showCandidates(answer);
    show(notes, ...answer.notes.map((note) => make('p', { title: note }, icon('info'), make('span', {}, note))));
    code.show(answer);
  }
  return { element, code, display };
}

const kernelPart = makePart('kernel', {
  label: 'Source code',
  stateKey: 'candidate',
  choice: (count) => `${count} places`,
});
const userPart = makePart('user', {
  label: 'Source of the program',
  stateKey: 'userCandidate',
  choice: () => 'Call stack',
});

/** @param {Answer | null} kernel @param {Answer | null} user @param {string} part */
function display(kernel, user, part) {
  const hasUser = isSource(user);
  const shown = hasUser
    ? { kernel: part === 'user' ? null : kernel, user: part === 'kernel' ? null : user }
    : { kernel, user: null };
  const first = shown.kernel ?? shown.user;
  fill(byId('source-title'), ...(isSource(first) ? placeNodes(first) : ['Source']));
  byId('source-parts').hidden = !hasUser;
  byId('source-return').hidden = !isSource(first);
  userPart.display(shown.user, shown.kernel !== null);
  kernelPart.display(shown.kernel, false);
}

/**
 * @param {{rank: number | undefined, candidate: number | null, userCandidate: number | null, part: string}} wanted
 * @param {AbortSignal} signal
 */
async function fetchSource({ rank, candidate, userCandidate, part }, signal) {
  if (rank === undefined) return display(null, null, part);
  /** @param {import('../../lib/api.js').Query} query @returns {Promise<Answer>} */
  const ask = (query) => getJson(`${eventPath(rank)}/source`, { ...query, wait: 0 }, signal).catch(refusal);
  for (;;) {
    const first = await ask({ candidate });
    const hasBoth = isSource(first) && first.parts.length > 1;
    // The server answers with the program's line when it lacks the kernel's.
    const kernel = hasBoth && first.part === 'user' ? await ask({ part: 'kernel' }) : first;
    display(kernel, hasBoth ? await ask({ part: 'user', candidate: userCandidate }) : null, part);
    if (!isScan(kernel)) return;
    await sleep(SCAN_POLL_MS);
  }
}

export function mountSource() {
  const load = loader(byId('source'));
  byId('source-body').append(kernelPart.element, userPart.element);
  byId('source-return').onclick = () => [kernelPart, userPart].forEach(({ code }) => code.reveal());
  for (const button of all('[data-part]')) {
    button.onclick = () => update({ part: button.dataset.part });
    react(
      [state],
      () => state.value.part === button.dataset.part,
      (pressed) => (button.ariaPressed = String(pressed)),
    );
  }
  let chosen = state.value;
  function wanted() {
    const rank = selected.value?.rank;
    // While the selection lags behind the state, the state's candidates are not about it.
    if (rank === state.value.event) chosen = state.value;
    const { candidate = null, userCandidate = null } = chosen.event === rank ? chosen : {};
    return { rank, candidate, userCandidate, part: state.value.part };
  }
  react([selected, state], wanted, (what) => load((signal) => fetchSource(what, signal)));
}
