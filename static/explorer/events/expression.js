// Writing filter expressions: quoting, narrowing and completion. The server alone parses them.

import { escaped, legible } from '../../lib/format.js';

/** @import { EventClass } from '../../lib/types.js' */
/** @typedef {{label: string, hint: string, text: string, from: number, to: number}} Completion */

const MAX_COMPLETIONS = 50;
const STRING = /"(?:\\.|[^"\\])*"/g;
const BUILT_INS = {
  $name: 'event name',
  $comm: 'thread name',
  $tid: 'thread id',
  $pid: 'process id',
  $cpu: 'CPU number',
  $site: 'kind of event',
  $rank: 'place in the trace',
  $time: 'nanoseconds',
  '$ctx.': 'a context field',
};
const OPERATORS = { contains: 'part of a text', matches: 'regular expression', present: 'the field exists' };

/** A string that matches this text. U+FFFD stands for bytes that are not known here. @param {string} text */
export function quoted(text) {
  const literal = legible(text.replace(/["\\*]/g, '\\$&')).replace(/\p{Cc}/gu, escaped);
  return `"${literal.replace(/\ufffd+/g, '*')}"`;
}

/** A filter that also demands the condition. @param {string} filter @param {string} condition */
export function narrowed(filter, condition) {
  const old = filter.trim();
  if (!old || old === condition) return condition;
  const isPhrase = /\s/.test(old) && !/["$()!<>=&|^~]|(^|\s)(and|or|not|contains|matches|present)(\s|$)/.test(old);
  if (isPhrase) return `"${old.replaceAll('\\', '\\\\')}" && ${condition}`;
  const outline = old.replace(STRING, '""');
  if (/\|\||\bor\b/.test(outline)) return `(${old}) && ${condition}`;
  return old.split(' && ').includes(condition) ? old : `${old} && ${condition}`;
}

/**
 * Those that begin with what was typed come first. @template {{label: string}} T
 * @param {T[]} options
 * @param {string} typed
 */
function fitting(options, typed) {
  const wanted = typed.toLowerCase();
  const found = options.filter(({ label }) => label.toLowerCase().includes(wanted));
  /** @param {T} option */
  const lateness = ({ label }) => Number(!label.toLowerCase().startsWith(wanted));
  return found.sort((a, b) => lateness(a) - lateness(b)).slice(0, MAX_COMPLETIONS);
}

/** @param {Record<string, string>} hints */
const words = (hints) => Object.entries(hints).map(([label, hint]) => ({ label, hint, text: label }));

/** The commonest first. @param {EventClass[]} classes @param {string} prefix */
function eventNames(classes, prefix) {
  const counts = new Map();
  for (const { name, count } of classes) if (count) counts.set(name, (counts.get(name) ?? 0) + count);
  const sorted = [...counts].sort((a, b) => b[1] - a[1]);
  return sorted.map(([label, count]) => ({
    label,
    hint: `${count.toLocaleString('en-US')}×`,
    text: prefix + quoted(label),
  }));
}

/**
 * Only those of the events that the filter names, if it names any.
 * @param {EventClass[]} classes
 * @param {string} text
 */
function fieldNames(classes, text) {
  const named = classes.filter(({ name }) => text.includes(quoted(name)));
  const names = (named.length ? named : classes.filter(({ count }) => count)).flatMap(({ fields }) => fields);
  return [...new Set(names)].sort().map((label) => ({ label, hint: 'field', text: label }));
}

/**
 * What could stand at the caret. Each completion replaces the characters from `from` to `to`.
 * @param {string} text @param {number} caret @param {EventClass[]} classes @returns {Completion[]}
 */
export function complete(text, caret, classes) {
  const before = text.slice(0, caret).replace(STRING, (string) => '\0'.repeat(string.length));
  const after = text.slice(caret);
  const name = before.match(/\$name\s*[=!]=\s*("?([^"\s\0]*))$/);
  if (name) {
    const span = { from: caret - name[1].length, to: caret + (after.match(/^[\w:*]*"?/)?.[0].length ?? 0) };
    return fitting(eventNames(classes, ''), name[2]).map((option) => ({ ...option, ...span }));
  }
  const typed = before.match(/[$\w.:]*$/)?.[0] ?? '';
  if (!typed || before.includes('"')) return [];
  const lead = before.slice(0, -typed.length);
  const startsCondition = /(^|[(!]|&&|\|\||\b(and|or|not)\s)\s*$/.test(lead);
  const options = startsCondition
    ? [...words(BUILT_INS), ...fieldNames(classes, text), ...eventNames(classes, '$name == ')]
    : /[\w\]]\s+$/.test(lead)
      ? words(OPERATORS).filter(({ label }) => label.startsWith(typed))
      : [];
  const span = { from: lead.length, to: caret + (after.match(/^[\w.]*/)?.[0].length ?? 0) };
  return fitting(options, typed)
    .filter((option) => option.text !== typed)
    .map((option) => ({ ...option, ...span }));
}
