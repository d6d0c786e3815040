// Sets of rules that this browser keeps under a name. A set leaves out who plays, so choosing it
// takes nobody's seat or team.

import { browserStorage } from "../storage.js";
import { completed, ROOM_ONLY, SETTING_NAMES, shortened, without } from "./styles.js";

/**
 * @import { Values } from "./styles.js"
 * @typedef {{ name: string, settings: Values }} RuleSet
 */

export const MAX_SETS = 12;
export const MAX_NAME_LENGTH = 24;

const KEY = "rule-sets";

/** @returns {RuleSet[]} */
export function savedSets() {
  const stored = browserStorage.get(KEY);
  return (Array.isArray(stored) ? stored : []).filter(
    (set) => typeof set?.name === "string" && set.settings instanceof Object,
  );
}

/**
 * Takes the place of a set with the same name.
 * @param {string} name
 * @param {Values} settings
 * @returns {boolean} false if there are too many already
 */
export function saveSet(name, settings) {
  const others = savedSets().filter((set) => set.name !== name);
  if (others.length >= MAX_SETS) return false;
  browserStorage.set(KEY, [...others, { name, settings: shortened(without(settings, ROOM_ONLY)) }]);
  return true;
}

/** @param {string} name */
export function deleteSet(name) {
  browserStorage.set(
    KEY,
    savedSets().filter((set) => set.name !== name),
  );
}

/**
 * The change that brings a set into force.
 * @param {RuleSet} set
 */
export function changeToSet({ settings }) {
  const unknown = Object.keys(settings).filter((name) => !SETTING_NAMES.includes(name));
  return without(completed(settings), [...ROOM_ONLY, ...unknown]);
}
