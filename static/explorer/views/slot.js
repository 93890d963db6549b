// Keeps a stage showing the picture that the state asks for.
import { refusal, serverUrl } from '../../lib/api.js';
import { byId } from '../../lib/dom.js';
import { loader } from '../../lib/loader.js';
import { react } from '../../lib/signal.js';
import { theme } from '../../lib/theme.js';
import { takeText } from '../ahead.js';
import { handleKey } from '../keys.js';
import { eventPath, trace, views } from '../model.js';
import { amend, selecting, state, update } from '../store.js';
import { offers } from './offer.js';
import { Stage } from './stage.js';

/** @import { Offer } from './offer.js' */

/** @param {number} rank @param {string} id @param {'svg' | 'xml'} format */
export const viewPath = (rank, id, format) => `${eventPath(rank)}/views/${encodeURIComponent(id)}.${format}`;

/** @param {Offer | undefined} view */
export function pictureOf(view) {
  if (!view) return null;
  const { id, title, revision, rank } = view;
  return { id, title, revision, rank, theme: theme.value, projected: state.value.presenting };
}

/**
 * Without a theme the colours stay variables, which the projector's stronger ones can replace.
 * @param {import('./stage.js').Picture} picture @returns {import('../ahead.js').Address}
 */
export const pictureAddress = ({ rank, id, theme: name, projected }) => [
  viewPath(rank, id, 'svg'),
  { theme: projected ? null : name },
];

/** @param {string} slotId @param {'zoom' | 'besideZoom'} cameraKey @param {() => Offer | undefined} view */
export function mountStage(slotId, cameraKey, view) {
  const slot = byId(slotId);
  const load = loader(slot);
  const camera = () => state.value[cameraKey];
  const stage = new Stage(slot, {
    frame: { src: serverUrl('static/frame.html') },
    camera,
    move: (moved) => amend({ [cameraKey]: moved }),
    select: (rank) => update(selecting(rank)),
    onKey: handleKey,
  });

  /** @param {ReturnType<typeof pictureOf>} picture */
  function show(picture) {
    slot.hidden = !picture;
    load(async (signal) => {
      if (!picture) return stage.clear(null);
      const fetched = takeText(pictureAddress(picture), signal).catch(refusal);
      const [text] = await Promise.all([fetched, stage.open()]);
      stage.draw(picture, text);
    });
  }
  react([state], camera, () => stage.place());
  // A picture may show what came after its event, such as a call's return, so it is drawn again when indexing ends.
  const wanted = () => ({ picture: pictureOf(view()), phase: trace.value?.state });
  react([offers, state, views, theme, trace], wanted, ({ picture }) => show(picture));
  return stage;
}
