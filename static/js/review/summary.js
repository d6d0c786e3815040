// The game as a whole: its accuracy, its verdicts, the moments that mattered and its finesse faults.

import { formatNumber } from "../format.js";
import { t } from "../i18n.js";
import { h } from "../ui/dom.js";
import { strokes } from "./card.js";
import { MARKS, placeOf, verdictMark } from "./words.js";

/**
 * @import { Verdict } from "../types/review.js"
 * @import { Findings } from "./reviewer.js"
 */

/** Of the finesse faults, so many habits are listed. */
const MOST_HABITS = 5;

/**
 * @param {Findings} findings
 * @param {(verdict: Verdict) => void} showNext
 */
export function overview({ accuracy, moves }, showNext) {
  const counts = /** @type {Verdict[]} */ (Object.keys(MARKS)).map((verdict) => {
    const count = moves.filter((move) => move.verdict === verdict).length;
    return h(
      "button",
      { disabled: count === 0, onclick: () => showNext(verdict) },
      h("span", null, verdictMark(verdict), h("b", null, formatNumber(count))),
      h("small", null, t(`review.verdict.${verdict}`)),
    );
  });
  return h(
    "section",
    { class: "review-overview", "aria-label": t("review.accuracy") },
    h(
      "p",
      null,
      h("span", { class: "eyebrow" }, t("review.accuracy")),
      h("b", { class: "accuracy" }, accuracy === null ? "–" : `${formatNumber(accuracy, 1)}%`),
    ),
    h("div", { class: "counts" }, counts),
  );
}

/**
 * Each button has the index of its move as `data-move`.
 * @param {Findings} findings
 * @param {(index: number) => void} show
 */
export function lists({ moves, moments, aim, cut_short }, show) {
  /** @type {(index: number, ...parts: import("../ui/dom.js").Children[]) => HTMLElement} */
  const entry = (index, ...parts) =>
    h("li", null, h("button", { "data-move": index, onclick: () => show(index) }, ...parts));
  const momentEntries = moments.map((index) =>
    entry(
      index,
      verdictMark(moves[index].verdict),
      h("span", null, t(`review.reason.${moves[index].reason}`)),
      h("small", null, placeOf(moves[index], moves)),
    ),
  );
  const habits = habitsIn(moves);
  const faults = habits.reduce((sum, indices) => sum + indices.length, 0);
  const habitEntries = habits.slice(0, MOST_HABITS).map((indices) => {
    const { played, finesse } = moves[indices[0]];
    return entry(
      indices[0],
      h("b", null, played.kind),
      h("span", { class: "keys" }, strokes(finesse?.shortest ?? [])),
      h("small", null, t("review.times", { count: indices.length })),
    );
  });
  return h(
    "section",
    { class: "review-lists" },
    h("h2", { class: "eyebrow" }, t("review.moments")),
    moments.length > 0
      ? h("ol", { class: "moments" }, momentEntries)
      : h("p", { class: "muted" }, t("review.no_moments")),
    h("h2", { class: "eyebrow" }, `${t("stat.faults")} · ${formatNumber(faults)}`),
    h("p", { class: "muted" }, t(faults > 0 ? "review.habits" : "review.no_faults")),
    faults > 0 && h("ol", { class: "habits" }, habitEntries),
    cut_short && h("p", { class: "hint" }, t("review.cut_short", { count: moves.length })),
    h("p", { class: "hint" }, `${t(`review.aim.${aim}`)} ${t("review.opinion")}`),
  );
}

/**
 * The indices of the faults, grouped by piece and shorter keys, the commonest first.
 * @param {Findings["moves"]} moves
 */
function habitsIn(moves) {
  /** @type {Map<string, number[]>} */
  const habits = new Map();
  moves.forEach(({ played, finesse }, index) => {
    const habit = `${played.kind} ${finesse?.shortest}`;
    if (finesse) habits.set(habit, [...(habits.get(habit) ?? []), index]);
  });
  return [...habits.values()].sort((a, b) => b.length - a.length);
}
