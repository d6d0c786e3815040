// The settings, as a page.

import { t } from "../i18n.js";
import { settingsPanel } from "../settings-panel/panel.js";
import { h } from "../ui/dom.js";
import { page } from "../ui/page.js";

/** @param {import("../router.js").Visit} visit */
export function mount({ root, signal }) {
  const title = t("nav.settings");
  const heading = h("h1", null, title);
  root.append(page({ title, class: "stack settings-page" }, heading, settingsPanel(signal)));
}
