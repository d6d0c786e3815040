// The two halves of a keyboard: their default keys, and where two players' keys get in each other's
// way.

import { ACTIONS, KEY_PRESETS } from "../settings/schema.js";

/** @import { Bindings } from "../settings/schema.js" */

/** On a keyboard these act for everyone, and have the keys of the browser's own settings. */
export const COMMON_ACTIONS = /** @type {const} */ (["pause", "restart"]);
export const OWN_ACTIONS = ACTIONS.filter(
  (action) => !COMMON_ACTIONS.some((one) => one === action),
);

export const NO_KEYS = /** @type {Bindings} */ (
  Object.fromEntries(ACTIONS.map((action) => [action, /** @type {string[]} */ ([])]))
);

/**
 * Neither half has a modifier: see `clash` for Shift, and the others make shortcuts of the other
 * player's keys.
 * @type {Record<import("./stations.js").KeyArea, Bindings>}
 */
export const DEFAULT_KEYS = {
  keyboard: KEY_PRESETS.arrows,
  left: {
    ...NO_KEYS,
    left: ["KeyA"],
    right: ["KeyD"],
    soft_drop: ["KeyS"],
    hard_drop: ["Space"],
    rotate_cw: ["KeyW"],
    rotate_ccw: ["KeyQ"],
    rotate_180: ["KeyE"],
    hold: ["KeyC"],
    target: ["KeyT"],
  },
  right: {
    ...NO_KEYS,
    left: ["ArrowLeft"],
    right: ["ArrowRight"],
    soft_drop: ["ArrowDown"],
    hard_drop: ["Enter", "NumpadEnter"],
    rotate_cw: ["ArrowUp"],
    rotate_ccw: ["Period"],
    rotate_180: ["Comma"],
    hold: ["Slash"],
    target: ["KeyM"],
  },
};

const LEFT = /^(Key[QWERTASDFGZXCVB]|Digit[1-5]|Backquote|IntlBackslash|Space)$/;
const RIGHT =
  /^(Key|Digit|Arrow|Numpad|Bracket|Intl|Minus|Equal|Backslash|Semicolon|Quote|Comma|Period|Slash|Enter)/;

/**
 * @param {string} code
 * @returns {"left" | "right" | undefined} nothing for a key that works the page, such as Tab
 */
export function halfOf(code) {
  if (LEFT.test(code)) return "left";
  return RIGHT.test(code) ? "right" : undefined;
}

/** @param {Bindings} bindings */
export function ownKeys(bindings) {
  return OWN_ACTIONS.flatMap((action) => bindings[action]);
}

/**
 * How one player's key gets in the way of another's.
 * @param {string} code
 * @param {Bindings} other
 * @returns {"same" | "shift" | undefined} `shift`: while one Shift is held, Windows does not report
 *   the other's release
 */
export function clash(code, other) {
  const keys = ownKeys(other);
  if (keys.includes(code)) return "same";
  return code.startsWith("Shift") && keys.some((key) => key.startsWith("Shift"))
    ? "shift"
    : undefined;
}
