// An event as one sentence of English.
import { make } from '../../lib/dom.js';
import { formatTime } from '../../lib/format.js';

/** @import { Detail, FullEvent, Trace } from '../../lib/types.js' */
/** @typedef {Node | string | number | false | null | undefined | (Node | string)[]} Part */

const MAX_VALUES = 4;
const MAX_VALUE_CHARACTERS = 40;
const ADDRESS = /^(0x[0-9a-f]{5,}|\d{14,})$/i;
const NULL_POINTER = '0x0';
const BOOKKEEPING = /^(user_program|common_\w+|perf_\w+)$/;
/** @type {Record<string, string>} */
const INTERRUPTS = { hardirq: 'an interrupt', softirq: 'a soft interrupt', nmi: 'a non-maskable interrupt' };

/** @param {Part} part @returns {(Node | string)[]} */
const nodesOf = (part) => (typeof part === 'number' ? [String(part)] : part ? [part].flat() : []);

/** @param {TemplateStringsArray} words @param {Part[]} parts */
const say = (words, ...parts) => words.flatMap((word, index) => [...nodesOf(word), ...nodesOf(parts[index])]);

/** A list of flags is cut between two of them. @param {string} text */
const shortened = (text) =>
  text.length > MAX_VALUE_CHARACTERS ? `${text.slice(0, MAX_VALUE_CHARACTERS).replace(/\|\w*$/, '|')}…` : text;

/** @param {string} text */
const code = (text) => make('code', {}, text);

/** @param {string | null | undefined} name @param {number | null | undefined} tid */
function thread(name, tid) {
  if (tid === 0) return say`the idle task`;
  if (!name) return typeof tid === 'number' ? say`thread ${tid}` : say`a thread`;
  return say`${make('strong', {}, name)}${typeof tid === 'number' && ` (${tid})`}`;
}

/** Who acts: the thread, unless an interrupt has cut in. @param {FullEvent} event */
function actor({ comm, tid, cpu, context }) {
  const interrupt = INTERRUPTS[context.context?.labels?.[0]];
  if (interrupt) return say`${interrupt}${cpu !== null && ` on CPU ${cpu}`}`;
  if (comm !== null || tid !== null) return thread(comm, tid);
  return cpu === null ? say`the system` : say`CPU ${cpu}`;
}

/** Pointers tell a reader least, unless the address is what the event is about. @param {Detail} field */
function isTelling({ name, text, note }) {
  if (!text || BOOKKEEPING.test(name)) return false;
  return Boolean(note) || name === 'address' || !(text === NULL_POINTER || ADDRESS.test(text));
}

/** "a = 1 and b = 2". @param {Detail[]} fields */
function listValues(fields) {
  const values = fields
    .filter(isTelling)
    .slice(0, MAX_VALUES)
    .map(({ name, text, note }) => say`${name}\u00a0=\u00a0${code(shortened(note ?? text ?? ''))}`);
  return values.flatMap((value, index) => say`${index > 0 && (index === values.length - 1 ? ' and ' : ', ')}${value}`);
}

/** @param {string} joint @param {Detail[]} fields */
function withValues(joint, fields) {
  const values = listValues(fields);
  return values.length > 0 && say`${joint}${values}`;
}

/** @param {FullEvent} event @param {Part} callee */
function tellReturn(event, callee) {
  const result = event.details.fields.find(({ name }) => name === 'ret');
  const others = event.details.fields.filter((field) => field !== result);
  const text = result?.text ?? '';
  const outcome =
    result?.note && text.startsWith('-')
      ? say`fails with ${code(result.note)}`
      : say`returns${text && say` ${ADDRESS.test(text) && text.startsWith('0xffff') ? 'a pointer' : code(shortened(text))}`}`;
  return say`in ${actor(event)}, ${callee} ${outcome}${withValues(', with ', others)}`;
}

/** The thread that the fields with this prefix name. Tracers call its id tid or pid. */
const named = (/** @type {FullEvent} */ { fields }, prefix = '') =>
  thread(fields[`${prefix}comm`], fields[`${prefix}tid`] ?? fields[`${prefix}pid`]);

/** @param {FullEvent} event */
function tellSwitch(event) {
  const { prev_state: state, prev_tid: tid, prev_pid: pid } = event.fields;
  const bits = Number(state?.value ?? state);
  const why = bits % 256 === 0 ? ', which could have run on,' : bits & 3 ? ', which goes to sleep,' : '';
  const cpu = event.cpu === null ? 'the CPU' : `CPU ${event.cpu}`;
  return say`${cpu} switches from ${named(event, 'prev_')}${(tid ?? pid) !== 0 && why} to ${named(event, 'next_')}`;
}

/**
 * By event name: a field that the wording relies on, and the wording.
 * @type {Record<string, [string, (event: FullEvent) => Part]>}
 */
const TRACEPOINTS = {
  sched_switch: ['next_comm', tellSwitch],
  sched_waking: ['comm', (event) => say`${actor(event)} wakes ${named(event)}`],
  sched_wakeup: ['target_cpu', (event) => say`${named(event)} joins the run queue of CPU ${event.fields.target_cpu}`],
  sched_wakeup_new: [
    'target_cpu',
    (event) => say`the new thread ${named(event)} joins the run queue of CPU ${event.fields.target_cpu}`,
  ],
  sched_migrate_task: [
    'dest_cpu',
    (event) => say`${named(event)} moves from CPU ${event.fields.orig_cpu} to CPU ${event.fields.dest_cpu}`,
  ],
  sched_process_fork: ['child_comm', (event) => say`${named(event, 'parent_')} creates ${named(event, 'child_')}`],
  sched_process_exec: [
    'filename',
    (event) => say`${thread(null, event.tid)} starts the program ${code(String(event.fields.filename))}`,
  ],
  sched_process_exit: ['comm', (event) => say`${named(event)} exits`],
  irq_handler_entry: ['name', ({ fields }) => say`interrupt ${fields.irq} comes in, for ${code(String(fields.name))}`],
};

/** @param {FullEvent} event @returns {Part} */
function tell(event) {
  const { name, site, details } = event;
  const key = name.replace(/^\w+:/, '');
  if (Object.hasOwn(TRACEPOINTS, key) && TRACEPOINTS[key][0] in event.fields) return TRACEPOINTS[key][1](event);
  const symbol = code(site.symbol ?? name);
  const values = withValues(' with ', details.fields);
  if (site.kind === 'syscall-entry') return say`${actor(event)} makes the system call ${symbol}${values}`;
  if (site.kind === 'syscall-exit') return tellReturn(event, say`the system call ${symbol}`);
  if (site.kind === 'function-entry') return say`${actor(event)} calls ${symbol}${values}`;
  if (site.kind === 'function-return') return tellReturn(event, symbol);
  if (site.kind === 'marker') return say`${actor(event)} passes the marker ${code(name)}${values}`;
  return say`${actor(event)} reports ${code(name)}${values}`;
}

/** A thread's name keeps its case, even at the start. @param {FullEvent} event */
export function sentenceOf(event) {
  const [first, ...rest] = say`${tell(event)}.`;
  return make('span', {}, typeof first === 'string' ? first[0].toUpperCase() + first.slice(1) : first, ...rest);
}

/**
 * The sentence, and below it where the event is and what it means.
 * @param {FullEvent} event @param {Trace | null} trace
 */
export function captionOf(event, trace) {
  const place = [
    `#${event.rank}`,
    event.time && `${formatTime(event.time, trace)} s`,
    event.cpu !== null && `CPU ${event.cpu}`,
  ];
  return [
    make('p', 'sentence', sentenceOf(event)),
    make('p', 'aside', make('span', 'whereabouts', place.filter(Boolean).join(' · ')), event.description),
  ];
}
