// The graph of a game's accuracy, piece by piece. It is also the bar that seeks.

import { t } from "../i18n.js";
import { h, svg } from "../ui/dom.js";
import { placeOf } from "./words.js";

/** @import { Move } from "../types/review.js" */

/** The line is a mean over this many pieces on either side, or over this share of a long game. */
const FEWEST_NEIGHBOURS = 2;
const NEIGHBOUR_SHARE = 1 / 80;
/** A click this near to a moment, as a share of the width, means that moment. */
const SNAP = 0.012;

export class Graph {
  #head = h("i", { class: "head" });
  #slider;
  #moves;

  /**
   * @param {import("../types/review.js").Report} report
   * @param {(index: number) => void} seek
   */
  constructor({ moves, moments }, seek) {
    this.#moves = moves;
    const max = moves.length - 1;
    const slider = h("input", { type: "range", min: 0, max, "aria-label": t("review.graph") });
    this.#slider = slider;
    let clicking = false;
    slider.addEventListener("pointerdown", () => {
      clicking = true;
    });
    slider.addEventListener("keydown", () => {
      clicking = false;
    });
    slider.addEventListener("input", () => {
      const index = slider.valueAsNumber;
      const near = moments.find((moment) => Math.abs(moment - index) <= SNAP * max);
      seek(clicking && !moments.includes(index) ? (near ?? index) : index);
      clicking = false;
    });
    const picture = { viewBox: "0 0 1000 100", preserveAspectRatio: "none", "aria-hidden": true };
    this.element = h(
      "div",
      { class: "timeline review-graph" },
      svg("svg", picture, paths(moves, moments)),
      this.#head,
      slider,
    );
  }

  /** @param {number} index */
  show(index) {
    const move = this.#moves[index];
    const verdict = t(`review.verdict.${move.verdict}`);
    this.#slider.valueAsNumber = index;
    this.#slider.ariaValueText = `${placeOf(move, this.#moves)}: ${verdict}`;
    this.#head.style.left = `${across(index, this.#moves) / 10}%`;
  }
}

/**
 * @param {number} index
 * @param {Move[]} moves
 */
function across(index, moves) {
  return Number(((1000 * index) / (moves.length - 1 || 1)).toFixed(1));
}

/**
 * @param {Move[]} moves
 * @param {number[]} moments
 */
function paths(moves, moments) {
  const reach = Math.max(FEWEST_NEIGHBOURS, Math.round(moves.length * NEIGHBOUR_SHARE));
  const points = moves.map((_, index) => {
    const near = moves.slice(Math.max(0, index - reach), index + reach + 1);
    const mean = near.reduce((sum, { accuracy }) => sum + (accuracy ?? 0), 0) / near.length;
    return `${across(index, moves)} ${(91 - 0.82 * mean).toFixed(1)}`;
  });
  /** @type {(pick: (move: Move, index: number) => unknown) => number[]} */
  const where = (pick) => moves.flatMap((move, index) => (pick(move, index) ? [index] : []));
  const roundStarts = where(({ piece }, index) => piece === 1 && index > 0);
  const dots = ["mistake", "blunder"].flatMap((verdict) =>
    [false, true].map((mattered) => {
      const indices = where(
        (move, index) => move.verdict === verdict && moments.includes(index) === mattered,
      );
      const d = indices.map((index) => `M${points[index]}v0.01`).join("");
      return svg("path", { class: mattered ? "dots large" : "dots", "data-verdict": verdict, d });
    }),
  );
  return [
    svg("path", { class: "area", d: `M0 100L${points.join("L")}V100Z` }),
    svg("path", {
      class: "rounds",
      d: roundStarts.map((index) => `M${across(index - 0.5, moves)} 0V100`).join(""),
    }),
    svg("path", { class: "line", d: `M${points.join("L")}` }),
    ...dots,
  ];
}
