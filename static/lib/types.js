// What the server sends; docs/openapi.yaml is the reference.

/**
 * @typedef {object} TraceSummary
 * @property {string} id
 * @property {string} name
 * @property {string | null} title
 * @property {string | null} description
 * @property {'indexing' | 'ready' | 'failed'} state
 * @property {'waiting' | 'unpacking' | 'indexing' | null} phase
 * @property {boolean} live
 * @property {number} events
 * @property {number} progress
 * @property {number | null} seconds_left
 * @property {string | null} error
 * @property {string | null} begin
 * @property {string | null} end
 * @property {number} lost_events
 * @property {number | null} cpus
 * @property {string | null} tracer
 * @property {string | null} kernel
 */

/** @typedef {{name: string, count: number, fields: string[]}} EventClass */
/** @typedef {{kind: 'tracer' | 'damage' | 'time', rank: number, cpu: number | null, events: number | null, packets: number | null}} Loss */
/** @typedef {{folders: string[], parts: number[], begin: string, end: string, offset: string}} Clock */
/** @typedef {TraceSummary & {clocks?: Clock[], warnings: string[], emulated: boolean, classes: EventClass[], losses: Loss[]}} Trace */

/**
 * @typedef {object} TraceEvent
 * @property {number} rank
 * @property {string} time
 * @property {string} name
 * @property {number | null} cpu
 * @property {number | null} pid
 * @property {number | null} tid
 * @property {string | null} comm
 */

/** @typedef {TraceEvent & {summary: [string, string][]}} Row */
/** @typedef {{events: Row[], offset: number, total: number, complete: boolean, progress: number, note: string | null}} EventPage */

/**
 * @typedef {object} Detail
 * @property {string} name
 * @property {string | null} text
 * @property {string | null} [note]
 * @property {string | null} [type]
 * @property {string | null} [description]
 * @property {string | null} [filter]
 * @property {string} [problem]
 * @property {Detail[]} [children]
 */

/**
 * @typedef {{id: string, title: string, description: string | null, revision: string, priority: number}} ViewSummary
 */
/** @typedef {ViewSummary & {filter: string | null, leading_filter: string | null, error: string | null}} View */

/**
 * @typedef {object} EventExtras
 * @property {ViewSummary[]} views
 * @property {string | null} description
 * @property {boolean} time_clamped
 * @property {{kind: string, symbol: string | null}} site
 * @property {Record<string, any>} context
 * @property {Record<string, any>} fields
 * @property {{context: Detail[], fields: Detail[]}} details
 */

/** @typedef {TraceEvent & EventExtras} FullEvent */
/** @typedef {{file: string, line: number, function: string | null}} Place */

/**
 * @typedef {object} SourceExtras
 * @property {string} text
 * @property {number | null} end_line
 * @property {string | null} language
 * @property {string | null} origin
 * @property {string[]} notes
 * @property {number} candidate
 * @property {Place[]} candidates
 * @property {string} part
 * @property {string[]} parts
 */

/** @typedef {Place & SourceExtras} Source */
/** @typedef {{state: 'scanning', progress: number, message: string}} Scan */

/**
 * @typedef {object} TourSummary
 * @property {string} id
 * @property {'trace' | 'user'} origin
 * @property {string | null} error
 * @property {string} title
 * @property {boolean} ordered
 * @property {number} stops
 * @property {{rank: number, view: string} | null} cover
 */

export {};
