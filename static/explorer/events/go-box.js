// The box that jumps to a rank or a time.
import { byId, show } from '../../lib/dom.js';
import { enqueue } from '../actions.js';
import { addShortcut } from '../keys.js';
import { matches, trace } from '../model.js';
import { selecting, state, update } from '../store.js';
import { parsePlace } from './place.js';

const input = /** @type {HTMLInputElement} */ (byId('go'));

/** @param {string | null} text */
function complain(text) {
  show(byId('go-error'), text);
  input.ariaInvalid = String(text !== null);
}

function leave() {
  input.value = '';
  byId('table').focus();
}

/** A rank is selected even if the filter hides it; a time goes to the nearest match. */
function go() {
  const events = trace.value?.events ?? 0;
  const place = parsePlace(input.value, BigInt(trace.value?.begin ?? 0));
  if (!place) return complain('Type a rank such as 7502, or a time since the start such as 1.5s or 20ms.');
  if ('from' in place && place.from >= events)
    return complain(events ? `The last event is #${events - 1}.` : 'There are no events.');
  leave();
  enqueue(async () => {
    const rank = 'from' in place ? place.from : await matches.value.nearest(place);
    if (rank !== null) update(selecting(rank));
  });
}

export function mountGoBox() {
  input.oninput = input.onblur = () => complain(null);
  input.onkeydown = (event) => {
    if (event.key === 'Enter') go();
    else if (event.key === 'Escape') leave();
    else return;
    event.preventDefault();
  };
  addShortcut('Events', ['G'], 'Go to a rank or time', () => {
    if (state.value.maximised !== 'events') update({ maximised: null });
    input.focus();
  });
}
