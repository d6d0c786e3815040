// The built-in bots' levels, and the one that this player last chose.

import { browserStorage } from "../storage.js";

export const BOT_LEVELS = [1, 2, 3, 4, 5];
/** A new player's rating is 1500. */
const RATINGS_BETWEEN_LEVELS = [1300, 1600, 1900, 2200];

export function preferredBotLevel() {
  return BOT_LEVELS.find((level) => level === browserStorage.get("bot-level")) ?? BOT_LEVELS[0];
}

/**
 * The level to set against a player. One who has no rating yet gets the one that they last chose.
 * @param {number | null | undefined} rating
 */
export function botLevelFor(rating) {
  if (typeof rating !== "number") return preferredBotLevel();
  return 1 + RATINGS_BETWEEN_LEVELS.filter((step) => rating >= step).length;
}

/** @param {number} level */
export function preferBotLevel(level) {
  browserStorage.set("bot-level", level);
}

/**
 * A built-in bot has no id, and its name holds its level.
 * @param {{ id?: string | null, name: string }} member
 */
export function builtInLevel({ id, name }) {
  return id ? undefined : BOT_LEVELS.find((level) => name.startsWith(`Bot ${level}`));
}
