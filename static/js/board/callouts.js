// The words that name a clear.

import { t } from "../i18n.js";
import { h } from "../ui/dom.js";

/**
 * @param {import("../types/engine.js").Clear} clear
 * @param {string | undefined} piece the letter of the one that made it, if that is known
 * @param {number} charged the lines of surge that the chain held before it
 * @returns {HTMLElement[]} none for a plain single
 */
export function calloutsFor(
  { lines, spin = "none", perfect, combo, back_to_back },
  piece,
  charged,
) {
  const spun = spin !== "none";
  const surges = charged > 0 && lines > 0 && !back_to_back;
  const words = [
    spun && callout("spin", spinName(spin, piece)),
    lines > (spun ? 0 : 1) && callout("lines", t(`callout.lines_${Math.min(lines, 4)}`)),
    back_to_back && callout("chain", t("callout.back_to_back", { count: back_to_back })),
    surges && callout("surge", t("callout.surge", { count: charged })),
    combo && callout("combo", t("callout.combo", { count: combo })),
    perfect && callout("perfect", t("callout.perfect")),
  ];
  return words.filter((word) => word instanceof HTMLElement);
}

/**
 * @param {"mini" | "full"} spin only a T's can be full
 * @param {string | undefined} piece
 */
function spinName(spin, piece) {
  if (spin === "full" || piece === "T") return t(`callout.spin_${spin}`);
  return piece ? t("callout.spin_of", { piece }) : t("callout.spin");
}

/**
 * @param {string} kind its class
 * @param {string} text
 */
export function callout(kind, text) {
  return h("span", { class: kind }, text);
}
