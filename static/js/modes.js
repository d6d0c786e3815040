// The modes as the menus list them. Their rules are the engine's business.

import { formatNumber, formatTime } from "./format.js";
import { t } from "./i18n.js";

export const MODERN_MODES = ["marathon", "sprint", "ultra", "dig", "daily", "endless"];
export const CLASSIC_MODES = ["classic", "arcade", "stages", "nudge", "pivot"];
export const RANKED_MODES = [...MODERN_MODES, ...CLASSIC_MODES];

/** In lines or rows. The middle one is the usual one. @type {Partial<Record<string, number[]>>} */
export const GOALS = { sprint: [20, 40, 100], dig: [10, 18, 100] };

/**
 * `goal`, if the mode has it and it is not the usual one. Only such a goal shows in names and addresses.
 * @param {string} mode
 * @param {unknown} goal
 */
export function otherGoal(mode, goal) {
  return GOALS[mode]?.find((known, index) => index !== 1 && known === Number(goal));
}

/**
 * @param {string} mode
 * @param {number | null} [goal]
 */
export function modeName(mode, goal) {
  return t(`mode.${mode}`) + (goal ? ` ${goal}` : "");
}

/**
 * @param {string} mode
 * @param {number} [goal]
 */
export function playAddress(mode, goal) {
  return `play/${mode}${goal ? `?goal=${goal}` : ""}`;
}

/**
 * Whether an address asks for a goal that the mode lacks.
 * @param {string} mode
 * @param {string | null} goal
 */
export function lacksGoal(mode, goal) {
  return Boolean(goal) && !GOALS[mode]?.includes(Number(goal));
}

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
