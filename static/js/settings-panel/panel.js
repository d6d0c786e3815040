// The settings' tabs beside the test well, for the page and for the dialog in a game.

import { t } from "../i18n.js";
import { readKeyboardLayout } from "../input/labels.js";
import { segmented } from "../ui/controls.js";
import { fill, h } from "../ui/dom.js";
import { useStyles } from "../ui/resources.js";
import { bindingsTab } from "./bindings.js";
import { forgetImport } from "./file-tools.js";
import { generalTab } from "./general.js";
import { handlingTab } from "./handling.js";
import { testWell } from "./test-well.js";

useStyles("settings");

const TABS = /** @type {const} */ (["handling", "keyboard", "gamepad", "general"]);

/** Kept outside the panel, which is made anew when the language changes. */
let openTab = /** @type {(typeof TABS)[number]} */ ("handling");

/** @param {AbortSignal} signal */
export function settingsPanel(signal) {
  const content = h("div", { class: "stack" });
  const well = testWell(signal);
  const draw = () => {
    if (openTab === "handling") fill(content, handlingTab(draw));
    else if (openTab === "general") fill(content, generalTab(draw));
    else fill(content, bindingsTab(openTab, draw));
  };
  const tabs = segmented({
    label: t("nav.settings"),
    options: TABS.map((tab) => [tab, t(`settings.${tab}`)]),
    value: openTab,
    onChange: (tab) => {
      openTab = tab;
      forgetImport();
      draw();
    },
  });
  draw();
  readKeyboardLayout();
  return h("div", { class: "settings" }, h("div", { class: "panel stack" }, tabs, content), well);
}
