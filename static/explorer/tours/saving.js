// Taking a tour or some events away as a file.
import { ApiError, get, refusal } from '../../lib/api.js';
import { make, toast } from '../../lib/dom.js';
import { download } from '../../lib/download.js';
import { react } from '../../lib/signal.js';
import { trace, tracePath } from '../model.js';
import { CONTENTS_NOTICE } from '../share/dialog.js';
import { state } from '../store.js';
import { queryFromState } from '../url.js';
import { mainView } from '../views/offer.js';

/** @import { Copy } from './library.js' */

const MAX_EVENTS = 1000;

let hasCautioned = false;

const isViewOnShow = () => (state.value.maximised ? state.value.maximised === 'view' : !state.value.report);

/** @param {Copy} copy */
export function exportTour({ id, tour }) {
  download(new Blob([`${JSON.stringify(tour, null, 2)}\n`], { type: 'application/json' }), `${id}.json`);
}

/** @param {import('../../lib/api.js').Query} query @param {string} name */
async function exportHtml(query, name) {
  toast('Drawing the pictures…');
  const answer = await get(`${tracePath}/export.html`, query).catch(refusal);
  if (answer instanceof ApiError) return toast(`Nothing was exported: ${answer.message}`);
  download(new Blob([answer.text], { type: 'text/html' }), `${name}.html`);
  const warning = answer.response.headers.get('Tracedeck-Warning');
  const caution = hasCautioned ? '' : ` ${CONTENTS_NOTICE}`;
  toast(`Saved ${name}.html${warning ? `, but ${warning}` : ''}.${caution}`);
  hasCautioned = true;
}

/** @param {Copy} copy */
export async function exportTourAsHtml(copy) {
  await copy.save();
  if (copy.isUnsaved) toast('The tour must be saved first.');
  else await exportHtml({ tour: copy.id }, copy.id);
}

/** The view is named even where it was not chosen. */
const shownLink = () => queryFromState({ ...state.value, view: mainView()?.id ?? null });

export function exportPage() {
  return exportHtml({ link: shownLink() }, `${trace.value?.name}-${state.value.report ?? `event-${state.value.event}`}`);
}

export function rangeForm() {
  const count = make('input', { type: 'number', min: '1', max: String(MAX_EVENTS), value: '50', required: true });
  const onlyView = make('input', { type: 'checkbox', checked: true });
  const viewChoice = make('label', {}, onlyView, 'Only those of the view on show');
  react([state], isViewOnShow, (isOnShow) => (viewChoice.hidden = !isOnShow));
  const form = make(
    'form',
    'range-form',
    make('h3', {}, 'Events as a web page'),
    make(
      'p',
      'faint',
      'One file that works offline, with the timeline, report, views and source. It starts at the selected event, or covers the time selected in the timeline, and obeys the filter.',
    ),
    make('label', {}, 'Up to', count, 'events'),
    viewChoice,
    make('button', 'button', 'Export as HTML'),
  );
  form.onsubmit = (submitted) => {
    submitted.preventDefault();
    const { event, filter, selection } = state.value;
    const view = (onlyView.checked && isViewOnShow() && mainView()?.id) || null;
    exportHtml(
      { ...(selection ?? { from: event }), filter, view, link: shownLink(), limit: count.valueAsNumber },
      `${trace.value?.name}-events`,
    );
  };
  return form;
}
