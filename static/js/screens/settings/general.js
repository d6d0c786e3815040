// Language, look, sound and touch, and the settings file.

import { errorText, t } from "../../i18n.js";
import { serverInfo } from "../../net/server-info.js";
import {
  MAX_FILE_BYTES,
  readSettingsFile,
  SettingsFileError,
  writeSettingsFile,
} from "../../settings/file.js";
import { CHOICES, DEFAULTS } from "../../settings/schema.js";
import { changeSettings, settings } from "../../settings/store.js";
import { cues } from "../../sound/cues.js";
import { field, segmented, select, toggle } from "../../ui/controls.js";
import { confirmAction } from "../../ui/dialog.js";
import { h } from "../../ui/dom.js";
import { icon } from "../../ui/icons.js";
import { downloadJson } from "../../ui/share.js";
import { slider } from "./handling.js";

const QUOTED_LENGTH = 40;

/**
 * What the last import came to. Kept here because a file that changes the language redraws the
 * whole page.
 * @type {{ error?: unknown, rejected?: { name: string, value: unknown }[] } | undefined}
 */
let imported;

/** @param {() => void} redraw */
export function generalTab(redraw) {
  const volume = slider("volume", (percent) => `${percent}%`);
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

/** @param {() => void} redraw */
function fileButtons(redraw) {
  const picker = h("input", { type: "file", accept: ".json,.txt,application/json", hidden: true });
  picker.addEventListener("change", async () => {
    const file = picker.files?.[0];
    if (!file) return;
    try {
      const bytes = new Uint8Array(await file.slice(0, MAX_FILE_BYTES + 1).arrayBuffer());
      const read = readSettingsFile(bytes, settings());
      imported = { rejected: read.rejected };
      changeSettings(read.settings);
    } catch (error) {
      imported = { error };
    }
    redraw();
  });
  const save = () => downloadJson("stackfeud-settings.json", writeSettingsFile(settings()));
  const reset = async () => {
    const action = t("settings.reset");
    if (!(await confirmAction({ title: action, text: t("settings.reset_text"), action }))) return;
    imported = undefined;
    changeSettings(DEFAULTS);
    redraw();
  };
  return h(
    "div",
    { class: "row" },
    h("button", { class: "button", onclick: save }, icon("download"), t("settings.export")),
    h(
      "button",
      { class: "button", "data-key": "import", onclick: () => picker.click() },
      icon("upload"),
      t("settings.import"),
    ),
    h(
      "button",
      { class: "button quiet", "data-key": "reset", onclick: reset },
      t("settings.reset"),
    ),
    picker,
  );
}

function importReport() {
  if (!imported) return null;
  const { error, rejected = [] } = imported;
  if (error) {
    const detail = error instanceof SettingsFileError && error.detail && ` (${error.detail})`;
    return h("p", { class: "bad", role: "alert" }, errorText(error), detail);
  }
  const faults = rejected.map(({ name, value }) =>
    h(
      "li",
      { class: "bad" },
      t("settings.rejected", { name, value: JSON.stringify(value).slice(0, QUOTED_LENGTH) }),
    ),
  );
  return h(
    "div",
    { role: "alert" },
    h("p", { class: "good" }, t("settings.imported")),
    faults.length > 0 && h("ul", null, faults),
  );
}
