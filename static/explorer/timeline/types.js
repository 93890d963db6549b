// What the timeline's routes send; docs/openapi.yaml is the reference.

/**
 * @typedef {object} Lane
 * @property {string} id
 * @property {string | null} parent
 * @property {'group' | 'states' | 'stack' | 'counter' | 'ticks'} kind
 * @property {string} title
 * @property {string} [note]
 * @property {boolean} [folded]
 * @property {boolean} [staying] the page's own: a search does not hide this group
 * @property {number} [rows]
 * @property {string} [unit]
 * @property {number} [tid]
 * @property {number} [pid]
 * @property {number} [cpu]
 * @property {string} [filter]
 */

/** @typedef {{id: string, event: string, field: string}} Field */
/** @typedef {{complete: boolean, lanes: Lane[], fields: Field[], problems: string[]}} Catalogue */
/** @typedef {{label: string, tone: string}} Style */
/** @typedef {{from: number, to: number, kind: string, cpu: number | null, events: number | null, text?: string}} Gap */
/** @typedef {{from: string, to: string, x: number}} Arrow */

/**
 * @typedef {object} LaneData
 * @property {string} id
 * @property {string} kind
 * @property {number[]} [runs]
 * @property {number[][]} [rows]
 * @property {number[]} [lit]
 * @property {number[]} [matches]
 * @property {number} [low]
 * @property {number} [high]
 */

/**
 * One lane's part of a reply. Bucket x begins at beginNs + x * bucketNs.
 * @typedef {object} SliceFrame
 * @property {bigint} beginNs
 * @property {number} bucketNs
 * @property {number} buckets
 * @property {Style[]} styles
 * @property {Gap[]} gaps
 * @property {Arrow[]} arrows those that end in this lane
 */

/** @typedef {LaneData & SliceFrame} Slice */

/**
 * @typedef {object} Point
 * @property {string} label
 * @property {string | null} [tone]
 * @property {string} begin
 * @property {string} end
 * @property {number | null} [rank]
 * @property {number | null} [value]
 * @property {[string, string][]} [details]
 * @property {string | null} [link]
 */

export {};
