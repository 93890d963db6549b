// The timeline is slow to draw, so it follows the selected event a moment after the other panes.
import { byId } from '../../lib/dom.js';

const LAG_MS = 100;

/** Calls that come within the lag count as one. There is none while the user works in the timeline. @param {() => void} action */
export function lagging(action) {
  let timer = 0;
  function run() {
    timer = 0;
    action();
  }
  return () => {
    if (byId('timeline').matches(':hover, :focus-within')) action();
    else timer ||= setTimeout(run, LAG_MS);
  };
}
