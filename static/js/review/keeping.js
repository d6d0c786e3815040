// What is kept of a review of the player's own game: its accuracy, and its mistakes as puzzles.

import { identity } from "../net/identity.js";
import { accuracies } from "../progress/accuracy.js";
import { mistakes, placementCode } from "../progress/mistakes.js";

/** @import { ReplaySummary, ReplayTerms } from "../types/engine.js" */

/** What an entry of the store may hold. */
const MOST_BYTES = 512;

/**
 * A replay names its players, and has no ids.
 * @param {ReplaySummary} summary
 * @returns {number | undefined}
 */
export function ownSeat({ players }) {
  const seats = players.flatMap(({ name, bot }, seat) =>
    !bot && name === identity().name ? [seat] : [],
  );
  return seats.length === 1 ? seats[0] : undefined;
}

/**
 * Only a game's first review is kept, so that a puzzle which was solved does not come back.
 * @param {string} replay
 * @param {ReplayTerms} terms
 * @param {import("./reviewer.js").Findings} findings
 * @param {import("./reviewer.js").Reviewer} reviewer
 */
export async function keep(replay, { league }, { accuracy, moments, moves, scenes }, reviewer) {
  if (accuracy === null || accuracies.get(replay) !== undefined) return;
  for (const index of moments) {
    const { verdict, round, piece } = moves[index];
    if (verdict !== "mistake" && verdict !== "blunder") continue;
    const answers = (await reviewer.answers(index)).map(placementCode);
    const mistake = { ...scenes[index].position, ...(league && { league }), answers };
    while (JSON.stringify(mistake).length > MOST_BYTES && answers.length > 0) answers.pop();
    if (answers.length > 0) mistakes.set(`${replay}:${round}:${piece}`, mistake);
  }
  accuracies.set(replay, accuracy);
}
