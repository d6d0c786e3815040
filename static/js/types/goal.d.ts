// What the puzzle module reads and writes. The Rust types in puzzle/src explain each field.

import type { PieceFrame, Position, Spin } from "./engine.js";

export type Move = PieceFrame & { spin?: Spin };

export type Goal =
  | { type: "quad" | "perfect_clear" }
  | { type: "lines" | "combo" | "back_to_back" | "dig" | "pieces"; count: number }
  | { type: "t_spin"; count: number; mini?: boolean }
  | { type: "place"; any_of: Move[] };

export type Task = Omit<Position, "hold"> & {
  hold?: Position["hold"];
  goal: Goal;
  pieces?: number;
  league?: boolean;
  solution?: Move[];
};

export type Standing = {
  outcome: "solved" | "failed" | null;
  done: number;
  total: number;
  pieces_left: number;
  moves: Move[];
  hint: Move | null;
  showing: boolean;
};

export type Answer = { answer: "found"; moves: Move[] } | { answer: "impossible" | "unknown" };
