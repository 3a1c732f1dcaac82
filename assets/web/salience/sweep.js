// The ranking at one α. Python has ranked the phrases at every step of the slider.

/** @import { Passage } from "../shared/passage.js" */

/**
 * @typedef {{text: string, corpus: number, topic: number}} Scored With its scores at α = 0 and at α = 1.
 * @typedef {Scored & {ranks: number[], trend: string, scores?: number[]}} MovingPhrase
 *   A rank for each step, from 0; `top` where it is not among the top. Learned also has a score for each.
 * @typedef {{top: number, steps: number, phrases: MovingPhrase[], words: Scored[], passage: Passage, left_out?: boolean, method?: string}} Sweep
 */

/** The slider tells the window of each step that it passes, so that a list in another component can follow. */
export const DRAGGED = "keyx-alpha";

/**
 * The step that is nearest to α.
 * @param {Sweep} sweep
 * @param {number} alpha
 */
export function stepAt(sweep, alpha) {
  return Math.round(alpha * (sweep.steps - 1));
}

/**
 * @param {Sweep} sweep
 * @param {number} step
 */
export function alphaAt(sweep, step) {
  return step / (sweep.steps - 1);
}

/**
 * The two terms of (1 − α) corpus + α topic (Salience Rank, Eq. 7), as shares of the best sum.
 * @param {Scored[]} scored
 * @param {number} alpha
 */
export function shares(scored, alpha) {
  const terms = scored.map(({ corpus, topic }) => [(1 - alpha) * corpus, alpha * topic]);
  const best = Math.max(0, ...terms.map(([corpus, topic]) => corpus + topic)) || 1;
  return terms.map(([corpus, topic]) => ({ corpus: corpus / best, topic: topic / best }));
}

/**
 * Each phrase's rank and `shares` at a step, and whether it is among the top there.
 * @param {Sweep} sweep
 * @param {number} step
 */
export function standings(sweep, step) {
  const best = Math.max(0, ...sweep.phrases.map(({ scores }) => scores?.[step] ?? 0)) || 1;
  const ofLearned = () => sweep.phrases.map(({ scores }) => ({ corpus: (scores?.[step] ?? 0) / best, topic: 0 }));
  return (sweep.method === "learned" ? ofLearned() : shares(sweep.phrases, alphaAt(sweep, step))).map((share, id) => {
    const rank = sweep.phrases[id].ranks[step];
    return { ...share, rank, listed: rank < sweep.top };
  });
}
