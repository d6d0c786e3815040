// What the puzzle module reads and writes. The Rust types in puzzle/src explain each field.

import type { Key, PieceFrame, Position, Spin } from "./engine.js";

export type Move = PieceFrame & { spin?: Spin };

export type Goal =
  | { type: "quad" | "perfect_clear" }
  | { type: "lines" | "combo" | "back_to_back" | "dig" | "cancel" | "pieces"; count: number }
  | { type: "t_spin"; count: number; mini?: boolean }
  | { type: "place"; any_of: Move[] };

export type Task = Omit<Position, "hold"> & {
  hold?: Position["hold"];
  goal: Goal;
  pieces?: number;
  league?: boolean;
  solution?: Move[];
  strokes?: { key: Key; held?: boolean }[];
  incoming?: number;
  conditions?: { outline?: Move[]; no_holes?: boolean; max_height?: number; finesse?: boolean };
};

export type Standing = {
  outcome: "solved" | "failed" | null;
  done: number;
  total: number;
  pieces_left: number;
  moves: Move[];
  hint: Move | null;
  showing: boolean;
  key: Key | null;
  slip: "off_outline" | "hole" | "too_high" | "extra_keys" | null;
};

export type Answer = { answer: "found"; moves: Move[] } | { answer: "impossible" | "unknown" };
