// The standing of a match, for the bar: names and round pips for two players or for teams, and for
// a crowd how many are left, the rounds won, and the player's knock-outs and targeting rule.

import { playerName } from "../format.js";
import { t } from "../i18n.js";
import { h } from "../ui/dom.js";
import { useStyles } from "../ui/resources.js";
import { teamLabel } from "../ui/team-mark.js";
import { handicapBadge } from "./handicaps.js";
import { keyCap } from "./key-hints.js";
import { hasTeams, sideOf, sidesInOrder } from "./sides.js";
import { canTarget, seatOrder } from "./state.js";

/** @import { RoundState } from "../types/room.js" */

useStyles("scoreboard");

const MAX_PIPS = 7;

/**
 * @param {import("../types/room.js").State} state
 * @param {import("./arena.js").Arena} arena
 */
export function scoreboard(state, { dispatch }) {
  const { round, terms, targeting, result } = state;
  if (!round || round.layout === "solo") return null;
  const { seats, seat: own } = round.start;
  const wins = round.over?.wins ?? seats.map((entrant) => entrant.wins);
  const goal = Math.max(terms?.settings?.first_to ?? 1, ...wins);
  /** @param {number} seat */
  const contender = (seat) =>
    h(
      "div",
      { class: "contender" },
      h("span", { class: "name" }, playerName(seats[seat])),
      handicapBadge(seats[seat], true),
      pips(wins[seat], goal),
    );
  if (round.layout === "duel") {
    const [left, right] = seatOrder(round).map(contender);
    const versus = h("span", { class: "versus" }, t("round.versus"));
    return h("div", { class: "scoreboard pair" }, left, versus, right);
  }

  const onclick = () => dispatch({ type: "next_target" });
  const button = { class: "button small", "data-key": "aim", onclick };
  const aim = canTarget(state) && h("button", button, t(`target.${targeting}`), keyCap("target"));
  if (hasTeams(seats)) {
    const teams = sidesInOrder(seats, round.local).map((side) =>
      h("div", { class: "contender" }, teamStanding(round, side), pips(wins[side[0]], goal)),
    );
    const rivals = seats.length - sideOf(seats, own ?? -1).length;
    return h("div", { class: "scoreboard of-teams" }, teams, !result && rivals > 1 && aim);
  }

  const plays = typeof own === "number";
  // The player, and whoever else has won the most rounds.
  const rivals = [...seats.keys()].filter((seat) => seat !== own && wins[seat] > 0);
  const leaders = rivals.sort((a, b) => wins[b] - wins[a]).slice(0, plays ? 1 : 2);
  const standing = { count: seats.length - round.outs.length, total: seats.length };
  const knockouts = { count: round.outs.filter(({ by }) => by === own).length };
  return h(
    "div",
    { class: "scoreboard" },
    goal > 1 &&
      h("div", { class: "leaders" }, [...(plays ? [own] : []), ...leaders].map(contender)),
    !result && [
      h("b", null, t("round.standing", standing)),
      plays && h("span", { class: "badge accent roomy" }, t("round.knockouts", knockouts)),
      aim,
    ],
  );
}

/**
 * A team's name, and how many of it are left.
 * @param {RoundState} round
 * @param {number[]} side
 */
function teamStanding({ start, outs, over }, side) {
  const total = side.length;
  const count = total - outs.filter(({ seat }) => side.includes(seat)).length;
  const words = t("round.standing", { count, total });
  const left = { class: "left", role: "img", "aria-label": words, title: words };
  return h(
    "span",
    { class: "team-standing" },
    teamLabel(start.seats[side[0]].team ?? 0),
    !over && h("span", left, `${count}/${total}`),
  );
}

/**
 * @param {number} count of rounds won
 * @param {number} goal
 */
function pips(count, goal) {
  const each = Array.from({ length: goal }, (_, round) =>
    h("i", { class: round < count && "won" }),
  );
  return h(
    "span",
    { class: "pips", role: "img", "aria-label": t("round.wins", { count, goal }) },
    goal > MAX_PIPS ? `${count} / ${goal}` : each,
  );
}
