// A tournament's podium.

import { t } from "../i18n.js";
import { podiumOf } from "../ui/podium.js";
import { medallists } from "./cup.js";
import { face, TROPHY } from "./parts.js";
import { placeText } from "./words.js";

/**
 * A tournament that was cut short has none.
 * @param {import("./cup.js").Cup} cup
 */
export function hasPodium(cup) {
  return cup.state === "finished" && cup.ended !== "stopped" && medallists(cup)[0].length > 0;
}

/** @param {import("./cup.js").Cup} cup */
export function podium(cup) {
  const steps = medallists(cup).map((standings, index) => ({
    faces: standings.map(({ player }) => face(cup, player)),
    text: placeText(index + 1),
  }));
  return podiumOf(steps, t("cup.podium"), TROPHY);
}
