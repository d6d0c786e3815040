// How the game looks: blocks, backdrop, ghost, grid and figures.

import { SKINS } from "../board/skins.js";
import { paintShape } from "../board/sprites.js";
import { t } from "../i18n.js";
import { h } from "../ui/dom.js";
import { useStyles } from "../ui/resources.js";
import { shapesIn } from "../ui/shapes.js";
import { choice, flag, PERCENT } from "./choices.js";
import { slider } from "./slider.js";

useStyles("backdrops");

const SAMPLE = [".T.S.", "TTTSS", "IIIIS"];
const SAMPLE_CELL = 24;

/** @param {() => void} redraw */
export function lookTab(redraw) {
  const [theme, patterns] = [choice("theme"), flag("patterns", t("settings.patterns_hint"))];
  // The samples are painted with both.
  theme.addEventListener("click", redraw);
  patterns.addEventListener("change", redraw);
  return [
    choice("skin", skinSample),
    choice("backdrop", (name) => h("i", { "data-backdrop": name })),
    patterns,
    slider("ghost", PERCENT),
    slider("grid", PERCENT),
    flag("all_figures", t("settings.all_figures_hint")),
    theme,
    choice("effects"),
  ];
}

/** @param {string} name */
function skinSample(name) {
  const [width, height] = [SAMPLE[0].length * SAMPLE_CELL, SAMPLE.length * SAMPLE_CELL];
  const canvas = h("canvas", { width, height, "aria-hidden": true });
  for (const { mark, cells } of shapesIn(SAMPLE)) {
    const picture = paintShape(mark, cells, SAMPLE_CELL, "live", SKINS[name]);
    canvas.getContext("2d")?.drawImage(picture, 0, 0);
  }
  return canvas;
}
