// The settings' tabs beside the test well, for the page and for the dialog in a game.

import { t } from "../i18n.js";
import { readKeyboardLayout } from "../input/labels.js";
import { soleProfile } from "../settings/store.js";
import { segmented } from "../ui/controls.js";
import { fill, h } from "../ui/dom.js";
import { useStrings, useStyles } from "../ui/resources.js";
import { bindingsTab } from "./bindings.js";
import { forgetImport } from "./file-tools.js";
import { generalTab } from "./general.js";
import { handlingTab } from "./handling.js";
import { lookTab } from "./look.js";
import { testWell } from "./test-well.js";

useStyles("settings");
useStrings("settings");

const TABS = /** @type {const} */ (["handling", "keyboard", "gamepad", "look", "general"]);

/**
 * @typedef {(typeof TABS)[number]} Tab
 *
 * @typedef {object} Part The settings of one of several people at the device.
 * @property {import("../settings/store.js").Profile} profile
 * @property {readonly Tab[]} tabs
 * @property {import("./bindings.js").Keys} [keys]
 */

/** Kept outside the panel, which is made anew when the language changes. @type {Tab} */
let lastTab = "handling";

/**
 * @param {AbortSignal} signal
 * @param {Part} [part]
 */
export function settingsPanel(signal, part) {
  const { profile = soleProfile, tabs: names = TABS, keys } = part ?? {};
  let openTab = part ? names[0] : lastTab;
  const content = h("div", { class: "stack" });
  const well = testWell(signal, profile);
  const draw = () => {
    if (openTab === "handling") fill(content, handlingTab(draw, profile));
    else if (openTab === "look") fill(content, lookTab(draw));
    else if (openTab === "general") fill(content, generalTab(draw));
    else fill(content, bindingsTab(openTab, draw, profile, keys));
  };
  const tabs = segmented({
    label: t("nav.settings"),
    options: names.map((tab) => [tab, t(`settings.${tab}`)]),
    value: openTab,
    onChange: (tab) => {
      openTab = tab;
      if (!part) lastTab = tab;
      forgetImport();
      draw();
    },
  });
  draw();
  readKeyboardLayout();
  return h("div", { class: "settings" }, h("div", { class: "panel stack" }, tabs, content), well);
}
