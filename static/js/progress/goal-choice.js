// The choice between the lengths of Sprint, or of Dig.

import { t } from "../i18n.js";
import { GOALS, otherGoal } from "../modes.js";
import { segmented } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { useStrings, useStyles } from "../ui/resources.js";

useStrings("progress");
useStyles("progress");

/**
 * Nothing for a mode with one goal. The usual goal is `undefined`, here and in `onChange`.
 * @param {string} mode
 * @param {number | undefined} value
 * @param {(goal: number | undefined) => unknown} onChange
 */
export function goalChoice(mode, value, onChange) {
  if (!GOALS[mode]) return null;
  const label = t(`progress.goal.${mode}`);
  /** @type {[number | undefined, string][]} */
  const options = GOALS[mode].map((goal) => [otherGoal(mode, goal), String(goal)]);
  return h(
    "div",
    { class: "row goal-choice" },
    h("span", { class: "muted", "aria-hidden": true }, label),
    segmented({ label, options, value, onChange }),
  );
}
