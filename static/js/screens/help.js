// How to play: a page, and the same lessons for a dialog in a game.

import { keyCap } from "../game/key-hints.js";
import { t } from "../i18n.js";
import { blocks } from "../ui/blocks.js";
import { h } from "../ui/dom.js";
import { icon } from "../ui/icons.js";
import { page } from "../ui/page.js";
import { useStyles } from "../ui/styles.js";

useStyles("help");

/** Each lesson's pictures, before and after. */
const LESSONS = {
  lines: [
    "..TTT.. ...T... ....... ......L J.***.L JJJ*GLL",
    "....... ....... ....... ....... ......L J.TTT.L",
  ],
  hold: [
    "....... ....ZZ. .....ZZ ....... J...OO. JJJ.OO.",
    "....... ...IIII ....... ....... J...OO. JJJ.OO.",
  ],
  garbage: [
    "....... ....... ....... ....... J...ZZ. JJJ..ZZ",
    "....... J...ZZ. JJJ..ZZ GG.GGGG GG.GGGG GG.GGGG",
  ],
  spins: [
    "....... ....... ....... GGT.... G.TTGGG GGTGGGG",
    "....... ....... ....... GG..... GTTTGGG GGTGGGG",
  ],
};

const SHOWN_ACTIONS = /** @type {const} */ ([
  "left",
  "right",
  "soft_drop",
  "hard_drop",
  "rotate_cw",
  "rotate_ccw",
  "rotate_180",
  "hold",
  "restart",
  "pause",
]);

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
      lessons(),
    ),
  );
}

export function lessons() {
  const cards = Object.entries(LESSONS).map(([name, [before, after]]) =>
    h(
      "section",
      { class: "panel lesson" },
      h(
        "div",
        { class: "pictures" },
        scene(before, name === "hold" && ".... IIII"),
        icon("right"),
        scene(after, name === "hold" && "ZZ.. .ZZ."),
      ),
      h("h2", null, t(`help.${name}`)),
      h("p", { class: "muted" }, t(`help.${name}_text`)),
    ),
  );
  const keys = SHOWN_ACTIONS.map((action) =>
    h("div", null, h("dt", null, t(`action.${action}`)), h("dd", null, keyCap(action))),
  );
  return h(
    "div",
    { class: "lessons" },
    cards,
    h(
      "section",
      { class: "panel stack controls" },
      h("h2", null, t("help.controls")),
      h("dl", null, keys),
      h("p", { class: "hint" }, t("help.controls_text")),
    ),
  );
}

/**
 * @param {string} well
 * @param {string | false} held the piece in the hold's box, where the lesson needs one
 */
function scene(well, held) {
  return h(
    "div",
    { class: "scene" },
    blocks(well),
    held && h("div", { class: "held" }, blocks(held)),
  );
}
