// The thumb buttons, or the gestures and a line that explains them, as the settings choose.

import { t } from "../i18n.js";
import { onSettings, settings } from "../settings/store.js";
import { h } from "../ui/dom.js";
import { icon } from "../ui/icons.js";
import { useStyles } from "../ui/resources.js";
import { keyWorks } from "./controls.js";
import { followGestures } from "./gestures.js";

/**
 * @import { GameKey } from "../settings/schema.js"
 * @import { Rules } from "../types/engine.js"
 * @import { Controls } from "./controls.js"
 */

useStyles("touch");

/** For each thumb, its upper and its lower row. @type {GameKey[][][]} */
export const THUMBS = [
  [
    ["hold", "soft_drop"],
    ["left", "right"],
  ],
  [
    ["rotate_180", "hard_drop"],
    ["rotate_ccw", "rotate_cw"],
  ],
];

/** @type {Partial<Record<GameKey, import("../ui/icons.js").IconName>>} */
const ICONS = {
  hold: "swap",
  soft_drop: "down",
  left: "left",
  right: "right",
  hard_drop: "hardDrop",
  rotate_ccw: "turnLeft",
  rotate_cw: "turnRight",
};

/** The keys whose gestures the line under the board explains. @type {GameKey[]} */
const HINTED = ["left", "rotate_cw", "hard_drop", "hold"];

/**
 * @param {HTMLElement} slot is filled, and filled again when the setting changes
 * @param {Controls} controls
 * @param {HTMLElement} surface takes the gestures
 * @param {AbortSignal} signal
 * @param {Partial<Rules>} rules
 */
export function showTouchPad(slot, controls, surface, signal, rules) {
  let gestures = new AbortController();
  /** @param {GameKey[]} keys */
  const working = (keys) => keys.filter((key) => keyWorks(key, rules));
  const draw = () => {
    gestures.abort();
    gestures = new AbortController();
    if (settings().touch === "gestures") {
      followGestures(controls, surface, gestures.signal);
      const hints = working(HINTED).map((key) => t(`gesture.${key}`));
      slot.replaceChildren(h("p", { class: "touch-pad gestures hint" }, hints.join(" · ")));
      return;
    }
    const thumbs = THUMBS.map((rows) =>
      h(
        "div",
        null,
        rows.map((keys) =>
          h(
            "div",
            null,
            working(keys).map((key) => thumbButton(controls, key)),
          ),
        ),
      ),
    );
    slot.replaceChildren(
      h(
        "div",
        { class: "touch-pad buttons", oncontextmenu: (event) => event.preventDefault() },
        thumbs,
      ),
    );
  };
  onSettings((now, before) => now.touch !== before.touch && draw(), signal);
  signal.addEventListener("abort", () => gestures.abort());
  draw();
}

/** @param {GameKey} key */
export function thumbFace(key) {
  const picture = ICONS[key];
  return picture ? icon(picture) : "180°";
}

/**
 * @param {Controls} controls
 * @param {GameKey} key
 */
function thumbButton(controls, key) {
  const label = t(`action.${key}`);
  const button = h(
    "button",
    { type: "button", "data-touch": key, "aria-label": label },
    thumbFace(key),
  );
  button.addEventListener("pointerdown", (event) => {
    event.preventDefault();
    button.classList.add("down");
    controls.down(`pointer ${event.pointerId}`, key, event.timeStamp);
  });
  for (const type of /** @type {const} */ (["pointerup", "pointercancel", "pointerleave"])) {
    button.addEventListener(type, (event) => {
      button.classList.remove("down");
      controls.up(`pointer ${event.pointerId}`, event.timeStamp);
    });
  }
  return button;
}
