// A position with a goal as an address: that of practice, with `goal`, `count` and `pieces`.

import { positionIn, positionQuery } from "../screens/practice/address.js";

/** @import { Goal, Task } from "../types/goal.js" */

/** The goals that a link can carry. @type {Goal["type"][]} */
export const SHAREABLE = [
  "perfect_clear",
  "t_spin",
  "quad",
  "lines",
  "combo",
  "back_to_back",
  "dig",
];

/** The highest count of each goal that has one. @type {Partial<Record<Goal["type"], number>>} */
export const MOST = { t_spin: 3, lines: 40, combo: 40, back_to_back: 40, dig: 40 };

/** @param {Task} task */
export function taskAddress({ rows, hold = null, queue, goal, pieces }) {
  const query = positionQuery({ rows, hold, queue });
  query.set("goal", goal.type);
  if ("count" in goal) query.set("count", String(goal.count));
  if (pieces) query.set("pieces", String(pieces));
  return `puzzles/shared?${query}`;
}

/**
 * Whether its position can be played is for the engine to say.
 * @param {URLSearchParams} query
 * @returns {Task | null}
 */
export function taskIn(query) {
  const position = positionIn(query);
  const type = SHAREABLE.find((known) => known === query.get("goal"));
  if (!position || !type) return null;
  /** @type {(name: string, most: number) => number | undefined} */
  const number = (name, most) => {
    const value = Number(query.get(name));
    return Number.isInteger(value) && value >= 1 && value <= most ? value : undefined;
  };
  const most = MOST[type];
  const [count, pieces] = [
    most && number("count", most),
    number("pieces", position.queue.length + 1),
  ];
  if ((most && !count) || (query.has("pieces") && !pieces)) return null;
  return { ...position, goal: /** @type {Goal} */ (most ? { type, count } : { type }), pieces };
}
