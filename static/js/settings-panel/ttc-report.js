// What an import took from a .ttc file, and what it left.

import { t } from "../i18n.js";
import { gamepadLabel, keyLabel } from "../input/labels.js";
import { h } from "../ui/dom.js";
import { useStrings } from "../ui/resources.js";

useStrings("settings");

/**
 * @import { Action, Settings } from "../settings/schema.js"
 * @import { Left, Reading, Taken } from "../settings/ttc.js"
 */

useStrings("ttc");

const QUOTED_LENGTH = 40;
const MAX_FAULTS = 10;
const MAX_UNMATCHED = 40;

/** @param {Reading} reading */
export function ttcReport({ settings, taken, left }) {
  const rows = [...new Set(taken.map(labelOf))].map((label) => {
    const values = taken
      .filter((name) => labelOf(name) === label)
      .map((name) => valueText(name, settings));
    return h("div", null, h("dt", null, label), h("dd", null, values.join(" · ")));
  });
  const faults = left.filter(({ reason }) => reason !== "unmatched").map(faultText);
  const unmatched = left
    .filter(({ reason }) => reason === "unmatched")
    .map(({ name }) => name.slice(0, QUOTED_LENGTH));
  const names = firstOf(unmatched, MAX_UNMATCHED).join(", ");
  return h(
    "div",
    { class: "stack ttc-report" },
    rows.length > 0 && [h("h2", { class: "eyebrow" }, t("ttc.taken")), h("dl", null, rows)],
    left.length > 0 && h("h2", { class: "eyebrow" }, t("ttc.left")),
    faults.length > 0 &&
      h(
        "ul",
        { class: "bad" },
        firstOf(faults, MAX_FAULTS).map((fault) => h("li", null, fault)),
      ),
    unmatched.length > 0 && h("p", { class: "hint" }, t("ttc.unmatched", { names })),
  );
}

/** @param {Taken} name */
function labelOf(name) {
  const [setting, action] = name.split(".");
  return t(action ? `action.${action}` : `settings.${setting}`);
}

/**
 * @param {Taken} name
 * @param {Settings} settings
 */
function valueText(name, settings) {
  const [setting, action] = /** @type {[keyof Settings, Action]} */ (name.split("."));
  if (setting === "keyboard")
    return settings.keyboard[action].map(keyLabel).join(", ") || t("ttc.no_key");
  if (setting === "gamepad") {
    const buttons = settings.gamepad[action].map(gamepadLabel).join(", ") || t("ttc.no_key");
    return t("ttc.on_gamepad", { buttons });
  }
  const count = Number(settings[setting]);
  if (count === 0) {
    return t(
      setting === "arr_ms" || setting === "soft_drop_rate" ? "settings.instant" : "settings.off",
    );
  }
  if (setting === "spawn_keys") return t("ttc.on");
  return t(setting === "soft_drop_rate" ? "ttc.rows" : "unit.ms", { count });
}

/** @param {Left} left */
function faultText({ name, value, reason }) {
  return t(`ttc.left.${reason}`, { name, value: JSON.stringify(value).slice(0, QUOTED_LENGTH) });
}

/**
 * @param {string[]} texts
 * @param {number} most
 */
function firstOf(texts, most) {
  const more = texts.length - most;
  return more > 0 ? [...texts.slice(0, most), t("lobby.more", { count: more })] : texts;
}
