// A lesson's controls, as this player has them on the device that they used last.

import { keyCap } from "../game/key-hints.js";
import { t } from "../i18n.js";
import { gamepadLabel } from "../input/labels.js";
import { thumbFace } from "../input/touch-pad.js";
import { changeSettings, onSettings, settings } from "../settings/store.js";
import { fill, h } from "../ui/dom.js";

/**
 * @import { GameKey } from "../settings/schema.js"
 * @typedef {"keyboard" | "gamepad" | "touch"} Device
 */

/** Kept from lesson to lesson. @type {Device | undefined} */
let lastUsed;

export class ControlList {
  element = h("div", { class: "lesson-controls" });
  #keys;
  #needsHeldKeys;

  /**
   * @param {GameKey[]} keys
   * @param {{ needsHeldKeys?: boolean, signal: AbortSignal }} options a gesture cannot hold a key down
   */
  constructor(keys, { needsHeldKeys, signal }) {
    this.#keys = keys;
    this.#needsHeldKeys = needsHeldKeys;
    const listening = { capture: true, signal };
    addEventListener("keydown", () => this.#use("keyboard"), listening);
    addEventListener("gamepadinput", () => this.#use("gamepad"), listening);
    addEventListener(
      "pointerdown",
      ({ pointerType }) => pointerType === "touch" && hasTouchPad() && this.#use("touch"),
      listening,
    );
    onSettings(() => this.#draw(), signal);
    this.#draw();
  }

  /** @param {GameKey | null} key the one that "Show me" is pressing */
  light(key) {
    // It lowers a piece in one step, where a player keeps soft drop down.
    const action = key === "sonic_drop" ? "soft_drop" : key;
    for (const item of this.element.querySelectorAll("li")) {
      item.classList.toggle("lit", item.dataset.action === action);
    }
  }

  /** @param {Device} used */
  #use(used) {
    const changed = used !== this.element.dataset.device;
    lastUsed = used;
    if (changed) this.#draw();
  }

  #draw() {
    const used = device();
    const gestures = used === "touch" && settings().touch === "gestures";
    this.element.dataset.device = used;
    if (gestures && this.#needsHeldKeys) return fill(this.element, offerButtons());
    // One drag moves a piece either way.
    const keys = this.#keys.filter((key) => !gestures || key !== "right");
    const items = keys.map((key) =>
      h(
        "li",
        { "data-action": key },
        gestures ? t(`gesture.${key}`) : [cap(key, used), h("span", null, t(`action.${key}`))],
      ),
    );
    fill(this.element, h("ul", { "aria-label": t("help.controls") }, items));
  }
}

function hasTouchPad() {
  return matchMedia("(pointer: coarse)").matches;
}

/** @returns {Device} */
function device() {
  if (lastUsed) return lastUsed;
  if ("gamepad" in document.documentElement.dataset) return "gamepad";
  return hasTouchPad() ? "touch" : "keyboard";
}

/** @param {GameKey} key @param {Device} used */
function cap(key, used) {
  if (used === "touch") return h("kbd", null, thumbFace(key));
  const [button] = settings().gamepad[key];
  const bound = used === "keyboard" ? keyCap(key) : button && h("kbd", null, gamepadLabel(button));
  return bound || h("a", { href: "settings" }, t("learn.unbound"));
}

function offerButtons() {
  const onclick = () => changeSettings({ touch: "buttons" });
  return h(
    "p",
    { class: "row spread" },
    t("learn.needs_buttons"),
    h("button", { class: "button small", onclick }, t("learn.use_buttons")),
  );
}
