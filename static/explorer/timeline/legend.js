// What the colours and shapes of the lanes in sight mean.
import { byId, fill, make } from '../../lib/dom.js';
import { TONES, toneColour } from './palette.js';

/** @import { Track } from './paint.js' */

const MOST_OWN_COLOURS = 8;

/** States stay listed once seen, so that the legend holds still while the lanes move. @type {Set<string>} */
const seen = new Set();
/** @type {WeakMap<object, [string, string][]>} */
const ownColours = new WeakMap();
let shown = '';

/** A sample of how a tone is drawn. @param {string} tone */
export function swatch(tone) {
  const { level = 0, hatched = false } = TONES[tone] ?? {};
  const element = make('span', `swatch level-${level}${hatched ? ' hatched' : ''}`);
  element.style.setProperty('--tone', toneColour(tone));
  return element;
}

/** The labels and colours of a user's lane. Looking also notes the other tones. @param {import('./types.js').Slice} slice */
function study(slice) {
  if (!ownColours.has(slice)) {
    const used = new Set(slice.kind === 'states' ? slice.runs?.filter((style, index) => index % 3 && style) : []);
    const styles = [...used].sort((a, b) => a - b).map((style) => slice.styles[style]);
    for (const { tone } of styles) seen.add(tone);
    for (const { kind } of slice.gaps) seen.add(kind);
    if (slice.arrows.length > 0) seen.add('arrow');
    ownColours.set(
      slice,
      styles.filter(({ tone }) => tone.startsWith('#')).map(({ tone, label }) => [label, tone]),
    );
  }
  return ownColours.get(slice) ?? [];
}

/** @param {Track[]} tracks */
export function drawLegend(tracks) {
  const own = [...new Map(tracks.flatMap(({ pieces }) => (pieces[0] ? study(pieces[0].slice) : [])))];
  const usual = Object.entries(TONES).filter(([tone]) => seen.has(tone));
  const entries = [...(own.length > MOST_OWN_COLOURS ? [] : own), ...usual.map(([tone, { title }]) => [title, tone])];
  const key = JSON.stringify([entries, seen.has('arrow')]);
  if (key === shown) return;
  shown = key;
  fill(
    byId('legend'),
    ...entries.map(([title, tone]) => make('li', {}, swatch(tone), title)),
    seen.has('arrow') && make('li', {}, make('b', { ariaHidden: 'true' }, '↓'), 'Wake-up'),
  );
}
