// What the reports' routes answer, and what the charts are given.

/** Its members depend on the kind of report; docs/reports.md lists them. @typedef {Record<string, any>} Row */

/**
 * @typedef {object} Answer
 * @property {{member: string, kind: string}[]} columns
 * @property {string | null} order the member that the rows are sorted by, unless another was asked for
 * @property {Row[]} rows
 * @property {number} total how many rows there are, of which these are the first
 * @property {string[]} notes
 * @property {boolean} complete
 */

/**
 * @typedef {object} Subject
 * @property {Row[]} rows
 * @property {Row} chosen the table's current row, else its first
 * @property {import('../url.js').Span} span the time that the report covers
 * @property {(row: Row) => void} open makes a row current, and leads to its events
 * @property {(row: Row) => string} label
 * @property {(row: Row) => number} amount
 * @property {(amount: number) => string} format
 */

/**
 * @typedef {object} Kind
 * @property {string} title
 * @property {string} about
 * @property {Record<string, {title: string, members: string[], amount: string}>} groupings by `by`; '' if there is only one
 * @property {(row: Row) => string} label
 * @property {(row: Row) => string | number} key tells a row from the others, in the URL
 * @property {(subject: Subject) => HTMLElement} chart
 * @property {(row: Row, drawn: Row[]) => string} [colour] of the row's bar, where the chart gives it one
 * @property {import('../../lib/api.js').Query} [chartQuery] asks for other rows to draw than the table's
 */
export {};
