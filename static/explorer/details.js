// The selected event's fields. A click on a value narrows the filter to it.
import { byId, failure, fill, iconButton, make, message } from '../lib/dom.js';
import { formatTime } from '../lib/format.js';
import { react } from '../lib/signal.js';
import { narrowTo } from './actions.js';
import { quoted } from './events/expression.js';
import { matches, selected, selectionError, trace } from './model.js';
import { catalogue } from './timeline/catalogue.js';
import { plot } from './timeline/commands.js';

/** @import { Detail, FullEvent } from '../lib/types.js' */

const OPEN_UP_TO_CHILDREN = 8;
const SHOWN_ABOVE = ['pid', 'tid', 'procname'];
/** @type {Record<string, string>} */
const PROBLEMS = { unreadable: 'could not be read', truncated: 'cut short', more: 'has more items' };

/** What the user has folded or unfolded, by path, so that stepping keeps it. @type {Map<string, boolean>} */
const unfolded = new Map();

/**
 * Not a button element, so that the text can be selected.
 * @param {string} text
 * @param {string | null | undefined} filter
 */
function value(text, filter) {
  if (!filter) return make('span', 'value', text);
  const element = make('span', { className: 'value', role: 'button', tabIndex: 0, title: `Filter by ${filter}` }, text);
  element.onclick = () => getSelection()?.isCollapsed !== false && narrowTo(filter);
  element.onkeydown = (event) => {
    if (event.key !== 'Enter' && event.key !== ' ') return;
    event.preventDefault();
    narrowTo(filter);
  };
  return element;
}

/** @param {string | undefined} problem */
const badge = (problem) => problem && make('span', 'problem', PROBLEMS[problem] ?? problem);

/** A field's filter begins with its path. @param {string} filter */
function plotButton(filter) {
  const found = catalogue.value?.fields.find(
    ({ event, field }) => event === selected.value?.name && filter.startsWith(`${field} `),
  );
  return found && iconButton('plot', `Plot ${found.field} in the timeline`, () => plot(found.id));
}

/** @param {string} filter */
const tools = (filter) =>
  make(
    'span',
    'tools',
    plotButton(filter),
    iconButton('exclude', `Hide events where ${filter}`, () => narrowTo(`!(${filter})`)),
  );

/** @param {Detail} detail */
function leaf({ name, text, note, type, description, filter, problem }) {
  // A line of flag names may break after each bar.
  const pieces = note?.split(/(?<=\|)/).flatMap((piece) => [piece, make('wbr')]);
  const remarks = [pieces && make('span', 'note', ...pieces), type && make('span', 'type', type)];
  return make(
    'div',
    'detail',
    make('span', { className: 'label', title: type ? `${type} ${name}` : name }, name),
    make('span', 'content', value(text ?? '', filter), badge(problem), ...remarks),
    filter && tools(filter),
    description && make('p', 'about', description),
  );
}

/** One line that stands for a folded container. @param {Detail[]} children */
function preview(children) {
  if (children.length === 0) return 'empty';
  if (children.some((child) => child.children)) return children.length === 1 ? '1 item' : `${children.length} items`;
  return children
    .slice(0, 24)
    .map(({ name, text }) => (/^\[?\d/.test(name) ? text : `${name}=${text}`))
    .join(' ');
}

/**
 * Children are made when first unfolded, since a list may be long.
 * @param {Detail} detail
 * @param {string} path
 * @param {number} depth
 */
function container({ name, text, description, problem, children = [] }, path, depth) {
  const gist = make('span', 'preview', badge(problem), text ?? preview(children));
  const summary = make('summary', {}, make('span', 'label', name), gist);
  const open = unfolded.get(path) ?? (depth === 0 && children.length <= OPEN_UP_TO_CHILDREN);
  const element = make('details', { open }, summary);
  function addChildren() {
    if (!element.open || element.children.length > 1) return;
    // The items of a list repeat its description.
    const own = children.map((child) => (child.description === description ? { ...child, description: null } : child));
    element.append(
      make('div', 'children', description && make('p', 'about', description), ...tree(own, path, depth + 1)),
    );
  }
  summary.onclick = () => unfolded.set(path, !element.open);
  element.ontoggle = addChildren;
  addChildren();
  return element;
}

/** @param {Detail[]} details @param {string} path @param {number} depth @returns {HTMLElement[]} */
function tree(details, path, depth = 0) {
  return details.map((detail) => (detail.children ? container(detail, `${path}/${detail.name}`, depth) : leaf(detail)));
}

/** @param {string} title @param {Detail[]} details */
const section = (title, details) =>
  details.length > 0 && make('section', {}, make('h3', {}, title), ...tree(details, title));

/** When and where, on one line. @param {FullEvent} event */
function circumstances({ time, cpu, pid, tid, comm }) {
  /** @param {string} label @param {string | number | null} known @param {string} filter */
  const fact = (label, known, filter) => known !== null && make('span', {}, label, value(String(known), filter));
  return make(
    'p',
    'circumstances',
    time !== null &&
      make(
        'span',
        { title: `${time} ns on the trace’s clock` },
        make('span', 'value', formatTime(time, trace.value)),
        ' s',
      ),
    fact('CPU ', cpu, `$cpu == ${cpu}`),
    fact('', comm, `$comm == ${quoted(comm ?? '')}`),
    fact('tid ', tid, `$tid == ${tid}`),
    pid !== tid && fact('pid ', pid, `$pid == ${pid}`),
  );
}

/** @param {FullEvent} event */
function showEvent(event) {
  const { fields, context } = event.details;
  fill(
    byId('details-title'),
    value(event.name, `$name == ${quoted(event.name)}`),
    make('span', 'faint', `#${event.rank}`),
  );
  fill(
    byId('details-body'),
    event.description && make('p', 'description', event.description),
    circumstances(event),
    event.time_clamped &&
      make('p', 'notice', 'The clock stepped back here, so this event has the time of the one before.'),
    section('Fields', fields) || make('p', 'description faint', 'This event has no fields.'),
    section(
      'Context',
      context.filter(({ name }) => !SHOWN_ABOVE.includes(name)),
    ),
  );
}

function explainAbsence() {
  const error = selectionError.value;
  if (!error) return matches.value.known && !matches.value.total && message('info', 'No event is selected');
  if (trace.value?.state === 'indexing')
    return message('info', 'Not indexed yet', 'This event appears as soon as indexing reaches it.');
  return failure('This event cannot be shown', error.message);
}

export function mountDetails() {
  const shown = () =>
    selected.value
      ? [selected.value, catalogue.value?.fields.length]
      : [selectionError.value?.message, trace.value?.state, matches.value.known, matches.value.total > 0];
  react([selected, matches, catalogue], shown, () => {
    if (selected.value) return showEvent(selected.value);
    fill(byId('details-title'), 'Details');
    fill(byId('details-body'), explainAbsence());
  });
}
