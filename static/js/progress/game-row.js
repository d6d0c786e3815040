// One game in a profile's list.

import { formatDate } from "../format.js";
import { sideOf, sidesOf } from "../game/sides.js";
import { t } from "../i18n.js";
import { formatRecord, modeName, rankedByTime } from "../modes.js";
import { h } from "../ui/dom.js";
import { expiredNote, playerLink, replayLink } from "../ui/records.js";
import { useStrings } from "../ui/resources.js";
import { teamMark } from "../ui/team-mark.js";

/** @import { PastGame, PastResult } from "../types/api.js" */

useStrings("records");

const NAMES_SHOWN = 3;

/**
 * @param {PastGame} game
 * @param {string} id whose profile this is
 * @param {number[]} [teams] of the game's players, in their order
 * @param {number | null} [goal] unless it is the usual one
 */
export function gameRow(game, id, teams, goal) {
  const players = game.players.map((entry, index) => ({ ...entry, team: teams?.[index] }));
  const own = players.find((entry) => entry.player === id) ?? players[0];
  const side = sideOf(players, players.indexOf(own)).map((index) => players[index]);
  const mates = side.filter((entry) => entry !== own);
  const others = players.filter((entry) => !side.includes(entry));
  const mode = modeName(game.mode, goal);
  const when = formatDate(game.finished_at);
  const lines = t("profile.lines", { count: own.lines });
  return h(
    "li",
    null,
    h("div", null, h("b", null, mode), h("span", { class: "hint" }, when)),
    h(
      "div",
      { class: "row muted" },
      mates.length > 0 && [teamMark(own.team), t("profile.with"), ...firstNames(mates)],
      others.length ? [t("profile.vs"), ...firstNames(others)] : lines,
    ),
    h(
      "div",
      { class: "row outcome" },
      ratingChange(own),
      others.length ? outcome(own, others) : soloOutcome(game.mode, own),
    ),
    game.replay
      ? replayLink(game.replay, t("replay.watch_of", { name: `${mode}, ${when}` }))
      : expiredNote(),
  );
}

/** @param {PastResult[]} players */
function firstNames(players) {
  return [...players.slice(0, NAMES_SHOWN).map(playerLink), players.length > NAMES_SHOWN && "…"];
}

/**
 * A sprint that topped out after ten seconds must not read as a sprint of ten seconds.
 * @param {string} mode
 * @param {PastResult} own
 */
function soloOutcome(mode, own) {
  return rankedByTime(mode) && !own.ranked
    ? h("span", { class: "muted" }, t("profile.unranked"))
    : h("b", null, formatRecord(mode, own));
}

/**
 * @param {PastResult} own
 * @param {(PastResult & { team?: number })[]} others the opponents
 */
function outcome(own, others) {
  if (own.place === 1 && others.some((other) => other.place === 1))
    return h("b", null, t("profile.draw"));
  if (own.place === 1) return h("b", { class: "good" }, t("profile.won"));
  if (sidesOf(others).length === 1) return h("b", { class: "bad" }, t("profile.lost"));
  return h("b", null, t("profile.place", { place: own.place }));
}

/** @param {PastResult} entry */
function ratingChange({ rating_before, rating_after }) {
  if (typeof rating_before !== "number" || typeof rating_after !== "number") return null;
  const change = Math.round(rating_after) - Math.round(rating_before);
  return h("span", { class: "badge" }, `${change < 0 ? "−" : "+"}${Math.abs(change)}`);
}
