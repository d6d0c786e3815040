// What is written across a board whose round is over.

import { playerName } from "../format.js";
import { t } from "../i18n.js";
import { h } from "../ui/dom.js";
import { sidesOf, winners } from "./sides.js";
import { TEAM_PLAYS_ON } from "./state.js";

/**
 * @import { Ending } from "../types/engine.js"
 * @import { Entrant, RoundState } from "../types/room.js"
 */

/**
 * @param {RoundState} round
 * @param {number} seat
 * @param {number[]} places by seat
 */
export function verdict({ start: { seats }, layout, outs, over }, seat, places) {
  const place = places[seat];
  // How the last round ended does not explain another place in the whole match.
  const explains = place === (over?.places[seat] ?? place);
  const out = explains ? outs.find((out) => out.seat === seat) : undefined;
  const won = winners(seats, places).includes(seat);
  const word = place === 1 ? t(won ? "round.won" : "result.draw") : placeText(seats, place);
  const by = layout === "crowd" && typeof out?.by === "number" && playerName(seats[out.by]);
  const reason = by ? t("round.out_by", { name: by }) : out && endingText(out.ending);
  return h(
    "p",
    { class: place === 1 ? "verdict won" : "verdict" },
    h("b", null, word),
    (!won || out?.ending === "finished") && reason,
    place === TEAM_PLAYS_ON && h("span", null, t("round.plays_on")),
  );
}

/**
 * For someone who is out. Between two sides a place says nothing.
 * @param {Entrant[]} seats
 * @param {number} place
 */
export function placeText(seats, place) {
  return place > 0 && sidesOf(seats).length > 2 ? t("round.place", { place }) : t("round.lost");
}

/**
 * Why a board stopped in a match, where only the clock can finish one.
 * @param {Ending} ending
 */
export function endingText(ending) {
  return t(ending === "finished" ? "round.time_up" : `ending.${ending}`);
}
