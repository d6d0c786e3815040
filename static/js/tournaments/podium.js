// The first three places, on their steps.

import { t } from "../i18n.js";
import { blocks } from "../ui/blocks.js";
import { h } from "../ui/dom.js";
import { useStyles } from "../ui/resources.js";
import { medallists } from "./cup.js";
import { face, TROPHY } from "./parts.js";
import { placeText } from "./words.js";

useStyles("podium");

/**
 * A tournament that was cut short has none.
 * @param {import("./cup.js").Cup} cup
 */
export function hasPodium(cup) {
  return cup.state === "finished" && cup.ended !== "stopped" && medallists(cup)[0].length > 0;
}

/** @param {import("./cup.js").Cup} cup */
export function podium(cup) {
  const steps = medallists(cup).map(
    (standings, index) =>
      standings.length > 0 &&
      h(
        "li",
        { "data-place": index + 1 },
        index === 0 && blocks(TROPHY),
        h(
          "div",
          { class: "faces" },
          standings.map(({ player }) => face(cup, player)),
        ),
        h("b", { class: "step" }, placeText(index + 1)),
      ),
  );
  return h("ol", { class: "podium", "aria-label": t("cup.podium") }, steps);
}
