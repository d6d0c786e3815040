// A goal in the player's language.

import { t } from "../i18n.js";
import { useStrings } from "../ui/resources.js";

useStrings("goal");

/** @param {import("../types/goal.js").Goal} goal */
export function goalText(goal) {
  if (goal.type === "t_spin")
    return t(goal.mini ? "goal.any_spin" : `goal.t_spin_${goal.count}`, { count: goal.count });
  return t(`goal.${goal.type}`, "count" in goal ? { count: goal.count } : {});
}
