// A tournament as the server sends it, with its entrants and matches by id.

/**
 * @import { Tournament, TournamentMatch } from "../types/api.js"
 * @typedef {ReturnType<typeof indexed>} Cup
 */

/** @param {Tournament} tournament */
export function indexed(tournament) {
  const { entrants, matches, standings, format } = tournament;
  /** @type {Map<string, number>} */
  const lastRounds = new Map();
  for (const { bracket, round } of matches) {
    lastRounds.set(bracket, Math.max(round, lastRounds.get(bracket) ?? 0));
  }
  return {
    ...tournament,
    knockout: format === "single" || format === "double",
    lastRounds,
    entrant: lookUp(entrants.map((entrant) => [entrant.player, entrant])),
    standing: lookUp(standings.map((standing) => [standing.player, standing])),
    match: lookUp(matches.map((match) => [match.id, match])),
    /** What a match is called by in a bracket, from 1. */
    number: lookUp(matches.map(({ id }, index) => [id, index + 1])),
  };
}

/**
 * @template Value
 * @param {[string, Value][]} entries
 */
function lookUp(entries) {
  const map = new Map(entries);
  return (/** @type {string | null | undefined} */ id) => map.get(id ?? "");
}

/** @param {TournamentMatch} match */
export function isUnderWay({ state }) {
  return state === "held" || state === "called" || state === "playing";
}

/**
 * Built-in bots and deleted players have none.
 * @param {string} player
 */
export function hasProfile(player) {
  return !player.includes("-");
}

/**
 * @param {Cup} cup
 * @param {number} now by the server's clock
 */
export function isCheckingIn({ state, check_in_at }, now) {
  return state === "open" && check_in_at !== null && now >= check_in_at;
}

/**
 * Who stands on each of the three steps. A place can be shared, or be empty for that reason.
 * @param {Cup} cup
 */
export function medallists({ standings }) {
  return [1, 2, 3].map((step) => standings.filter(({ place }) => place === step));
}
