// One puzzle: the next by rating, one by its id, today's, a mistake of one's own, or a shared one.

import { formatNumber } from "../../format.js";
import { tool } from "../../game/study-bar.js";
import { taskIn } from "../../goal/address.js";
import { mountGoalScreen } from "../../goal/screen.js";
import { t } from "../../i18n.js";
import { mistakes, placementOf } from "../../progress/mistakes.js";
import { absolute, navigate, rewriteAddress } from "../../router.js";
import { fill, h } from "../../ui/dom.js";
import { noticePage } from "../../ui/page.js";
import { copyText } from "../../ui/share.js";
import { practiceAddress } from "../practice/address.js";
import { dailyPuzzle, dayOf, nextPuzzle } from "./rating.js";
import { firstTries, loadPuzzles, ratingHistory, results, solvedDays, THEMES } from "./records.js";

/**
 * @import { Visit } from "../../router.js"
 * @import { Puzzle } from "./rating.js"
 */

/** @param {Visit} visit */
export async function mount(visit) {
  const { params, query, signal } = visit;
  if (params.id === "shared") return playShared(visit);
  if (params.id === "mistakes") return playMistake(visit);
  const puzzles = await loadPuzzles();
  if (signal.aborted) return;
  if (params.id === "daily") {
    const day = dayOf(Date.now());
    return playRated(visit, dailyPuzzle(puzzles, day), { day });
  }
  const theme = THEMES.find((known) => known === query.get("theme"));
  const others = puzzles.filter(
    ({ id, goal }) => id !== query.get("after") && (!theme || goal.type === theme),
  );
  const puzzle =
    params.id === "next"
      ? nextPuzzle(others, results(), Math.random())
      : puzzles.find(({ id }) => id === params.id);
  if (!puzzle) return refuse(visit, "puzzles.missing");
  rewriteAddress(`puzzles/${puzzle.id}${theme ? `?theme=${theme}` : ""}`);
  return playRated(visit, puzzle, { theme });
}

/**
 * @param {Visit} visit
 * @param {Puzzle} puzzle
 * @param {{ theme?: string, day?: string }} from `day` is that of a daily puzzle
 */
async function playRated(visit, puzzle, { theme, day }) {
  const own = h("dd", { "data-stat": "rating" });
  const rule = h("p", { class: "hint" });
  let change = 0;
  const draw = () => {
    fill(own, ratingWithChange(change));
    fill(rule, t(firstTries.get(puzzle.id) ? "puzzles.counted" : "puzzles.first_try"));
  };
  /** @param {boolean} solved @returns {boolean} whether this was the first try */
  const count = (solved) => {
    if (firstTries.get(puzzle.id)) return false;
    firstTries.set(puzzle.id, { rating: puzzle.rating, solved });
    const [before, after] = ratingHistory().slice(-2);
    change = after - before;
    draw();
    return true;
  };
  draw();
  const next = {
    label: t("puzzles.next"),
    go: () =>
      navigate(`puzzles/next?after=${puzzle.id}${theme ? `&theme=${theme}` : ""}`, {
        replace: true,
      }),
  };
  await mountGoalScreen(visit, {
    task: puzzle,
    title: t(day ? "puzzles.daily" : "mode.puzzles"),
    back: "puzzles",
    notes: [
      h(
        "dl",
        { class: "goal-facts" },
        h("div", null, h("dt", null, t("puzzles.your_rating")), own),
        h(
          "div",
          null,
          h("dt", null, t("puzzles.difficulty")),
          h("dd", null, formatNumber(puzzle.rating)),
        ),
      ),
      rule,
    ],
    tools: [linkTool(`puzzles/${puzzle.id}`), tool("stepForward", t("puzzles.skip"), next.go)],
    next,
    onHelp: () => count(false),
    onOutcome: ({ outcome }) => {
      if (day && outcome === "solved") solvedDays.set(day, true);
      return count(outcome === "solved") && h("p", { class: "rating" }, ratingWithChange(change));
    },
  });
}

/**
 * The oldest one, or the one that follows `after`. Solving it at the first try takes it off the list.
 * @param {Visit} visit
 */
async function playMistake(visit) {
  const all = mistakes.all();
  if (all.length === 0) return refuse(visit, "puzzles.no_mistakes");
  const { key, value } =
    all[(all.findIndex(({ key }) => key === visit.query.get("after")) + 1) % all.length];
  const answers = value.answers.map(placementOf);
  const before = all[all.findIndex((entry) => entry.key === key) - 1]?.key ?? "";
  let firstTry = true;
  const go = () => {
    const after = mistakes.get(key) ? key : before;
    navigate(`puzzles/mistakes?${new URLSearchParams({ after })}`, { replace: true });
  };
  const goal = /** @type {const} */ ({ type: "place", any_of: answers });
  await mountGoalScreen(visit, {
    task: { ...value, pieces: 1, goal, solution: [answers[0]] },
    title: t("puzzles.mistakes"),
    detail: t("puzzles.mistakes_left", { count: all.length }),
    back: "puzzles",
    heading: t("puzzles.find_better"),
    notes: h("p", { class: "hint" }, t("puzzles.mistake_rule")),
    tools: tool("stepForward", t("puzzles.skip"), go),
    next: { label: t("puzzles.next"), go },
    onHelp: () => {
      firstTry = false;
    },
    onOutcome: ({ outcome }) => {
      if (firstTry && outcome === "solved") mistakes.set(key, null);
      firstTry = false;
    },
  });
}

/** @param {Visit} visit */
async function playShared(visit) {
  const task = taskIn(visit.query);
  if (!task) return refuse(visit, "puzzles.bad_link");
  const edit = () => navigate(practiceAddress({ hold: null, ...task }));
  await mountGoalScreen(visit, {
    task,
    title: t("puzzles.shared"),
    detail: t("practice.unranked"),
    back: "puzzles",
    tools: [linkTool(location.href), tool("pencil", t("mode.practice"), edit)],
    next: { label: t("puzzles.more"), go: () => navigate("puzzles") },
  });
}

/** @param {number} change */
function ratingWithChange(change) {
  const signed = `${change > 0 ? "+" : "−"}${Math.abs(change)}`;
  const rating = formatNumber(/** @type {number} */ (ratingHistory().at(-1)));
  return [rating, change !== 0 && h("span", { class: change > 0 ? "good" : "bad" }, ` ${signed}`)];
}

/** @param {string} address */
function linkTool(address) {
  return tool("link", t("common.copy_link"), () => copyText(absolute(address)));
}

/**
 * @param {Visit} visit
 * @param {string} key of a title, whose text has `_text` added
 */
function refuse({ root }, key) {
  const actions = h("a", { class: "button primary", href: "puzzles" }, t("mode.puzzles"));
  root.append(noticePage({ title: t(key), text: t(`${key}_text`), actions }));
}
