// Which lessons, and which rounds of drills, the player has done.

import { collection } from "../progress/store.js";
import { roundsOf } from "./drills.js";

/**
 * @import { Drill } from "./drills.js"
 * @import { Lesson } from "./lessons.js"
 */

const lessons = collection("lessons", (value) => value === true);
const drills = collection("drills", (value) => value === true);

/** @param {Lesson} lesson */
export function isLearned({ id }) {
  return lessons.get(id) === true;
}

/** @param {Lesson} lesson */
export function noteLearned({ id }) {
  lessons.set(id, true);
}

/** @param {Drill} drill @returns {number[]} */
export function builtRounds(drill) {
  return roundsOf(drill).filter((round) => drills.get(`${drill.id}:${round}`));
}

/** @param {Drill} drill @param {number} round */
export function noteBuilt({ id }, round) {
  drills.set(`${id}:${round}`, true);
}
