// The modes as the menus list them. Their rules are the engine's business.

import { formatNumber, formatTime } from "./format.js";

export const MODERN_MODES = ["marathon", "sprint", "ultra", "dig", "daily", "endless"];
export const CLASSIC_MODES = ["classic", "arcade", "stages", "nudge", "pivot"];
export const RANKED_MODES = [...MODERN_MODES, ...CLASSIC_MODES];

/** @param {string} mode */
export function rankedByTime(mode) {
  return mode === "sprint" || mode === "dig";
}

/**
 * The figure that a mode's table is ordered by.
 * @param {string} mode
 * @param {{ score: number, ms: number }} game
 */
export function formatRecord(mode, game) {
  return rankedByTime(mode) ? formatTime(game.ms) : formatNumber(game.score);
}
