// A room's settings: a form for its host, and a table for the others.

import { t } from "../i18n.js";
import { rulesForm, rulesTable } from "../rules/form.js";
import { h } from "../ui/dom.js";
import { icon } from "../ui/icons.js";
import { copyText } from "../ui/share.js";
import { linkWithSettings } from "./settings-link.js";

/**
 * @import { Arena } from "../game/arena.js"
 * @import { AllSettings } from "../types/engine.js"
 */

/**
 * @param {Arena} arena
 * @param {AllSettings} settings
 * @param {boolean} editable
 */
export function rulesPanel({ send }, settings, editable) {
  const share = { class: "button quiet small", title: t("rules.link_hint") };
  const onclick = () => copyText(linkWithSettings(settings));
  return [
    h(
      "div",
      { class: "row spread" },
      h("h2", { class: "eyebrow" }, t("rules.title")),
      h("button", { ...share, onclick }, icon("link"), t("rules.link")),
    ),
    editable
      ? rulesForm({ value: settings, onChange: (change) => send({ type: "configure", ...change }) })
      : rulesTable(settings),
  ];
}
