// Tournaments as the server describes them, for tests that need no server.

import { indexed } from "../../static/js/tournaments/cup.js";

export function match(id, more) {
  const [, letter, round, number = 1] = id.match(/(\D)(\d+)(?:-(\d+))?/);
  const bracket = { w: "winners", l: "losers", f: "final", r: "rounds", a: "arena" }[letter];
  return {
    ...{ id, bracket, round: Number(round), slot: number - 1, state: "waiting", first_to: 1 },
    ...{ players: [null, null], sources: [null, null], winner_to: null, loser_to: null },
    ...{ featured: false, held: false, code: null, deadline: null, seats: null },
    ...{ score: null, winner: null, ending: null, replay: null },
    ...more,
  };
}

export const winnerOf = (match) => ({ match, takes: "winner" });
export const loserOf = (match) => ({ match, takes: "loser" });

export function entrant(player, more) {
  const details = { seed: 1, rating: null, bot: false, checked_in: false };
  return { player, name: player, ...details, status: "in", next: null, waits_for: null, ...more };
}

export function cup(more) {
  return indexed({
    ...{ id: "cup", name: "Cup", format: "single", state: "running", max_entrants: 256 },
    ...{ rounds: null, check_in_at: null, paused_until: null, ended: null, spotlight: null },
    ...{ entrants: [], matches: [], standings: [], byes: [], organisers: [] },
    ...more,
  });
}

/** The matches of a double elimination without byes, between `p1`, `p2` and so on. */
export function doubleBracket(size) {
  const matches = [];
  const round = (name, count, sources) =>
    Array.from({ length: count }, (_, slot) => {
      matches.push(match(`${name}-${slot + 1}`, { sources: sources(slot) }));
      return matches.at(-1).id;
    });
  const neighbours = (ids, takes) => (slot) => ids.slice(2 * slot, 2 * slot + 2).map(takes);

  let winners = round("w1", size / 2, () => [null, null]);
  for (const first of matches) first.players = [1, 2].map((n) => `p${2 * first.slot + n}`);
  let losers = round("l1", size / 4, neighbours(winners, loserOf));
  for (let number = 2; winners.length > 1; number++) {
    winners = round(`w${number}`, winners.length / 2, neighbours(winners, winnerOf));
    const dropping = (slot) => [loserOf(winners.at(-1 - slot)), winnerOf(losers[slot])];
    losers = round(`l${2 * number - 2}`, winners.length, dropping);
    if (losers.length === 1) break;
    losers = round(`l${2 * number - 1}`, losers.length / 2, neighbours(losers, winnerOf));
  }
  matches.push(match("f1", { sources: [winnerOf(winners[0]), winnerOf(losers[0])] }));
  return matches;
}

/** Lets the first player win, and passes both on. */
export function finish(matches, played) {
  const [winner, loser] = played.players;
  Object.assign(played, { state: "done", winner, ending: "played" });
  for (const { sources, players } of matches) {
    for (const [side, source] of sources.entries()) {
      if (source?.match === played.id) players[side] = source.takes === "winner" ? winner : loser;
    }
  }
}
