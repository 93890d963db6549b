// The two filters and the key of the latency report.
import { fill, make } from '../../lib/dom.js';
import { react } from '../../lib/signal.js';
import { quoted } from '../events/expression.js';
import { trace } from '../model.js';
import { state, update } from '../store.js';

/** @import { Latency } from '../url.js' */

const MAX_SUGGESTED = 500;

/** @type {Record<keyof Latency, {title: string, placeholder: string}>} */
const FIELDS = {
  start: { title: 'Start', placeholder: 'A filter' },
  key: { title: 'Key', placeholder: 'Fields, as in $tid fd' },
  stop: { title: 'Stop', placeholder: 'A filter' },
  stop_key: { title: 'Its key', placeholder: 'If named otherwise' },
};

/** Each is offered if the trace has both events. */
const EXAMPLES = [
  { title: 'Wake-up to running', names: ['sched_waking', 'sched_switch'], key: 'tid', stop_key: 'next_tid' },
  { title: 'Fork to exit', names: ['sched_process_fork', 'sched_process_exit'], key: 'child_tid', stop_key: 'tid' },
  { title: 'Disk requests', names: ['block_rq_issue', 'block_rq_complete'], key: 'dev sector', stop_key: '' },
  { title: 'Soft interrupt, raised to run', names: ['irq_softirq_raise', 'irq_softirq_entry'], key: '$cpu vec', stop_key: '' },
];

const eventNames = () => [...new Set(trace.value?.classes.filter(({ count }) => count).map(({ name }) => name))];

/** @param {string} name */
const filterFor = (name) => `$name == ${quoted(name)}`;

export function latencyExamples() {
  const known = eventNames();
  const buttons = EXAMPLES.filter(({ names }) => names.every((name) => known.includes(name))).map(({ title, names, ...keys }) => {
    const latency = { start: filterFor(names[0]), stop: filterFor(names[1]), ...keys };
    return make('button', { className: 'button', onclick: () => update({ latency }) }, title);
  });
  return make('div', 'report-examples', ...buttons);
}

export function latencyForm() {
  const suggestions = make('datalist', { id: 'report-events' });
  const inputs = Object.entries(FIELDS).map(([name, { placeholder }]) => {
    const input = make('input', { name, placeholder, id: `report-${name}`, spellcheck: false, autocomplete: 'off' });
    if (!name.endsWith('key')) input.setAttribute('list', suggestions.id);
    return input;
  });
  const fields = Object.values(FIELDS).flatMap(({ title }, index) => [
    make('label', { htmlFor: inputs[index].id }, title),
    make('span', 'field', inputs[index]),
  ]);
  const form = make('form', 'report-form', ...fields, make('button', 'button primary', 'Measure'), suggestions);
  form.onsubmit = (event) => {
    event.preventDefault();
    update({ latency: /** @type {Latency} */ (Object.fromEntries(inputs.map(({ name, value }) => [name, value.trim()]))) });
  };
  react([state], () => state.value.report, (report) => (form.hidden = report !== 'latency'));
  react([state], () => state.value.latency, (latency) => {
    for (const input of inputs) input.value = latency[/** @type {keyof Latency} */ (input.name)];
  });
  form.addEventListener('focusin', () => {
    const names = eventNames().sort().slice(0, MAX_SUGGESTED);
    if (names.length !== suggestions.children.length) fill(suggestions, ...names.map((name) => make('option', { value: filterFor(name) })));
  });
  return form;
}
