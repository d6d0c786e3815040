// On a solo result: the player's best, the gap to it, and the mode's other goals.

import { formatNumber, formatTime } from "../format.js";
import { t } from "../i18n.js";
import { playAddress, rankedByTime } from "../modes.js";
import { api } from "../net/api.js";
import { navigate } from "../router.js";
import { h } from "../ui/dom.js";
import { useStrings, useStyles } from "../ui/resources.js";
import { goalChoice } from "./goal-choice.js";
import { dailyStreak } from "./streak.js";

/**
 * @import { Arena } from "../game/arena.js"
 * @import { Comparison } from "../types/api.js"
 * @import { GameResult } from "../types/room.js"
 */

useStrings("progress");
useStyles("progress");

/** The game that each arena last asked about. @type {WeakMap<Arena, string>} */
const asked = new WeakMap();

/**
 * Asks how the arena's result compares, once it is saved. Without an answer the result stands alone.
 * @param {Arena} arena
 */
async function compare(arena) {
  const { state, signal, dispatch } = arena;
  const game = state.result?.game;
  if (!game?.saved || asked.get(arena) === game.replay) return;
  asked.set(arena, game.replay);
  const [comparison, streak] = await Promise.all([
    api(`me/games/${game.replay}`, { signal }).catch(() => null),
    game.mode === "daily" ? dailyStreak(signal) : null,
  ]);
  if (comparison)
    dispatch({ type: "compared", comparison: { ...comparison, game: game.replay, streak } });
}

/**
 * @param {Arena} arena
 * @param {number | undefined} goal
 */
export function comparisonParts(arena, goal) {
  const { result, comparison } = arena.state;
  if (!result) return;
  compare(arena);
  const { game } = result;
  const known = comparison?.game === game.replay ? comparison : undefined;
  const days = known?.streak?.days;
  const best = game.mode === "sprint" && comparison?.best;
  const race = best && `play/sprint?race=${best.replay}`;
  return {
    standing: h(
      "div",
      { class: "comparison", role: "status" },
      known && h("p", null, comparisonText(game, known)),
      days ? h("p", { class: "muted" }, t("progress.streak_days", { count: days })) : null,
    ),
    race: race && h("a", { class: "button large", href: race }, t("result.race")),
    goals: goalChoice(game.mode, goal, (goal) => navigate(playAddress(game.mode, goal))),
  };
}

/**
 * @param {GameResult} game
 * @param {Comparison} comparison
 */
function comparisonText({ mode, standings: [own] }, { best, best_before, total }) {
  if (!best) return t("progress.no_best");
  const timed = rankedByTime(mode);
  const record = timed ? formatTime : formatNumber;
  /** @param {{ ms: number, score: number }} game */
  const figure = ({ ms, score }) => (timed ? ms : score);
  if (!own.rank) {
    const place = { rank: formatNumber(best.rank), total: formatNumber(total) };
    return t("progress.best_stands", { best: record(figure(best)), ...place });
  }
  if (best_before === null) return t(mode === "daily" ? "progress.first_today" : "progress.first");
  // Times are shown in whole hundredths, and the gap must be that of the figures shown.
  const shown = (/** @type {number} */ value) => (timed ? value - (value % 10) : value);
  const gap = Math.abs(shown(figure(own)) - shown(best_before));
  const outcome = gap === 0 ? "level" : own.personal_best ? "ahead" : "behind";
  return t(`progress.${outcome}${mode === "daily" ? "_today" : ""}`, {
    best: record(best_before),
    gap: timed
      ? t("progress.seconds", { seconds: formatNumber(gap / 1000, 2) })
      : formatNumber(gap),
  });
}
