// Loads the game's engine, which is Rust compiled to WebAssembly.

import * as engine from "../pkg/stackfeud.js";

/** @import { PieceFrame } from "./types/engine.js" */

/** @type {Promise<unknown> | undefined} */
let loading;
/** @type {PieceFrame[] | undefined} */
let spawnShapes;

export async function loadEngine() {
  loading ??= engine.default().catch((error) => {
    loading = undefined;
    throw error;
  });
  await loading;
  return engine;
}

/**
 * A piece's cells as it spawns. The engine must have loaded.
 * @param {string} kind
 */
export function spawnCells(kind) {
  spawnShapes ??= /** @type {PieceFrame[]} */ (JSON.parse(engine.shapes()));
  return spawnShapes.find((shape) => shape.kind === kind)?.cells ?? [];
}
