// Stands in for explorer/store.js in an exported file, where a reader can change only what needs no more data.
import { DEFAULT_STATE } from '../explorer/url.js';
import { toast } from '../lib/dom.js';
import { Signal } from '../lib/signal.js';
import { kept } from './api.js';

/** @import { State } from '../explorer/url.js' */

const CHANGEABLE = ['folds', 'pins', 'topLane', 'row', 'frame', 'sort'];

export const state = new Signal(DEFAULT_STATE);

const hasAllRows = () => kept.reports.every(({ answer }) => answer?.rows.length === answer?.total);

/** @param {Partial<State>} change */
export function amend(change) {
  if (change.sort && !hasAllRows()) return toast('This file has only the first rows, so it cannot sort them otherwise.');
  state.set({ ...state.value, ...Object.fromEntries(Object.entries(change).filter(([key]) => CHANGEABLE.includes(key))) });
}

export const update = amend;
export const selecting = () => ({});
