// Takes a tracer's bookkeeping out of an event's fields, and turns it into something to read.

/** @import { Detail } from '../lib/types.js' */
/** @typedef {Omit<Detail, 'children'> & {problem?: string, children?: Field[]}} Field */
/** @typedef {{field: string, problem: string, items: number[]}} Mark */

/** @type {Record<string, string>} */
const PROBLEMS = { unreadable: 'could not be read', truncated: 'cut short', more: 'has more items' };

/** Whether a field only holds the length of one of its siblings. @param {string} name @param {string[]} siblings */
export const isLength = (name, siblings) => siblings.includes(name.match(/^_(.+)_length$/)?.[1] ?? '');

/** @param {Detail | undefined} detail @param {string} name */
const member = (detail, name) => detail?.children?.find((child) => child.name === name);

/** @param {Detail | undefined} enumeration */
const label = (enumeration) => enumeration?.text?.match(/[A-Za-z_][\w.]*/)?.[0] ?? '';

/** Our recorder lists the fields that it could not read in full. Null if this is some other list. @param {Detail | undefined} list */
function readMarks(list) {
  const marks = list?.children?.map((mark) => ({
    field: label(member(mark, 'field')),
    problem: label(member(mark, 'problem')),
    items: member(mark, 'item')?.children?.map(({ text }) => Number(text)) ?? [],
  }));
  return marks?.every(({ problem }) => Object.hasOwn(PROBLEMS, problem)) ? marks : null;
}

/** @param {Detail[]} details @param {Mark[]} marks @param {string[]} path @param {number[]} items @returns {Field[]} */
function tidy(details, marks, path = [], items = []) {
  const names = details.map(({ name }) => name);
  return details.filter(({ name }) => !isLength(name, names)).map((detail, index) => {
    const isItem = /^\[?\d/.test(detail.name);
    const [ownPath, ownItems] = isItem ? [path, [...items, index]] : [[...path, detail.name], items];
    const mark = marks.find((each) => each.field === ownPath.join('.') && String(each.items) === String(ownItems));
    const children = detail.children && tidy(detail.children, marks, ownPath, ownItems);
    return { ...detail, children, problem: mark && PROBLEMS[mark.problem] };
  });
}

/** @param {{context: Detail[], fields: Detail[]}} details */
export function readableFields({ context, fields }) {
  const marks = readMarks(context.find(({ name }) => name === 'marks'));
  return { fields: tidy(fields, marks ?? []), context: tidy(context, []).filter(({ name }) => !marks || name !== 'marks') };
}
