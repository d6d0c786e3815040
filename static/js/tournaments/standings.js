// The table of a tournament, and how it settles a tie.

import { t } from "../i18n.js";
import { h } from "../ui/dom.js";
import { icon } from "../ui/icons.js";
import { button, entrantEmblem } from "./parts.js";
import { formatPoints, nameOf } from "./words.js";

/**
 * @import { TournamentStanding } from "../types/api.js"
 * @import { Cup } from "./cup.js"
 * @import { Page } from "./page.js"
 */

const ROWS_AT_FIRST = 50;
/** After this many wins running, an arena's matches count double. */
const DOUBLING_STREAK = 2;

/** @param {Page} page */
export function standingsView(page) {
  const { cup, me } = page;
  const breaks = cup.tie_breaks.filter((name) => name !== "seed");
  const shown = cup.standings.filter(
    ({ player }, index) => page.looking.all || index < ROWS_AT_FIRST || player === me,
  );
  const draws = hasDraws(cup);
  const head = h(
    "tr",
    null,
    h("th", { class: "rank" }, "#"),
    h("th", null, t("common.player")),
    h("th", { class: "number" }, t(draws ? "cup.record_draws" : "cup.record")),
    !cup.knockout && h("th", { class: "number" }, t("cup.points")),
    breaks.map((name) => h("th", { class: "number minor" }, t(`cup.tie.${name}`))),
  );
  /** @param {TournamentStanding} standing */
  const row = (standing) => {
    const { player, place, points, tie_breaks } = standing;
    const open = { class: "name-button", onclick: () => page.openEntrant(player) };
    const name = h("button", open, h("bdi", null, nameOf(cup, player)));
    return h(
      "tr",
      { class: player === me && "own", "data-key": player },
      h("td", { class: "rank" }, rank(place, hasPlayed(standing))),
      h(
        "td",
        { class: "who" },
        h("div", { class: "player-link" }, entrantEmblem(cup, player), name, marks(cup, standing)),
      ),
      h("td", { class: "number" }, recordText(standing, draws)),
      !cup.knockout && h("td", { class: "number record" }, formatPoints(points)),
      tie_breaks.map((value) => h("td", { class: "number minor" }, formatPoints(value))),
    );
  };
  const order = cup.tie_breaks.map((name) => t(`cup.tie.${name}`)).join(" › ");
  return h(
    "div",
    { class: "cup-table panel stack" },
    h(
      "table",
      { class: "table standings" },
      h("thead", null, head),
      h("tbody", null, shown.map(row)),
    ),
    shown.length < cup.standings.length && showAll(page, cup.standings.length),
    !cup.knockout &&
      h(
        "p",
        { class: "hint" },
        t(cup.format === "arena" ? "cup.scoring_arena" : "cup.scoring"),
        " ",
        t("cup.ties", { order }),
      ),
  );
}

/**
 * @param {Page} page
 * @param {number} count
 */
export function showAll(page, count) {
  return button(t("cup.show_all", { count }), () => page.look({ all: true }));
}

/**
 * @param {number | null} place
 * @param {boolean} [earned] false gives no medal, as before anyone has played
 */
export function rank(place, earned = true) {
  return h("span", { "data-rank": earned ? (place ?? "") : "" }, place ?? "·");
}

/** @param {TournamentStanding} standing */
export function hasPlayed({ wins, draws, losses, points }) {
  return wins + draws + losses + points > 0;
}

/** @param {Cup} cup */
export function hasDraws({ standings }) {
  return standings.some(({ draws }) => draws > 0);
}

/**
 * @param {TournamentStanding} standing
 * @param {boolean} withDraws
 */
export function recordText({ wins, draws, losses }, withDraws) {
  return (withDraws ? [wins, draws, losses] : [wins, losses]).join("–");
}

/**
 * @param {Cup} cup
 * @param {TournamentStanding} standing
 */
export function streakMark({ format, state }, { streak }) {
  if (format !== "arena" || state !== "running" || streak < DOUBLING_STREAK) return null;
  return h("span", { class: "badge accent", title: t("cup.doubled") }, icon("bolt"), "×2");
}

/**
 * @param {Cup} cup
 * @param {TournamentStanding} standing
 */
function marks(cup, standing) {
  return [streakMark(cup, standing), absenceBadge(cup, standing.player)];
}

/**
 * @param {Cup} cup
 * @param {string} player
 */
export function absenceBadge({ entrant, format }, player) {
  const status = entrant(player)?.status;
  if (status !== "withdrawn" && status !== "removed") return null;
  const word = status === "withdrawn" && format === "arena" ? "break" : status;
  return h("span", { class: "badge" }, t(`cup.status.${word}`));
}
