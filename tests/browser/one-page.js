// For tests that take turns with one server and one page, since loading the page is most of their cost.
import { after } from 'node:test';
import { settled } from '../support/browser.js';
import { session } from './fixtures.js';

/** A session that lasts for all the tests of a file. Call it before the first. */
export const fileSession = (args, options) => session({ after }, args, options);

/** Takes the explorer to the state of another link, as Back and Forward do. */
export async function restate(page, query) {
  await page.evaluate((search) => {
    history.pushState(null, '', search);
    dispatchEvent(new PopStateEvent('popstate'));
  }, query);
  await settled(page);
}
