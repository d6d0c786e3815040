// The solo modes as cards, each with the player's best.

import { t } from "../../i18n.js";
import { CLASSIC_MODES, formatRecord, GOALS, MODERN_MODES, playAddress } from "../../modes.js";
import { blocks } from "../../ui/blocks.js";
import { openDialog } from "../../ui/dialog.js";
import { fill, h } from "../../ui/dom.js";
import { icon } from "../../ui/icons.js";

/** @import { Best } from "../../types/api.js" */

const PICTURES = /** @type {Record<string, string>} */ ({
  marathon: ".....I ...OOI .SSOOI SS...I",
  sprint: "...... ..IIII .iiii. IIII..",
  ultra: ".TTT.. Z.T..S ZZ..SS .Z..S.",
  dig: "...I.. ...I.. GGGIGG GGGIGG",
  daily: "..OO.. ..OO.. J....L JJJLLL",
  endless: ".ZZ... ..ZZ.. ...zz. ....zz",
  practice: ".TTT.. ..T... G***GG GG*GGG",
  learn: ".....I .....I ..LOOI LLLOOI",
  puzzles: "OO.... OO.... J***LL JJ*LLL",
  classic: ".TTT.. J.T... J..SS. JJSS..",
  arcade: ".ZZ... ..ZZ.. ...... IIII..",
  stages: "....OO ..ooOO OOoo.. OO....",
  nudge: "I..... I..T.. I.TT.. I..T..",
  pivot: "...... ..T... .TTT.. ......",
});

/** @param {Promise<Best[]>} bests */
export function soloModes(bests) {
  /** @param {string} mode */
  const card = (mode) => {
    const best = h("span", { class: "best" });
    bests.then((all) => {
      const game = all.find((game) => game.mode === mode);
      if (game) fill(best, icon("crown"), t("home.best", { record: formatRecord(mode, game) }));
    });
    return h("a", { class: "mode", href: `play/${mode}` }, face(mode, `about.${mode}`), best);
  };
  const onclick = () =>
    openDialog({ title: t("mode.classic"), class: "classics" }, CLASSIC_MODES.map(card));

  return h(
    "section",
    { class: "solo", "aria-label": t("home.solo") },
    MODERN_MODES.map((mode) => withGoals(mode, card(mode))),
    h(
      "button",
      { class: "mode", "aria-haspopup": "dialog", onclick },
      face("classic", "home.classics"),
    ),
    card("practice"),
    h(
      "div",
      { class: "coach" },
      h("a", { class: "mode", href: "learn" }, face("learn", "about.learn")),
      h("a", { class: "mode", href: "puzzles" }, face("puzzles", "about.puzzles")),
    ),
  );
}

/**
 * Puts links to the shorter and the longer game on a mode's card, if it has those.
 * @param {string} mode
 * @param {HTMLElement} card
 */
function withGoals(mode, card) {
  const links = GOALS[mode]
    ?.toSpliced(1, 1)
    .map((count) =>
      h("a", { href: playAddress(mode, count), title: t("profile.lines", { count }) }, count),
    );
  const group = { role: "group", "aria-label": t(`mode.${mode}`) };
  return links ? h("div", { class: "lengths" }, card, h("div", group, links)) : card;
}

/**
 * @param {string} mode
 * @param {string} about a string's key
 */
function face(mode, about) {
  return [
    blocks(PICTURES[mode]),
    h("b", null, t(`mode.${mode}`)),
    h("span", { class: "hint" }, t(about)),
  ];
}
