// Where a bracket's matches stand: in a column for each round, and each between those that feed it.
// A bye takes no room. Nothing here touches the page, so it is tested without a browser.

/**
 * @import { TournamentMatch as Match } from "../types/api.js"
 *
 * @typedef {{ match: Match, column: number, row: number, feeders: Spot[] }} Spot
 * @typedef {object} Tree
 * @property {Spot[][]} columns each from the top
 * @property {Spot[]} roots the matches that feed no other of this tree, from the top
 * @property {number} rows
 */

const ORDER = ["winners", "losers", "final", "reset", "rounds", "arena"];

/** @param {Match} match */
export function roundKey({ bracket, round }) {
  return `${bracket} ${round}`;
}

/**
 * @param {Match[]} matches
 * @returns {Match[][]} in the order of play within each bracket
 */
export function byRound(matches) {
  /** @type {Map<string, Match[]>} */
  const rounds = new Map();
  const sorted = matches.toSorted(
    (a, b) =>
      ORDER.indexOf(a.bracket) - ORDER.indexOf(b.bracket) || a.round - b.round || a.slot - b.slot,
  );
  for (const match of sorted) {
    if (!rounds.get(roundKey(match))?.push(match)) rounds.set(roundKey(match), [match]);
  }
  return [...rounds.values()];
}

/**
 * The winners' bracket with the grand final, and then the losers' if there is one.
 * @param {Match[]} matches
 */
export function halves(matches) {
  return [false, true]
    .map((losers) => matches.filter(({ bracket }) => (bracket === "losers") === losers))
    .filter((half) => half.length > 0);
}

/**
 * @param {Match[]} matches one half, or any part of one
 * @param {(match: Match) => number} [height] orders the trees of a part, from the top
 * @returns {Tree}
 */
export function layOut(matches, height = () => 0) {
  /** @type {Spot[][]} */
  const columns = byRound(matches).map((round, column) =>
    round.map((match) => ({ match, column, row: 0, feeders: [] })),
  );
  const spots = new Map(columns.flat().map((spot) => [spot.match.id, spot]));
  const roots = new Set(spots.values());
  for (const spot of spots.values()) {
    for (const source of spot.match.sources) {
      const feeder = source && spots.get(source.match);
      // Both players of a final can come from one match.
      if (feeder && roots.delete(feeder)) spot.feeders.push(feeder);
    }
  }
  let rows = 0;
  /** @type {(spot: Spot) => number} */
  const place = (spot) => {
    const fed = spot.feeders.map(place);
    spot.row = fed.length > 0 ? (fed[0] + fed[fed.length - 1]) / 2 : rows++;
    return spot.row;
  };
  const ordered = [...roots].sort((a, b) => height(a.match) - height(b.match));
  for (const root of ordered) place(root);
  for (const column of columns) column.sort((a, b) => a.row - b.row);
  return { columns, roots: ordered, rows };
}

/**
 * Cuts the rounds of one half that are being played into parts that each fit a screen.
 * @param {Match[]} half
 * @param {{ columns: number, rows: number }} room `rows` is at least 2 ** (`columns` - 1)
 * @returns {Tree[]}
 */
export function partsOf(half, room) {
  const whole = layOut(half);
  const heights = new Map(whole.columns.flat().map(({ match, row }) => [match, row]));
  /** @type {(matches: Match[]) => Tree} */
  const tree = (matches) => layOut(matches, (match) => heights.get(match) ?? 0);

  let rounds = byRound(half);
  const fits = () => rounds.length <= room.columns && tree(rounds.flat()).rows <= room.rows;
  while (!fits() && rounds[0].every(({ state }) => state === "done")) rounds = rounds.slice(1);

  /** @type {Match[][]} */
  const parts = [];
  /** @type {(spot: Spot) => Match[]} */
  const under = ({ match, feeders }) => [match, ...feeders.flatMap(under)];
  for (const branch of tree(rounds.slice(0, room.columns).flat()).roots.map(under)) {
    const last = parts.at(-1);
    if (last && tree([...last, ...branch]).rows <= room.rows) last.push(...branch);
    else parts.push(branch);
  }
  return parts.map(tree);
}
