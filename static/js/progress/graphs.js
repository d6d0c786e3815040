// On a profile: the Daily streak, and graphs of the latest games in one mode.

import { formatDate, formatNumber, formatTime } from "../format.js";
import { errorText, t } from "../i18n.js";
import { rankedByTime } from "../modes.js";
import { api } from "../net/api.js";
import { identity } from "../net/identity.js";
import { lineChart } from "../ui/chart.js";
import { select } from "../ui/controls.js";
import { fill, h } from "../ui/dom.js";
import { useStrings, useStyles } from "../ui/resources.js";
import { accuracies } from "./accuracy.js";
import { allCourses, courseOf } from "./courses.js";
import { onProgress } from "./store.js";
import { dailyStreak } from "./streak.js";

/**
 * @import { Games, Profile } from "../types/api.js"
 * @import { Course } from "./courses.js"
 * @typedef {{ at: number, value: number | null | undefined }} Sample
 */

useStrings("progress");
useStyles("progress");

const GAMES_GRAPHED = 100;

/**
 * Nothing for a player with no games. It opens on the mode of the latest.
 * @param {Profile} profile
 * @param {AbortSignal} signal
 */
export function progressSection({ player, recent: [latest], details = {} }, signal) {
  if (!latest) return null;
  const streak = h("p", { class: "row streak" });
  const graphs = h("div", { class: "graphs" });
  let chosen = courseOf(latest.mode, details[latest.id]?.goal);
  /** @type {(() => void) | undefined} */
  let redraw;

  /** @param {Course} course */
  async function show(course) {
    chosen = course;
    const path = `players/${player.id}/games?${course.query}&limit=${GAMES_GRAPHED}`;
    const content = await api(path, { signal }).then(
      (games) => () => graphsOf(games, course, player.id),
      (error) => () => h("p", { class: "hint" }, errorText(error)),
    );
    if (course !== chosen) return;
    redraw = () => fill(graphs, content());
    redraw();
  }

  show(chosen);
  onProgress(() => redraw?.(), signal);
  dailyStreak(signal, player.id).then((found) => {
    if (!found?.longest) return;
    fill(
      streak,
      h("b", null, t("progress.streak_days", { count: found.days })),
      h("span", { class: "muted" }, t("progress.streak_longest", { count: found.longest })),
    );
  });
  const courses = allCourses();
  const choice = select({
    label: t("progress.graphs_of"),
    options: courses.map((course) => [course, course.name]),
    value: courses.find(({ query }) => query === chosen.query) ?? courses[0],
    onChange: show,
  });
  return h(
    "section",
    { class: "panel stack progress-panel" },
    h("div", { class: "row spread" }, h("h2", null, t("progress.title")), choice),
    streak,
    graphs,
  );
}

/**
 * @param {Games} page
 * @param {Course} course
 * @param {string} player
 */
function graphsOf({ games, details }, { mode = "" }, player) {
  const reviewed = new Map(accuracies.all().map(({ key, value }) => [key, value]));
  const played = games.toReversed().flatMap((game) => {
    const own = game.players.find((entry) => entry.player === player);
    return own ? [{ ...own, id: game.id, at: game.finished_at }] : [];
  });
  // A Sprint that topped out has no time, and its pace is that of a few careless pieces.
  const whole = played.filter(({ ranked }) => ranked || !rankedByTime(mode));
  /** @type {(games: typeof played, read: (game: (typeof played)[number]) => Sample["value"]) => Sample[]} */
  const samples = (games, read) => games.map((game) => ({ at: game.at, value: read(game) }));
  const paces = samples(whole, ({ id, ms }) => {
    const pieces = details[id]?.pieces;
    return pieces && ms ? (pieces * 1000) / ms : null;
  });
  const times = samples(whole, ({ ms }) => ms);
  const scores = samples(whole, ({ score }) => score);
  return [
    rankedByTime(mode) || mode === "versus"
      ? graph(t("stat.time"), times, formatTime)
      : graph(t("stat.score"), scores, (score) => formatNumber(score)),
    graph(t("stat.pps"), paces, (pace) => formatNumber(pace, 2)),
    // Reviews run in the player's browser, so nobody else can vouch for them.
    player === identity().id &&
      graph(
        t("progress.accuracy"),
        samples(played, ({ id }) => reviewed.get(id)),
        (accuracy) => `${formatNumber(accuracy)}%`,
        t("progress.needs_reviews"),
      ),
  ];
}

/**
 * @param {string} name
 * @param {Sample[]} samples oldest first
 * @param {(value: number) => string} formatY
 * @param {string} [lack] what to say with too few values
 */
function graph(name, samples, formatY, lack = t("progress.needs_games")) {
  const known = samples.flatMap(({ at, value }) =>
    typeof value === "number" ? [{ at, value }] : [],
  );
  const last = known.at(-1);
  const label = last ? t("progress.latest", { name, value: formatY(last.value) }) : name;
  if (known.length < 2) {
    const texts = [h("p", { class: "eyebrow" }, label), h("p", { class: "hint" }, lack)];
    return h("div", { class: "no-graph" }, texts);
  }
  // By game, not by date: an evening of play would otherwise be one vertical line.
  return lineChart({
    label,
    series: [{ name, points: known.map(({ value }, index) => [index, value]) }],
    fromZero: false,
    formatX: (index) => formatDate(known[index].at),
    formatY,
  });
}
