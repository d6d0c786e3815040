// The standing of a match, for the bar: names and round pips for two, and for more how many are
// left, the rounds won, and the player's knock-outs and targeting rule.

import { formatNumber, playerName } from "../format.js";
import { t } from "../i18n.js";
import { h } from "../ui/dom.js";
import { useStyles } from "../ui/resources.js";
import { keyCap } from "./key-hints.js";
import { canTarget, seatOrder } from "./state.js";

useStyles("scoreboard");

const MAX_PIPS = 7;

/** @param {number} percent */
export function handicapBadge(percent) {
  if (percent === 100) return null;
  return h("span", { class: "badge accent handicap" }, handicapText(percent));
}

/** @param {number} percent */
export function handicapText(percent) {
  return t("lobby.handicap_of", { factor: formatNumber(percent / 100, percent % 10 ? 2 : 1) });
}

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
      handicapBadge(seats[seat].handicap),
      pips(wins[seat], goal),
    );
  if (round.layout === "duel") {
    const [left, right] = seatOrder(round).map(contender);
    const versus = h("span", { class: "versus" }, t("stat.vs"));
    return h("div", { class: "scoreboard pair" }, left, versus, right);
  }

  const plays = typeof own === "number";
  // The player, and whoever else has won the most rounds.
  const rivals = [...seats.keys()].filter((seat) => seat !== own && wins[seat] > 0);
  const leaders = rivals.sort((a, b) => wins[b] - wins[a]).slice(0, plays ? 1 : 2);
  const standing = { count: seats.length - round.outs.length, total: seats.length };
  const knockouts = { count: round.outs.filter(({ by }) => by === own).length };
  const onclick = () => dispatch({ type: "next_target" });
  const aim = { class: "button small", "data-key": "aim", onclick };
  return h(
    "div",
    { class: "scoreboard" },
    goal > 1 &&
      h("div", { class: "leaders" }, [...(plays ? [own] : []), ...leaders].map(contender)),
    !result && [
      h("b", null, t("round.standing", standing)),
      plays && h("span", { class: "badge accent roomy" }, t("round.knockouts", knockouts)),
      canTarget(state) && h("button", aim, t(`target.${targeting}`), keyCap("target")),
    ],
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
