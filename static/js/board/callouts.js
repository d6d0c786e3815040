// The words that name a clear.

import { t } from "../i18n.js";
import { h } from "../ui/dom.js";

/**
 * @param {import("../types/engine.js").Clear} clear
 * @returns {HTMLElement[]} none for a plain single
 */
export function calloutsFor({ lines, spin = "none", perfect, combo, back_to_back }) {
  const spun = spin !== "none";
  const words = [
    spun && callout("spin", t(`callout.spin_${spin}`)),
    lines > (spun ? 0 : 1) && callout("lines", t(`callout.lines_${Math.min(lines, 4)}`)),
    back_to_back && callout("chain", t("callout.back_to_back", { count: back_to_back })),
    combo && callout("combo", t("callout.combo", { count: combo })),
    perfect && callout("perfect", t("callout.perfect")),
  ];
  return words.filter((word) => word instanceof HTMLElement);
}

/**
 * @param {string} kind its class
 * @param {string} text
 */
export function callout(kind, text) {
  return h("span", { class: kind }, text);
}
