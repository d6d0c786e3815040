// The puzzles' front page: the rating, today's puzzle, and one's own mistakes.

import { formatNumber } from "../../format.js";
import { goalText } from "../../goal/words.js";
import { t } from "../../i18n.js";
import { mistakes } from "../../progress/mistakes.js";
import { onProgress } from "../../progress/store.js";
import { blocks } from "../../ui/blocks.js";
import { fill, h, svg } from "../../ui/dom.js";
import { icon } from "../../ui/icons.js";
import { page } from "../../ui/page.js";
import { useStyles } from "../../ui/resources.js";
import { dailyPuzzle, dayOf, streak } from "./rating.js";
import { loadPuzzles, ratingHistory, results, solvedDays, THEMES } from "./records.js";

/** @import { Puzzle } from "./rating.js" */

useStyles("puzzles");

/** @type {Record<string, string>} */
const PICTURES = {
  t_spin: "GG.... G***GG GG*GGG",
  perfect_clear: "LLLJJJ LOOooJ .OOoo.",
  combo: "GG..GG GG..GG GG.GGG",
  dig: "GGGG.G G.GGGG GGG.GG",
};
const LEAST_PICTURE_ROWS = 8;
const RATINGS_DRAWN = 60;

/** @param {import("../../router.js").Visit} visit */
export async function mount({ root, signal }) {
  const puzzles = await loadPuzzles();
  if (signal.aborted) return;
  const panels = h("div", { class: "puzzle-panels" });
  const draw = () => fill(panels, ratedPanel(puzzles), dailyPanel(puzzles), mistakesPanel());
  draw();
  onProgress(draw, signal);
  const make = h("a", { href: "play/practice" }, t("puzzles.make"));
  root.append(
    page(
      { title: t("mode.puzzles"), class: "puzzles" },
      h("h1", null, t("mode.puzzles")),
      panels,
      h("p", { class: "muted" }, make, " ", t("puzzles.make_text")),
    ),
  );
}

/** @param {Puzzle[]} puzzles */
function ratedPanel(puzzles) {
  const [tried, history] = [results(), ratingHistory()];
  /** @param {Puzzle[]} some */
  const tally = (some) =>
    t("puzzles.solved_of", {
      solved: some.filter(({ id }) => tried.get(id)?.solved).length,
      total: some.length,
    });
  const themes = THEMES.map((theme) =>
    h(
      "a",
      { href: `puzzles/next?theme=${theme}`, "data-key": theme },
      blocks(PICTURES[theme]),
      h("b", null, t(`goal.name.${theme}`)),
      h("span", { class: "hint" }, tally(puzzles.filter(({ goal }) => goal.type === theme))),
    ),
  );
  return h(
    "section",
    { class: "panel rated" },
    h("h2", null, t("puzzles.your_rating")),
    h(
      "div",
      { class: "rating-line" },
      h("b", { "data-stat": "rating" }, formatNumber(history[history.length - 1])),
      history.length > 1 && trend(history.slice(-RATINGS_DRAWN)),
    ),
    h("p", { class: "muted" }, tried.size > 0 ? tally(puzzles) : t("puzzles.intro")),
    h(
      "a",
      { class: "button primary large", href: "puzzles/next", "data-key": "start" },
      icon("play"),
      t("puzzles.start"),
    ),
    h("div", { class: "themes" }, themes),
  );
}

/** @param {number[]} values */
function trend(values) {
  const [least, most] = [Math.min(...values), Math.max(...values)];
  const points = values.map(
    (value, index) => `${index / (values.length - 1)},${(most - value) / (most - least || 1)}`,
  );
  return svg(
    "svg",
    { class: "trend", viewBox: "0 0 1 1", preserveAspectRatio: "none", "aria-hidden": true },
    svg("polyline", { points: points.join(" ") }),
  );
}

/** @param {Puzzle[]} puzzles */
function dailyPanel(puzzles) {
  const today = dayOf(Date.now());
  const { rows, goal } = dailyPuzzle(puzzles, today);
  const days = new Set(solvedDays.all().map(({ key }) => key));
  const [run, solved] = [streak(days, today), days.has(today)];
  return sidePanel(
    rows,
    h("h2", null, t("puzzles.daily")),
    h("p", null, goalText(goal)),
    h(
      "p",
      { class: "row" },
      solved && h("span", { class: "badge good" }, icon("check"), t("goal.solved")),
      run > 0 && h("span", { class: "badge accent" }, t("puzzles.streak", { count: run })),
      run === 0 && h("span", { class: "hint" }, t("puzzles.daily_text")),
    ),
    h(
      "a",
      { class: "button", href: "puzzles/daily", "data-key": "daily" },
      t("puzzles.play_daily"),
    ),
  );
}

function mistakesPanel() {
  const all = mistakes.all();
  const [href, label] =
    all.length > 0
      ? ["puzzles/mistakes", t("puzzles.play_mistakes")]
      : ["play/versus", t("home.bot")];
  return sidePanel(
    all[0]?.value.rows ?? ["JJJ.OO.LLL", "J...OO...L"],
    h("h2", null, t("puzzles.mistakes")),
    all.length > 0
      ? h("p", null, t("puzzles.mistakes_left", { count: all.length }))
      : h("p", { class: "hint" }, t("puzzles.no_mistakes_text")),
    h("a", { class: "button", href, "data-key": "mistakes" }, label),
  );
}

/**
 * @param {string[]} rows bottom first
 * @param {HTMLElement[]} content
 */
function sidePanel(rows, ...content) {
  const length = Math.max(LEAST_PICTURE_ROWS, rows.length + 1);
  const picture = Array.from({ length }, (_, y) => rows[y] ?? "..........").reverse();
  return h(
    "section",
    { class: "panel pictured" },
    h("div", { class: "small-field" }, blocks(picture.join(" "))),
    h("div", null, content),
  );
}
