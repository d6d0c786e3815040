// Touch play: thumb buttons, or gestures on the boards. Shown only where the pointer is a finger.

import { t } from "../i18n.js";
import { settings } from "../settings/store.js";
import { h } from "../ui/dom.js";
import { icon } from "../ui/icons.js";
import { useStyles } from "../ui/styles.js";

/**
 * @import { Controls } from "./controls.js"
 * @import { GameKey } from "../settings/schema.js"
 */

useStyles("touch");

/** In CSS pixels: a drag of this much is one cell. */
const STEP = 26;
/** In CSS pixels a millisecond, over the end of a stroke. */
const FLICK_SPEED = 0.7;
const FLICK_MS = 90;
const TAP_MS = 300;

/**
 * @param {Controls} controls
 * @param {HTMLElement} surface takes the gestures
 * @param {AbortSignal} [signal] needed only where the surface outlives the controls
 * @returns {HTMLElement} to go below the boards
 */
export function touchPad(controls, surface, signal) {
  if (settings().touch === "gestures") {
    followGestures(controls, surface, signal);
    return h("p", { class: "touch-pad gestures hint" }, t("touch.gestures_hint"));
  }
  /** @type {(key: GameKey, face: Node | string) => HTMLElement} */
  const button = (key, face) => thumbButton(controls, key, face);
  return h(
    "div",
    { class: "touch-pad buttons", oncontextmenu: (event) => event.preventDefault() },
    h(
      "div",
      null,
      button("hold", icon("swap")),
      button("soft_drop", icon("down")),
      button("left", icon("left")),
      button("right", icon("right")),
    ),
    h(
      "div",
      null,
      button("rotate_180", "180°"),
      button("hard_drop", icon("hardDrop")),
      button("rotate_ccw", icon("turnLeft")),
      button("rotate_cw", icon("turnRight")),
    ),
  );
}

/**
 * @param {Controls} controls
 * @param {GameKey} key
 * @param {Node | string} face
 */
function thumbButton(controls, key, face) {
  const label = t(`action.${key}`);
  const button = h("button", { type: "button", "data-touch": key, "aria-label": label }, face);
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

/**
 * Dragging moves and lowers the piece, a tap turns it, and a flick drops (down) or holds (up).
 * @param {Controls} controls
 * @param {HTMLElement} surface
 * @param {AbortSignal} [signal]
 */
function followGestures(controls, surface, signal) {
  /**
   * By finger. `x` and `y` are how far the drag has been spent on moves.
   * @type {Map<number, { x: number, y: number, moved: boolean, start: PointerEvent, recent: PointerEvent[] }>}
   */
  const strokes = new Map();
  surface.classList.add("gesture-surface");

  surface.addEventListener("pointerdown", (event) => {
    if (event.pointerType === "mouse" || signal?.aborted) return;
    const { clientX: x, clientY: y } = event;
    strokes.set(event.pointerId, { x, y, moved: false, start: event, recent: [event] });
  });

  surface.addEventListener("pointermove", (event) => {
    const stroke = strokes.get(event.pointerId);
    if (!stroke) return;
    const fresh = stroke.recent.filter(({ timeStamp }) => event.timeStamp - timeStamp < FLICK_MS);
    stroke.recent = [...(fresh.length > 0 ? fresh : stroke.recent.slice(-1)), event];
    while (Math.abs(event.clientX - stroke.x) >= STEP || event.clientY - stroke.y >= STEP) {
      const across = event.clientX - stroke.x;
      const sideways = Math.abs(across) > event.clientY - stroke.y;
      controls.tap(sideways ? (across < 0 ? "left" : "right") : "soft_drop", event.timeStamp);
      // A thumb drifts. Each step forgets the drift across it, so that a drop stays in its column.
      stroke.x = sideways ? stroke.x + Math.sign(across) * STEP : event.clientX;
      stroke.y = sideways ? event.clientY : stroke.y + STEP;
      stroke.moved = true;
    }
  });

  surface.addEventListener("pointerup", (event) => {
    const stroke = strokes.get(event.pointerId);
    if (!stroke) return;
    strokes.delete(event.pointerId);
    const { start, recent, moved } = stroke;
    const at = event.timeStamp;
    const down = event.clientY - recent[0].clientY;
    const upright = Math.abs(down) > Math.max(STEP, Math.abs(event.clientX - recent[0].clientX));
    if (upright && Math.abs(down) > FLICK_SPEED * (at - recent[0].timeStamp)) {
      controls.tap(down > 0 ? "hard_drop" : "hold", at);
    } else if (start.clientY - event.clientY > 2 * STEP && !moved) controls.tap("hold", at);
    else if (!moved && at - start.timeStamp < TAP_MS) {
      controls.tap(event.clientX < innerWidth / 3 ? "rotate_ccw" : "rotate_cw", at);
    }
  });

  surface.addEventListener("pointercancel", (event) => strokes.delete(event.pointerId));
}
