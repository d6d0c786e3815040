// Which table, period and page the Scores screen shows, as its address.

export const LADDER = "ladder";
export const PAGE_ROWS = 20;

/** @typedef {{ table: string, goal?: number, period: string, page: number }} Choice `table` is a mode, or the ladder */

/** @param {string} table */
export function usualPeriod(table) {
  return table === "daily" ? "today" : "all";
}

/** @param {Choice} choice */
export function addressOf({ table, goal, period, page }) {
  const query = new URLSearchParams(table === LADDER ? {} : { mode: table });
  if (goal) query.set("goal", String(goal));
  if (period !== usualPeriod(table)) query.set("period", period);
  if (page > 1) query.set("page", String(page));
  return `${table === LADDER ? "ladder" : "scores"}${String(query) && `?${query}`}`;
}

/**
 * The page of a mode's all-time table that has this rank.
 * @param {string} mode
 * @param {number} rank
 * @param {number} [goal]
 */
export function rowAddress(mode, rank, goal) {
  return addressOf({ table: mode, goal, period: "all", page: Math.ceil(rank / PAGE_ROWS) });
}
