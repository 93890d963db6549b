// Stepping through the events of the view on show, and the place among them.
import { ApiError, ignoreAbort, refusal } from '../../lib/api.js';
import { formatCount } from '../../lib/format.js';
import { loader } from '../../lib/loader.js';
import { react } from '../../lib/signal.js';
import { step } from '../actions.js';
import { views } from '../model.js';
import { state } from '../store.js';
import { counted, matchesOf, stepInView } from './catalogue.js';
import { mainView, offers } from './offer.js';

/** @param {number} steps */
export function stepView(steps) {
  const view = mainView();
  if (view) stepInView(view.id, steps);
  else step(steps);
}

/** Keeps "3 / 52" in an element. @param {HTMLElement} output */
export function mountPosition(output) {
  const load = loader(output);
  function position() {
    const found = matchesOf(mainView()?.id);
    return { id: mainView()?.id, rank: mainView()?.rank ?? 0, total: found?.total, complete: found?.complete };
  }
  react([offers, state, views, counted], position, ({ id, rank, total, complete }) =>
    load(async () => {
      const place = total ? await matchesOf(id)?.locate(rank).catch(refusal).catch(ignoreAbort) : null;
      const known = total && place && !(place instanceof ApiError);
      // With this page at hand, the next places need no request.
      if (known) matchesOf(id)?.row(place.offset).catch(refusal).catch(ignoreAbort);
      output.textContent = known
        ? `${formatCount(place.offset + 1)} / ${formatCount(total)}${complete ? '' : '+'}`
        : '';
    }),
  );
}
