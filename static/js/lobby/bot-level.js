// The built-in bots' levels, and the one that this player last chose.

import { browserStorage } from "../storage.js";

export const BOT_LEVELS = [1, 2, 3, 4, 5];

export function preferredBotLevel() {
  return BOT_LEVELS.find((level) => level === browserStorage.get("bot-level")) ?? BOT_LEVELS[0];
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
