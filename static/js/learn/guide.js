// Follows a player who builds an outline in an order of their own.

import { BAG } from "./drills.js";

/** @import { Move, Task } from "../types/goal.js" */

/**
 * The outline's unbuilt pieces, a bag at a time. Once it is built, the T-spin that it was built for.
 * @param {Task} task
 * @param {Move[]} played
 * @returns {Move[]}
 */
export function guide({ conditions, solution = [] }, played) {
  const outline = conditions?.outline ?? [];
  if (played.length < outline.length) {
    const firstBag = unbuilt(outline.slice(0, BAG), played);
    return firstBag.length > 0 ? firstBag : unbuilt(outline, played);
  }
  const next = solution[played.length];
  const onCourse = unbuilt(solution.slice(0, played.length), played).length === 0;
  return outline.length > 0 && onCourse && next?.spin ? [next] : [];
}

/**
 * The solution, begun in the player's order for as far as they have built the same pieces. A hint
 * goes back to where the player left the solution, and so keeps that much.
 * @param {Task} task
 * @param {Move[]} played
 * @returns {Move[]}
 */
export function solutionAfter({ conditions, solution = [] }, played) {
  const own = played.slice(0, conditions?.outline?.length ?? 0);
  while (unbuilt(solution.slice(0, own.length), own).length > 0) own.pop();
  return [...own, ...solution.slice(own.length)];
}

/** @param {Move[]} wanted @param {Move[]} played */
function unbuilt(wanted, played) {
  return wanted.filter((move) => !played.some((other) => same(move, other)));
}

/** @param {Move} one @param {Move} other */
function same(one, other) {
  return one.cells.every((cell) => other.cells.map(String).includes(String(cell)));
}
