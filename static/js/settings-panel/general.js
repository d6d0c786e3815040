// Language, look, sound and touch, and the settings file.

import { t } from "../i18n.js";
import { serverInfo } from "../server-info.js";
import { CHOICES } from "../settings/schema.js";
import { changeSettings, settings } from "../settings/store.js";
import { cues } from "../sound/cues.js";
import { field, segmented, select, toggle } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { useStrings } from "../ui/resources.js";
import { fileButtons, importReport } from "./file-tools.js";
import { slider } from "./slider.js";

useStrings("settings");

/** @param {() => void} redraw */
export function generalTab(redraw) {
  const volume = slider("volume", { unit: "%", spoken: (percent) => `${percent}%` });
  volume.addEventListener("change", cues.notice);
  return [
    field(t("settings.language"), languageChoice()),
    choice("theme"),
    choice("effects"),
    flag("patterns", t("settings.patterns_hint")),
    volume,
    flag("muted"),
    choice("touch"),
    fileButtons(redraw),
    importReport(),
  ];
}

function languageChoice() {
  /** @type {[string, string][]} */
  const languages = serverInfo.locales.map((tag) => [
    tag,
    new Intl.DisplayNames(tag, { type: "language" }).of(tag) ?? tag,
  ]);
  return select({
    label: t("settings.language"),
    options: [["auto", t("settings.language_auto")], ...languages],
    value: settings().language,
    onChange: (language) => changeSettings({ language }),
  });
}

/** @param {keyof typeof CHOICES} name */
function choice(name) {
  const label = t(`settings.${name}`);
  const buttons = segmented({
    label,
    options: CHOICES[name].map((option) => [option, t(`${name}.${option}`)]),
    value: settings()[name],
    onChange: (option) => changeSettings({ [name]: option }),
  });
  return h("div", { class: "field" }, h("span", null, label), buttons);
}

/**
 * @param {"patterns" | "muted"} name
 * @param {string} [hint]
 */
function flag(name, hint) {
  const label = t(`settings.${name}`);
  return toggle({
    label,
    hint,
    value: settings()[name],
    onChange: (on) => changeSettings({ [name]: on }),
  });
}
