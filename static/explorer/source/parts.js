// The source that ran: the kernel's, and the line of the user's program that led there.
import { byId, failure, fill, iconButton, make, message, show } from '../../lib/dom.js';
import { icon } from '../../lib/icons.js';
import { CodeView } from './code.js';

/** @import { Scan, Source } from '../../lib/types.js' */
/** @typedef {{status: number, message: string}} Refusal */
/** @typedef {Source | Scan | Refusal} Answer */
/** @typedef {{label: string, onChoice: (index: number) => void, choice: (count: number) => string}} Role */

const PART_LABELS = { kernel: 'Kernel', both: 'Both', user: 'Program' };

/** @param {Answer | null} answer @returns {answer is Source} */
export const isSource = (answer) => answer !== null && 'text' in answer;

/** @param {Answer | null} answer @returns {answer is Scan} */
export const isScan = (answer) => answer !== null && 'state' in answer;

/** @param {Source} source */
function placeNodes({ file, line, function: name, origin }) {
  const title = origin ? `${file}, from ${origin}` : file;
  return [
    make('span', { className: 'file', title }, file, make('span', 'faint', `:${line}`)),
    name && make('span', 'function', name),
  ];
}

/** @param {Source} source @param {Role} role */
function candidateChooser({ candidates, candidate }, { onChoice, choice }) {
  const options = candidates.map(({ file, line, function: name }, index) =>
    make('option', { selected: index === candidate }, `${file}:${line}`, name && ` in ${name}`),
  );
  const select = make('select', { onchange: () => onChoice(select.selectedIndex) }, ...options);
  return make('label', 'slot-bar candidates', choice(candidates.length), select);
}

/** @param {Scan | Refusal} answer */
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

/** The switch between the kernel's source and the program's. @param {(part: string) => void} onChoice */
function makeSwitch(onChoice) {
  const buttons = Object.entries(PART_LABELS).map(([part, label]) => ({
    part,
    button: make('button', { onclick: () => onChoice(part) }, label),
  }));
  const properties = { id: 'source-parts', className: 'segments', role: 'group', ariaLabel: 'Whose source', hidden: true };
  const element = make('div', properties, ...buttons.map(({ button }) => button));
  /** @param {string} chosen */
  const press = (chosen) => buttons.forEach(({ part, button }) => (button.ariaPressed = String(part === chosen)));
  return { element, press };
}

/**
 * Fills the pane, and gives the function that shows two answers in it.
 * @param {(change: {candidate: number} | {userCandidate: number} | {part: string}) => void} choose is told what else to show
 */
export function mountParts(choose) {
  const kernelPart = makePart('kernel', {
    label: 'Source code',
    onChoice: (candidate) => choose({ candidate }),
    choice: (count) => `${count} places`,
  });
  const userPart = makePart('user', {
    label: 'Source of the program',
    onChoice: (userCandidate) => choose({ userCandidate }),
    choice: () => 'Call stack',
  });
  byId('source-body').append(kernelPart.element, userPart.element);
  const partSwitch = makeSwitch((part) => choose({ part }));
  const reveal = () => [kernelPart, userPart].forEach(({ code }) => code.reveal());
  const back = Object.assign(iconButton('target', 'Scroll back to the event’s line', reveal), { id: 'source-return', hidden: true });
  byId('source-title').after(partSwitch.element, back);

  /** @param {Answer | null} kernel @param {Answer | null} user @param {string} part */
  return (kernel, user, part) => {
    const hasUser = isSource(user);
    const shown = hasUser
      ? { kernel: part === 'user' ? null : kernel, user: part === 'kernel' ? null : user }
      : { kernel, user: null };
    const first = shown.kernel ?? shown.user;
    fill(byId('source-title'), ...(isSource(first) ? placeNodes(first) : ['Source']));
    partSwitch.element.hidden = !hasUser;
    partSwitch.press(part);
    back.hidden = !isSource(first);
    userPart.display(shown.user, shown.kernel !== null);
    kernelPart.display(shown.kernel, false);
  };
}
