// What the review says of one move: the verdict, why, and the shorter keys.

import { t } from "../i18n.js";
import { keyLabel } from "../input/labels.js";
import { settings } from "../settings/store.js";
import { h } from "../ui/dom.js";
import { icon } from "../ui/icons.js";
import { placeOf, verdictMark } from "./words.js";

/** @import { Move, Stroke } from "../types/review.js" */

/** @type {Record<Stroke, [import("../settings/schema.js").Action, import("../ui/icons.js").IconName]>} */
const STROKES = {
  left: ["left", "left"],
  right: ["right", "right"],
  hold_left: ["left", "left"],
  hold_right: ["right", "right"],
  rotate_cw: ["rotate_cw", "turnRight"],
  rotate_ccw: ["rotate_ccw", "turnLeft"],
  rotate_180: ["rotate_180", "swap"],
};

/**
 * @param {import("./reviewer.js").Findings} findings
 * @param {number} index
 * @param {() => void} tryAgain
 */
export function moveCard({ moves, scenes }, index, tryAgain) {
  const move = moves[index];
  const { verdict, reason, played, better, finesse } = move;
  const [inPlay] = scenes[index].position.queue;
  /** @type {(role: string, spot: Move["played"]) => HTMLElement} */
  const key = (role, { kind }) =>
    h(
      "li",
      { class: role, "--block": `var(--piece-${kind.toLowerCase()})` },
      t(kind === inPlay ? `review.${role}` : `review.${role}_by_hold`, { piece: kind }),
    );
  const button = { class: "button primary", "data-key": "try", onclick: tryAgain };
  return [
    h(
      "header",
      { "data-verdict": verdict },
      verdictMark(verdict),
      h("h2", null, t(`review.verdict.${verdict}`)),
      h("span", { class: "muted" }, placeOf(move, moves)),
    ),
    reason && h("p", { class: "why" }, t(`review.reason.${reason}`)),
    h("p", { class: "muted" }, advice(move)),
    better &&
      h(
        "div",
        { class: "choice", "data-verdict": verdict },
        h("ul", null, key("played", played), key("better", better)),
        h("button", button, icon("undo"), t("review.try")),
      ),
    finesse &&
      h(
        "dl",
        { class: "finesse", "aria-label": t("review.fault") },
        h("dt", null, t("review.pressed")),
        h("dd", null, strokes(finesse.pressed)),
        h("dt", null, t("review.shorter")),
        h("dd", { class: "good" }, strokes(finesse.shortest)),
      ),
  ];
}

/** @param {Move} move */
function advice({ reason, opener, accuracy }) {
  if (reason) return t(`review.advice.${reason}`);
  if (opener) return t("review.opener", { name: t(`review.opener.${opener}`) });
  return t(accuracy === null ? "review.hopeless" : "review.no_better");
}

/**
 * Each as the player's own key, or as the picture on its button where there may be no keyboard.
 * @param {Stroke[]} list
 */
export function strokes(list) {
  if (list.length === 0) return t("review.only_drop");
  const hasNoKeys =
    matchMedia("(pointer: coarse)").matches || "gamepad" in document.documentElement.dataset;
  return list.map((stroke) => {
    const [action, picture] = STROKES[stroke];
    const [code] = hasNoKeys ? [] : settings().keyboard[action];
    const held = stroke.startsWith("hold_");
    const name = held ? t(`review.${stroke}`) : t(`action.${action}`);
    const attributes = { role: "img", "aria-label": name, title: name };
    const face = code ? keyLabel(code) : icon(picture);
    return h("kbd", attributes, face, held && h("small", null, t("review.held")));
  });
}
