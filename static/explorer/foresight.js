// After a step, has ready what the same step again or a step back would show, so that all panes then change in one frame.
import { ignoreAbort, isOwner, isShared, refusal } from '../lib/api.js';
import { react } from '../lib/signal.js';
import { lastStep } from './actions.js';
import { askAhead, forgetReplies, offerBehind } from './ahead.js';
import { eventPath, selected, trace, views } from './model.js';
import { sourceAddress } from './source/pane.js';
import { mainViewAt } from './views/offer.js';
import { pictureAddress, pictureOf } from './views/slot.js';

/** A growing trace's pictures change, and a class of guests should not double the server's work. */
const isWorthwhile = () => trace.value?.state === 'ready' && (isOwner.value || !isShared.value);

const isCurrent = (/** @type {import('./actions.js').Step} */ step) =>
  step === lastStep.value && step.rank === selected.value?.rank;

/** @param {import('./actions.js').Step} step */
async function prepare(step) {
  if (!isCurrent(step)) return;
  offerBehind(eventPath(step.rank));
  const rank = await step.among.neighbour(step.rank, step.steps);
  if (rank === null || !isCurrent(step)) return;
  askAhead(sourceAddress(rank, { candidate: null }));
  const event = JSON.parse(await askAhead([eventPath(rank)]));
  const picture = pictureOf(mainViewAt(event));
  if (picture && isCurrent(step)) askAhead(pictureAddress(picture));
}

export function startForesight() {
  views.watch(forgetReplies);
  react([trace], () => trace.value?.state, forgetReplies);
  selected.watch(() => {
    const step = lastStep.value;
    if (!step || !isCurrent(step) || !isWorthwhile()) return;
    // The frame that shows this step goes first.
    requestAnimationFrame(() => setTimeout(() => prepare(step).catch(refusal).catch(ignoreAbort)));
  });
}
