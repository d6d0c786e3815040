// The puzzles, and what the player has done with them.

import { ApiError } from "../../net/api.js";
import { collection } from "../../progress/store.js";
import { useStrings } from "../../ui/resources.js";
import { ratings } from "./rating.js";

/** @import { Puzzle, Result } from "./rating.js" */

useStrings("puzzles");

export const THEMES = ["t_spin", "perfect_clear", "combo", "dig"];

/** By the puzzle's id. @type {ReturnType<typeof collection<Result>>} */
export const firstTries = collection(
  "puzzles",
  ({ rating, solved }) => Number.isFinite(rating) && typeof solved === "boolean",
);

/** The days whose puzzle was solved. @type {ReturnType<typeof collection<true>>} */
export const solvedDays = collection("daily_puzzles", (value) => value === true);

/** @type {Puzzle[] | undefined} */
let puzzles;

/** @returns {Promise<Puzzle[]>} */
export async function loadPuzzles() {
  puzzles ??= await fetch(new URL("../../../data/puzzles.json", import.meta.url))
    .then((response) => (response.ok ? response.json() : undefined))
    .catch(() => undefined);
  if (!puzzles) throw new ApiError("not_loaded", "the puzzles could not be fetched");
  return puzzles;
}

/** By id, oldest first. */
export function results() {
  return new Map(firstTries.all().map(({ key, value }) => [key, value]));
}

export function ratingHistory() {
  return ratings([...results().values()]);
}
