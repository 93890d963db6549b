import { sleep } from './api.js';

const ROUND_MS = 100;

/**
 * One round of asking until an answer is whole. An unfinished answer takes a round's time, even a guest's,
 * which the server repeats at once from those that it keeps for the crowd.
 * @template T @param {Promise<T>} asked @param {(answer: T) => boolean} isFinished
 */
export async function pollRound(asked, isFinished) {
  const round = sleep(ROUND_MS);
  const answer = await asked;
  if (!isFinished(answer)) await round;
  return answer;
}
