// Language, sound and touch, and the settings file.

import { t } from "../i18n.js";
import { serverInfo } from "../server-info.js";
import { changeSettings, settings } from "../settings/store.js";
import { cues } from "../sound/cues.js";
import { field, select } from "../ui/controls.js";
import { useStrings } from "../ui/resources.js";
import { choice, flag, PERCENT } from "./choices.js";
import { fileButtons, importReport } from "./file-tools.js";
import { slider } from "./slider.js";

useStrings("settings");

/** @param {() => void} redraw */
export function generalTab(redraw) {
  const volume = slider("volume", PERCENT);
  volume.addEventListener("change", cues.notice);
  return [
    field(t("settings.language"), languageChoice()),
    volume,
    flag("music", t("settings.music_hint")),
    slider("music_volume", PERCENT),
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
