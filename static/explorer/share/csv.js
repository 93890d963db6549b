// Saves the table's events as CSV. The browser takes the server's stream straight to a file.
import { serverUrl } from '../../lib/api.js';
import { byId, fill, make } from '../../lib/dom.js';
import { plural } from '../../lib/format.js';
import { icon } from '../../lib/icons.js';
import { matches, tracePath } from '../model.js';
import { state } from '../store.js';
import { CONTENTS_NOTICE } from './dialog.js';

const SPREADSHEET_ROWS = 1_048_575;

/** @param {string} label @param {import('../../lib/api.js').Query} query */
function saver(label, query) {
  const href = serverUrl(`${tracePath}/events.csv`, { filter: state.value.filter, ...query });
  function onclick() {
    byId('table-save').hidePopover();
    make('a', { href, download: '' }).click();
  }
  return make('button', { onclick }, label);
}

function choices() {
  const { total, complete, error } = matches.value;
  const { filter, selection } = state.value;
  if (error) return [make('p', {}, 'Mend the filter first.')];
  const count = complete ? plural(total, filter ? 'matching event' : 'event') : `the ${filter ? 'matching ' : ''}events`;
  return [
    saver(`Save ${count} as CSV`, {}),
    selection && saver('Save only those in the selected time', selection),
    total > SPREADSHEET_ROWS && make('p', 'faint', 'A spreadsheet shows only the first million or so; a filter leaves fewer.'),
    make('p', 'notice', icon('warning'), CONTENTS_NOTICE),
  ];
}

export function mountCsv() {
  const menu = byId('table-save');
  menu.addEventListener('beforetoggle', (event) => /** @type {ToggleEvent} */ (event).newState === 'open' && fill(menu, ...choices()));
}
