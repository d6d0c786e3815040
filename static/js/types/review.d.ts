// Generated from the Rust types by `STACKFEUD_REGENERATE=1 cargo test -p stackfeud-coach declarations`.

import type { Kind, Position, Spin } from "./engine.js";

/**
 * How a second try compares with the suggestion, and with the move that was played.
 */
export type Attempt = { "outcome": "best" } | { "outcome": "same" } | { "outcome": "better", reason: Reason | null, } | { "outcome": "no_better", reason: Reason | null, };

export type Fault = { pressed: Array<Stroke>, shortest: Array<Stroke>, };

export type Move = { 
/**
 * Both count from 1, and each round counts its pieces anew.
 */
round: number, piece: number, 
/**
 * When, in its round, the piece came into play, and when it locked.
 */
began_ms: number, ms: number, verdict: Verdict, 
/**
 * The value given away. A line of attack is worth 110.
 */
loss: number, 
/**
 * From 0 to 100, or none where no placement would have survived.
 */
accuracy: number | null, played: Spot, 
/**
 * The suggestion, and why it is better. A best placement has neither.
 */
better: Spot | null, reason: Reason | null, opener: Opener | null, finesse: Fault | null, };

export type Opener = "tki" | "perfect_clear" | "dt_cannon";

export type Reason = "topped_out" | "slower_finish" | "missed_perfect_clear" | "missed_t_spin_triple" | "missed_t_spin_double" | "missed_t_spin_single" | "missed_quad" | "blocked_t_slot" | "blocked_well" | "covered_hole" | "broke_back_to_back" | "missed_dig" | "missed_cancel" | "buried_hole" | "stacked_too_high" | "no_way_to_perfect_clear" | "no_way_to_t_spin" | "no_way_to_quad" | "spent_t" | "small_clear" | "rough_surface" | "worse_fit";

/**
 * One player's game.
 */
export type Report = { name: string, 
/**
 * From 0 to 100. A player who placed nothing has none.
 */
accuracy: number | null, 
/**
 * Indices of the `moves` that mattered most, in the order they were played.
 */
moments: Array<number>, moves: Array<Move>, 
/**
 * The game went on beyond the pieces that a review takes.
 */
cut_short: boolean, };

/**
 * What the player could see before a move.
 */
export type Scene = { position: Position, 
/**
 * Lines on the garbage meter.
 */
pending: number, back_to_back: boolean, };

/**
 * A placement by its cells, which says nothing of the way the piece faces.
 */
export type Spot = { kind: Kind, 
/**
 * `[x, y]`, from the bottom left, in order.
 */
cells: [[number, number], [number, number], [number, number], [number, number]], spin: Spin, };

/**
 * One press that steers a piece.
 */
export type Stroke = "left" | "right" | "hold_left" | "hold_right" | "rotate_cw" | "rotate_ccw" | "rotate_180";

/**
 * From best to worst.
 */
export type Verdict = "best" | "good" | "inaccuracy" | "mistake" | "blunder";
