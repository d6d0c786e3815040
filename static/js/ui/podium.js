// The first three places, on their steps.

import { blocks } from "./blocks.js";
import { h } from "./dom.js";
import { useStyles } from "./resources.js";

useStyles("medals");
useStyles("podium");

/** @typedef {{ faces: HTMLElement[], text: string }} Step Those who share a place, and its name */

/**
 * @param {Step[]} steps from first place down; one with no faces is left out
 * @param {string} label for screen readers
 * @param {string} crown stands over first place, as for `blocks`
 */
export function podiumOf(steps, label, crown) {
  const items = steps.map(
    ({ faces, text }, index) =>
      faces.length > 0 &&
      h(
        "li",
        { "data-place": index + 1 },
        index === 0 && blocks(crown),
        h("div", { class: "faces" }, faces),
        h("b", { class: "step" }, text),
      ),
  );
  return h("ol", { class: "podium", "aria-label": label }, items);
}
