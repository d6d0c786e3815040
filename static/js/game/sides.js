// Who wins together. It takes the seats of a round, the rows of a result or a replay's players alike.

/** @typedef {{ team?: number }} Player */

/**
 * The players' indices, by side. Without a team, a player is a side alone.
 * @param {Player[]} players
 * @returns {number[][]} in the order in which the sides first appear
 */
export function sidesOf(players) {
  /** @type {Map<number, number[]>} */
  const sides = new Map();
  players.forEach(({ team }, index) => {
    const side = team ?? -1 - index;
    sides.set(side, [...(sides.get(side) ?? []), index]);
  });
  return [...sides.values()];
}

/**
 * Whether anyone has a team-mate. Teams of one are shown as the players that they are.
 * @param {Player[]} players
 */
export function hasTeams(players) {
  return sidesOf(players).length < players.length;
}

/**
 * A player and their team-mates.
 * @param {Player[]} players
 * @param {number} index
 */
export function sideOf(players, index) {
  return sidesOf(players).find((side) => side.includes(index)) ?? [];
}

/**
 * The side that came first, or nobody in a draw.
 * @param {Player[]} players
 * @param {number[]} places by index
 */
export function winners(players, places) {
  const first = sidesOf(players).filter(([index]) => places[index] === 1);
  return first.length === 1 ? first[0] : [];
}

/**
 * The sides from left to right: those of the viewer's own players, and then by team.
 * @param {Player[]} players
 * @param {number[]} own
 */
export function sidesInOrder(players, own) {
  /** @param {number[]} side */
  const rank = (side) => (side.includes(own[0]) ? -1 : (players[side[0]].team ?? 0));
  return sidesOf(players).sort((a, b) => rank(a) - rank(b));
}
