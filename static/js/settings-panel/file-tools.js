// Export, import and reset, and the report of what an import did.

import { t } from "../i18n.js";
import { MAX_FILE_BYTES, readSettingsFile, writeSettingsFile } from "../settings/file.js";
import { DEFAULTS } from "../settings/schema.js";
import { changeSettings, settings } from "../settings/store.js";
import { confirmAction } from "../ui/dialog.js";
import { h } from "../ui/dom.js";
import { icon } from "../ui/icons.js";
import { useStrings } from "../ui/resources.js";
import { downloadJson } from "../ui/share.js";
import { ttcReport } from "./ttc-report.js";

useStrings("settings");

const QUOTED_LENGTH = 40;
const MAX_LISTED = 10;

/**
 * Kept outside the panel, because a file that changes the language redraws the whole page.
 * @type {import("../settings/file.js").Import | undefined}
 */
let imported;

export function forgetImport() {
  imported = undefined;
}

/** @param {() => void} redraw */
export function fileButtons(redraw) {
  const picker = h("input", {
    type: "file",
    accept: ".json,.ttc,.txt,application/json",
    hidden: true,
  });
  picker.addEventListener("change", async () => {
    const file = picker.files?.[0];
    if (!file) return;
    const bytes = await file
      .slice(0, MAX_FILE_BYTES + 1)
      .arrayBuffer()
      .catch(() => undefined);
    const read = readSettingsFile(bytes && new Uint8Array(bytes), settings());
    imported = read;
    if (read.settings) changeSettings(read.settings);
    redraw();
  });
  const save = () => downloadJson("stackfeud-settings.json", writeSettingsFile(settings()));
  const reset = async () => {
    const action = t("settings.reset");
    if (!(await confirmAction({ title: action, text: t("settings.reset_text"), action }))) return;
    forgetImport();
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
    h("p", { class: "hint" }, t("ttc.hint")),
  );
}

export function importReport() {
  if (!imported) return null;
  const { refusal, line, rejected = [], ttc } = imported;
  const faults = rejected.slice(0, MAX_LISTED).map(({ name, value, reason }) =>
    t(`settings.rejected.${reason}`, {
      name: name.slice(0, QUOTED_LENGTH),
      value: JSON.stringify(value).slice(0, QUOTED_LENGTH),
    }),
  );
  if (rejected.length > MAX_LISTED)
    faults.push(t("lobby.more", { count: rejected.length - MAX_LISTED }));
  return h(
    "div",
    { role: "alert" },
    h(
      "p",
      { class: refusal ? "bad" : "good" },
      t(refusal ? `error.${refusal}` : "settings.imported"),
      line !== undefined && ` ${t("settings.near_line", { line })}`,
    ),
    faults.length > 0 &&
      h(
        "ul",
        { class: "bad" },
        faults.map((fault) => h("li", null, fault)),
      ),
    ttc && ttcReport(ttc),
  );
}
