// What the music should be doing. A game writes it and the player reads it, so neither loads the other.

export const mood = {
  /** @type {import("./pieces.js").PieceName} */
  piece: "menu",
  /** From 0 for a low stack to 1 for one at the top. */
  tension: 0,
};
