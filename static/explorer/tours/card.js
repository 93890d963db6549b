// What a tour says at one place, with the buttons that lead on.
import { fill, iconButton, make } from '../../lib/dom.js';
import { prose } from '../../lib/prose.js';
import { placeAfter } from './stops.js';

/** @import { Place, Stop } from './stops.js' */

/**
 * @typedef {object} Telling
 * @property {Stop[]} stops
 * @property {Place} place
 * @property {boolean} ordered
 * @property {boolean} steerable false while someone else leads
 * @property {string | false} remark what of the stop cannot be shown
 */

/**
 * The buttons are made once, so that they keep the focus from stop to stop.
 * @param {HTMLElement} bar
 * @param {(direction: 1 | -1) => void} step
 * @param {HTMLElement[]} extras further buttons
 */
export function mountCard(bar, step, ...extras) {
  const text = make('div', {
    className: 'tour-text',
    ariaLive: 'polite',
    tabIndex: 0,
    role: 'group',
    ariaLabel: 'Note',
  });
  const count = make('span', 'tour-count');
  const back = iconButton('left', 'Previous stop (PgUp)', () => step(-1));
  const onward = make('button', { className: 'button primary', onclick: () => step(1) });
  bar.append(text, make('div', 'tour-steps', make('div', {}, count, ...extras), make('div', {}, back, onward)));

  /** @param {Telling} telling */
  return ({ stops, place, ordered, steerable, remark }) => {
    const { title, note, question } = stops[place.stop - 1];
    bar.classList.toggle('asking', place.asking);
    if (place.asking) fill(text, make('h2', {}, make('span', 'tag', 'Question'), ...prose(question ?? '')));
    else fill(text, title && make('h2', {}, ...prose(title)), note && make('p', {}, ...prose(note)));
    if (remark && !place.asking) text.append(make('p', 'remark', remark));
    text.scrollTop = 0;
    count.textContent = ordered ? `${place.stop} of ${stops.length}` : '';
    back.hidden = !steerable || !ordered;
    back.toggleAttribute('disabled', !placeAfter(stops, place, -1));
    onward.hidden = !steerable || !(ordered || place.asking);
    onward.textContent = place.asking ? 'Reveal' : placeAfter(stops, place, 1) ? 'Next' : 'Finish';
    onward.title = `${onward.textContent} (PgDn)`;
  };
}
