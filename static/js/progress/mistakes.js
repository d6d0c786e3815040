// Positions from the player's own games in which a review found a much better placement.

import { collection } from "./store.js";

/**
 * @import { PieceFrame, Position } from "../types/engine.js"
 * @typedef {Position & { answers: string[] }} Mistake
 *   The queue is the piece in play and the previews. `answers` are the placements that are as good
 *   as the review's suggestion, which comes first, each as `placementCode` writes it.
 */

/** By `<replay>:<round>:<piece>`. @type {ReturnType<typeof collection<Mistake>>} */
export const mistakes = collection(
  "mistakes",
  ({ rows, queue, answers }) =>
    Array.isArray(rows) &&
    typeof queue === "string" &&
    Array.isArray(answers) &&
    answers.length > 0 &&
    answers.every((code) => /^[IOTJLSZ](\d[0-9a-z]){4}$/.test(code)),
);

/**
 * The same for pieces that cover the same cells, whichever way they face.
 * @param {PieceFrame} piece
 */
export function placementCode({ kind, cells }) {
  const codes = cells.map(([x, y]) => `${x}${y.toString(36)}`);
  return kind + codes.sort().join("");
}

/** @param {string} code as `placementCode` wrote it */
export function placementOf(code) {
  const cells = [1, 3, 5, 7].map((at) => [Number(code[at]), Number.parseInt(code[at + 1], 36)]);
  return /** @type {PieceFrame} */ ({ kind: code[0], cells });
}
