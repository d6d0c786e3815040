// What happens next for one visitor. No words and no elements yet, so it is tested without a browser.

import { isCheckingIn } from "./cup.js";

/**
 * @import { TournamentMatch } from "../types/api.js"
 * @import { Cup } from "./cup.js"
 *
 * @typedef {"join" | "full" | "check_in" | "entered" | "spectator" | "removed" | "withdrawn" | "break"
 *   | "called" | "playing" | "held" | "paused" | "opponent" | "undecided" | "bye" | "next_round"
 *   | "pairing" | "played_all" | "placed" | "champion" | "over"} Kind
 *
 * @typedef {object} Situation
 * @property {Kind} kind
 * @property {TournamentMatch} [match] the visitor's present or next one
 * @property {number} [side] their index in its `players`
 * @property {TournamentMatch} [awaited] another match, which must end first
 * @property {number} [place]
 */

/**
 * @param {Cup} cup
 * @param {string | undefined} player
 * @param {number} now by the server's clock
 * @returns {Situation}
 */
export function situationOf(cup, player, now) {
  const entrant = cup.entrant(player);
  const place = cup.standing(player)?.place ?? undefined;
  if (cup.state === "finished") {
    if (!place || entrant?.status === "removed") return { kind: "over" };
    return { kind: place === 1 && cup.ended !== "stopped" ? "champion" : "placed", place };
  }
  if (!entrant) {
    if (cup.state === "running" && cup.format !== "arena") return { kind: "spectator" };
    return { kind: cup.entrants.length < cup.max_entrants ? "join" : "full" };
  }
  if (entrant.status === "removed") return { kind: "removed" };
  if (cup.state === "open") {
    return { kind: isCheckingIn(cup, now) && !entrant.checked_in ? "check_in" : "entered" };
  }
  if (entrant.status === "withdrawn")
    return { kind: cup.format === "arena" ? "break" : "withdrawn" };
  if (entrant.status === "out") return { kind: "placed", place };

  const [match, awaited] = [cup.match(entrant.next), cup.match(entrant.waits_for)];
  if (!match) return { kind: betweenMatches(cup, entrant.player), awaited, place };
  const side = match.players.indexOf(entrant.player);
  if (match.state !== "waiting" && match.state !== "done")
    return { kind: match.state, match, side };
  const known = match.players[1 - side] !== null;
  const kind = cup.paused_until ? "paused" : known ? "opponent" : "undecided";
  return { kind, match, side, awaited };
}

/**
 * @param {Cup} cup
 * @param {string} player
 * @returns {Kind}
 */
function betweenMatches({ format, rounds, byes, lastRounds, paused_until }, player) {
  const round = lastRounds.get("rounds") ?? 0;
  if (format !== "arena" && (format !== "swiss" || round === rounds)) return "played_all";
  if (paused_until) return "paused";
  if (format === "arena") return "pairing";
  return byes.some((bye) => bye.player === player && bye.round === round) ? "bye" : "next_round";
}
