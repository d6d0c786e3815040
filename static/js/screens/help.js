// How to play, as a page.

import { howToPlay } from "../game/how-to-play.js";
import { t } from "../i18n.js";
import { h } from "../ui/dom.js";
import { icon } from "../ui/icons.js";
import { page } from "../ui/page.js";

/** @param {import("../router.js").Visit} visit */
export function mount({ root }) {
  const title = t("nav.help");
  const play = h(
    "a",
    { class: "button primary", href: "play/marathon" },
    icon("play"),
    t("common.play"),
  );
  root.append(
    page(
      { title, class: "stack" },
      h("div", { class: "row spread" }, h("h1", null, title), play),
      howToPlay(),
    ),
  );
}
