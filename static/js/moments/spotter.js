// Finds the moments of a round in what the engine and the room report. It does not touch the page.

import { sidesOf, winners } from "../game/sides.js";

/**
 * @import { BoardFrame, Out } from "../types/engine.js"
 * @import { Entrant, Frame, Standing } from "../types/room.js"
 *
 * @typedef {"match_point" | "knock_out" | "perfect" | "surge" | "comeback" | "best" | "record"} Kind
 *
 * @typedef {object} Moment
 * @property {Kind} kind
 * @property {number[]} seats whose moment it is
 * @property {number} [fallen] the seat that was knocked out
 * @property {number} [lines] of a surge
 */

/** A stack that was in danger has come back once it is down to this share of the well. */
const SAFE_HEIGHT = 0.3;
/** Winning a match from this many rounds behind is a comeback. */
const COMEBACK_ROUNDS = 2;

/** Follows one round's frames. */
export class Spotter {
  /** By seat, the surge that was charged in the frame before. @type {Map<number, number>} */
  #charged = new Map();
  /** @type {Set<number>} */
  #endangered = new Set();

  /**
   * @param {Frame} frame
   * @returns {Moment[]}
   */
  watch({ boards, events, charges = [] }) {
    /** @type {Moment[]} */
    const moments = [];
    for (const event of events) {
      if (event.type !== "cleared") continue;
      const { seat, clear } = event;
      const lines = this.#charged.get(seat) ?? 0;
      if (clear.perfect) moments.push({ kind: "perfect", seats: [seat] });
      if (lines > 0 && clear.lines > 0 && !clear.back_to_back) {
        moments.push({ kind: "surge", seats: [seat], lines });
      }
    }
    this.#charged.clear();
    for (const { seat, surge } of charges) this.#charged.set(seat, surge);
    for (const board of boards) {
      const { seat, danger, ending, rows, visible } = board;
      // Garbage that is only on the meter is a threat, and cancelling it is no comeback.
      if (danger && rows.length > visible / 2) this.#endangered.add(seat);
      else if (!ending && fullness(board) <= SAFE_HEIGHT && this.#endangered.delete(seat)) {
        moments.push({ kind: "comeback", seats: [seat] });
      }
    }
    return moments;
  }
}

/**
 * The share of the well that the stack and the garbage on its way take up.
 * @param {BoardFrame} board
 */
export function fullness({ rows, ripe, ripening, visible }) {
  return Math.min(1, (rows.length + ripe + ripening) / visible);
}

/**
 * One seat of each side that would take the match with this round. A match of one round has none.
 * @param {Entrant[]} seats
 * @param {{ first_to: number, win_by: number }} format
 */
export function atMatchPoint(seats, { first_to, win_by }) {
  const firsts = sidesOf(seats).map(([seat]) => seat);
  return firsts.filter((seat) => {
    const rivals = firsts.filter((other) => other !== seat).map((other) => seats[other].wins);
    const wins = seats[seat].wins + 1;
    return wins > 1 && wins >= first_to && wins - Math.max(0, ...rivals) >= win_by;
  });
}

/**
 * Giving up, or lasting until time is up, is no knock-out. Nor is a fall that nobody caused.
 * @param {Out} out
 * @returns {Moment | undefined}
 */
export function knockOut({ seat, ending, by }) {
  if (!ending.endsWith("_out") || typeof by !== "number") return;
  return { kind: "knock_out", seats: [by], fallen: seat };
}

/**
 * @param {Entrant[]} seats
 * @param {number[]} places by seat, in the match
 * @param {number[][]} scores the rounds won by seat, as each round began
 * @returns {Moment | undefined}
 */
export function matchComeback(seats, places, scores) {
  const won = winners(seats, places);
  const trailed = scores.some((wins) => Math.max(...wins) - wins[won[0]] >= COMEBACK_ROUNDS);
  return trailed ? { kind: "comeback", seats: won } : undefined;
}

/**
 * Daily's table starts anew each day, so its first place is not the server's record.
 * @param {string} mode
 * @param {Standing} standing
 * @returns {Moment | undefined}
 */
export function achievement(mode, { seat, personal_best, rank }) {
  if (!personal_best) return;
  return { kind: rank === 1 && mode !== "daily" ? "record" : "best", seats: [seat] };
}
