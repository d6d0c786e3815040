// How a move is named wherever the review shows one.

import { t } from "../i18n.js";
import { h } from "../ui/dom.js";

/** @import { Move, Verdict } from "../types/review.js" */

/** With the marks of a chess annotation, so that a verdict does not rest on its colour. */
export const MARKS = /** @type {Record<Verdict, string>} */ ({
  best: "★",
  good: "✓",
  inaccuracy: "?!",
  mistake: "?",
  blunder: "??",
});

/** @param {Verdict} verdict */
export function verdictMark(verdict) {
  return h("i", { class: "mark", "data-verdict": verdict, "aria-hidden": true }, MARKS[verdict]);
}

/**
 * @param {Move} move
 * @param {Move[]} moves all of the game's
 */
export function placeOf({ round, piece }, moves) {
  const hasRounds = moves.at(-1)?.round !== 1;
  return t(hasRounds ? "review.round_piece" : "review.piece", { round, piece });
}
