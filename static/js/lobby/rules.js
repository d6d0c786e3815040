// A room's settings: a form for its host, and a summary for the others.

import { t } from "../i18n.js";
import { CLASSIC_MODES } from "../modes.js";
import { field, select, toggle } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { icon } from "../ui/icons.js";
import { copyText } from "../ui/share.js";
import { linkWithSettings } from "./settings-link.js";

/**
 * @import { Arena } from "../game/arena.js"
 * @import { AllSettings } from "../types/engine.js"
 * @typedef {{ values: (string | number)[], text?: (value: any) => string }} Menu
 */

const TICK_MS = 1000 / 60;

/** What the form offers. The server takes more, and a link can carry it. */
const MENUS = /** @satisfies {Partial<Record<keyof AllSettings, Menu>>} */ ({
  preset: {
    values: ["modern", ...CLASSIC_MODES],
    text: (preset) => t(preset === "modern" ? "rules.modern" : `mode.${preset}`),
  },
  seats: { values: [2, 3, 4, 5, 6, 8, 10, 12, 16, 20, 30, 40, 50, 75, 100] },
  first_to: { values: [1, 2, 3, 4, 5, 7, 10, 15, 20] },
  win_by: { values: [1, 2, 3, 4, 5] },
  rotation: {
    values: ["srs_plus", "srs", "centre", "corner", "nudged"],
    text: (rotation) => t(`rotation.${rotation}`),
  },
  previews: { values: [0, 1, 2, 3, 4, 5, 6, 7] },
  garbage_delay: {
    values: [0, 10, 20, 30, 60, 120, 300, 600],
    text: (ticks) => t("unit.ms", { count: Math.round(ticks * TICK_MS) }),
  },
  garbage_cap: { values: [1, 2, 4, 6, 8, 12, 20, 40] },
});

const SWITCHES = /** @type {const} */ (["public", "winner_stays", "auto_handicap", "strict_lag"]);

/**
 * @param {string} name of a setting
 * @param {unknown} value
 */
export function settingText(name, value) {
  if (typeof value === "boolean") return t(value ? "rules.on" : "settings.off");
  const { text = String } = /** @type {Record<string, Menu>} */ (MENUS)[name] ?? {};
  return text(value);
}

/**
 * @param {Arena} arena
 * @param {AllSettings} settings
 * @param {boolean} editable
 */
export function rulesPanel({ send }, settings, editable) {
  /** @type {(name: string, value: unknown) => void} */
  const configure = (name, value) => {
    const moreSeats = name === "seats" && value !== 2 ? { winner_stays: false } : {};
    send({ type: "configure", [name]: value, ...moreSeats });
  };

  const menus = Object.entries(MENUS).map(([name, menu]) => {
    const { values, text = String } = /** @type {Menu} */ (menu);
    const value = settings[/** @type {keyof typeof MENUS} */ (name)];
    const label = t(`rules.${name}`);
    if (!editable)
      return h("div", null, h("dt", { class: "hint" }, label), h("dd", null, text(value)));
    const offered = values.includes(value) ? values : [value, ...values];
    /** @type {[string | number, string][]} */
    const options = offered.map((option) => [option, text(option)]);
    return field(
      label,
      select({ label, options, value, onChange: (chosen) => configure(name, chosen) }),
    );
  });
  const switches = SWITCHES.map((name) => {
    const label = t(`rules.${name}`);
    if (!editable) return settings[name] && h("span", { class: "badge accent" }, label);
    const hint = t(`rules.${name}_hint`);
    return toggle({ label, hint, value: settings[name], onChange: (on) => configure(name, on) });
  });

  const share = { class: "button quiet small", title: t("rules.link_hint") };
  const onclick = () => copyText(linkWithSettings(settings));
  return [
    h(
      "div",
      { class: "row spread" },
      h("h2", { class: "eyebrow" }, t("rules.title")),
      h("button", { ...share, onclick }, icon("link"), t("rules.link")),
    ),
    h(editable ? "div" : "dl", { class: "rule-grid" }, menus),
    switches.some(Boolean) && h("div", { class: editable ? "switches" : "row" }, switches),
  ];
}
