// The controls, spelled out for someone who has not finished a game yet.

import { t } from "../i18n.js";
import { keyWorks } from "../input/controls.js";
import { keyLabel } from "../input/labels.js";
import { settings } from "../settings/store.js";
import { browserStorage } from "../storage.js";
import { h } from "../ui/dom.js";

/** @import { Action } from "../settings/schema.js" */

/** @param {Partial<import("../types/engine.js").Rules>} rules the modern ones where left out */
export function firstGameKeys(rules) {
  return browserStorage.get("has-played") ? null : keyHints(rules, keyCap);
}

/**
 * @param {Partial<import("../types/engine.js").Rules>} rules
 * @param {(action: Action) => HTMLElement | null} cap
 */
export function keyHints(rules, cap) {
  /** @type {(label: string, ...actions: Action[]) => HTMLElement | false} */
  const hint = (label, ...actions) => {
    const keys = actions.filter((action) => keyWorks(action, rules));
    return keys.length > 0 && h("li", null, keys.map(cap), h("span", null, label));
  };
  return h(
    "ul",
    { class: "key-hints", "aria-label": t("help.controls") },
    hint(t("help.move"), "left", "right"),
    hint(t("help.turn"), "rotate_cw", "rotate_ccw"),
    hint(t("action.soft_drop"), "soft_drop"),
    hint(t("action.hard_drop"), "hard_drop"),
    hint(t("action.hold"), "hold"),
  );
}

export function noteGamePlayed() {
  browserStorage.set("has-played", true);
}

/**
 * The first key of an action, if it has one.
 * @param {Action} action
 */
export function keyCap(action) {
  const [code] = settings().keyboard[action];
  return code ? h("kbd", null, keyLabel(code)) : null;
}
