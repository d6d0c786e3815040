// The puzzle rating, and which puzzle comes next. Nothing here touches the page or the store.

/**
 * @typedef {import("../../types/goal.js").Task & { id: string, rating: number }} Puzzle
 * @typedef {{ rating: number, solved: boolean }} Result of a first try, with the puzzle's rating
 */

export const FIRST_RATING = 1000;
const LEAST_RATING = 400;
/** The next puzzle is one of this many that are nearest to the player's rating. */
const NEAREST = 8;
/** The daily puzzle's range: more than one move, and within reach of most. */
const DAILY = { least: 1000, most: 1700 };
const DAY_MS = 86_400_000;

/**
 * Elo, with large steps at first so that a strong player soon meets hard puzzles.
 * @param {Result[]} results oldest first
 * @returns {number[]} the first rating, then the rating after each result
 */
export function ratings(results) {
  const history = [FIRST_RATING];
  results.forEach(({ rating, solved }, index) => {
    const expected = 1 / (1 + 10 ** ((rating - history[index]) / 400));
    const change = Math.max(32, 128 - 8 * index) * (Number(solved) - expected);
    history.push(Math.max(LEAST_RATING, Math.round(history[index] + change)));
  });
  return history;
}

/**
 * One that has not been tried; failing that, one that was missed; failing that, any.
 * @param {Puzzle[]} puzzles
 * @param {Map<string, Result>} results by id, oldest first
 * @param {number} chance from 0 up to 1
 */
export function nextPuzzle(puzzles, results, chance) {
  const rating = ratings([...results.values()])[results.size];
  const fresh = puzzles
    .filter(({ id }) => !results.has(id))
    .sort((a, b) => Math.abs(a.rating - rating) - Math.abs(b.rating - rating))
    .slice(0, NEAREST);
  const missed = puzzles.filter(({ id }) => results.get(id)?.solved === false);
  const pool = [fresh, missed].find((pool) => pool.length > 0) ?? puzzles;
  return pool[Math.floor(chance * pool.length)];
}

/** @param {number} ms since 1970 @returns {string} the day in UTC, such as `2026-01-31` */
export function dayOf(ms) {
  return new Date(ms).toISOString().slice(0, 10);
}

/**
 * The same for everyone. Ids are hashes, so their order mixes the themes.
 * @param {Puzzle[]} puzzles in the order of their ids
 * @param {string} day
 */
export function dailyPuzzle(puzzles, day) {
  const pool = puzzles.filter(({ rating }) => rating >= DAILY.least && rating <= DAILY.most);
  return pool[Math.floor(Date.parse(day) / DAY_MS) % pool.length];
}

/**
 * Days in a row with the daily puzzle solved. Today's may still be to come.
 * @param {Set<string>} days
 * @param {string} today
 */
export function streak(days, today) {
  const last = Date.parse(today) - (days.has(today) ? 0 : DAY_MS);
  let count = 0;
  while (days.has(dayOf(last - count * DAY_MS))) count++;
  return count;
}
