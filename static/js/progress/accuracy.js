// The accuracy that a review found for one of the player's own games.

import { collection } from "./store.js";

/** From 0 to 100, by the id of the game's replay. @type {ReturnType<typeof collection<number>>} */
export const accuracies = collection("reviews", Number.isFinite);
