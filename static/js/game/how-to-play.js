// How to play, for its page and for a dialog in a game.

import { t } from "../i18n.js";
import { THUMBS, thumbFace } from "../input/touch-pad.js";
import { CHOICES } from "../settings/schema.js";
import { changeSettings, settings } from "../settings/store.js";
import { blocks } from "../ui/blocks.js";
import { segmented } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { icon } from "../ui/icons.js";
import { useStrings, useStyles } from "../ui/resources.js";
import { keyCap } from "./key-hints.js";

useStyles("help");
useStrings("help");

/** Each topic's pictures, before and after. */
const TOPICS = {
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

/** Words that a match shows, under their headings. */
const TERMS = { title: ["teams", "margin", "vs"], league: ["spins", "surge", "opener"] };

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

const GESTURES = /** @type {const} */ ([
  "left",
  "soft_drop",
  "rotate_cw",
  "rotate_ccw",
  "hard_drop",
  "hold",
]);

export function howToPlay() {
  const cards = Object.entries(TOPICS).map(([name, [before, after]]) =>
    h(
      "section",
      { class: "panel topic" },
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
    { class: "how-to-play" },
    matchMedia("(any-pointer: coarse)").matches && touchHelp(),
    cards,
    h(
      "section",
      { class: "panel stack controls" },
      h("h2", null, t("help.controls")),
      h("dl", null, keys),
      h("p", { class: "hint" }, t("help.controls_text")),
    ),
    Object.entries(TERMS).map(([heading, names]) => glossary(heading, names)),
  );
}

/**
 * @param {string} heading
 * @param {string[]} names
 */
function glossary(heading, names) {
  const entries = names.map((name) => [
    h("h3", null, t(`terms.${name}`)),
    h("p", { class: "muted" }, t(`terms.${name}_text`)),
  ]);
  return h("section", { class: "panel glossary" }, h("h2", null, t(`terms.${heading}`)), entries);
}

/** Both ways to play by touch, and the choice between them. */
function touchHelp() {
  const buttons = THUMBS.flat(2).map((key) =>
    h("div", null, h("dt", null, t(`action.${key}`)), h("dd", { class: "thumb" }, thumbFace(key))),
  );
  const label = t("settings.touch");
  return h(
    "section",
    { class: "panel stack controls touch-help" },
    h(
      "div",
      { class: "row spread" },
      h("h2", null, label),
      segmented({
        label,
        options: CHOICES.touch.map((option) => [option, t(`touch.${option}`)]),
        value: settings().touch,
        onChange: (touch) => changeSettings({ touch }),
      }),
    ),
    h("h3", null, t("touch.buttons")),
    h("dl", null, buttons),
    h("p", { class: "hint" }, t("help.buttons_text")),
    h("h3", null, t("touch.gestures")),
    h(
      "ul",
      null,
      GESTURES.map((key) => h("li", null, t(`gesture.${key}`))),
    ),
  );
}

/**
 * @param {string} well
 * @param {string | false} held the piece in the hold's box, where the topic needs one
 */
function scene(well, held) {
  return h(
    "div",
    { class: "scene" },
    blocks(well),
    held && h("div", { class: "held" }, blocks(held)),
  );
}
