// The choice of a mode and a goal on a profile.

import { t } from "../i18n.js";
import { GOALS, modeName, otherGoal, RANKED_MODES } from "../modes.js";

/** @typedef {{ query: string, name: string, mode?: string }} Course `query` asks for its games */

/** @returns {Course[]} */
export function allCourses() {
  const ofMode = (/** @type {string} */ mode) =>
    (GOALS[mode] ?? [undefined]).map((goal) => courseOf(mode, otherGoal(mode, goal)));
  return ["versus", ...RANKED_MODES].flatMap(ofMode);
}

/**
 * @param {string} mode
 * @param {number | null} [goal] unless it is the usual one
 * @returns {Course}
 */
export function courseOf(mode, goal) {
  const length = goal ?? GOALS[mode]?.[1];
  return {
    mode,
    name: modeName(mode, length),
    query: `mode=${mode}${length ? `&goal=${length}` : ""}`,
  };
}

/** @returns {Course} */
export function everyCourse() {
  return { query: "", name: t("progress.all_modes") };
}
