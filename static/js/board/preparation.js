// Paints the usual shapes ahead of time, a few at once, so that no frame in play has to.

import { spawnCells } from "../engine.js";
import { flipped } from "../ui/shapes.js";
import { placeShape } from "./sprites.js";

/**
 * @import { Cell } from "../ui/shapes.js"
 * @import { Finish } from "./sprites.js"
 */

const PAUSE_MS = 16;
const SHAPES_AT_ONCE = 8;

let timer = 0;

/** @param {number} size of a cell; a later call takes over from an earlier */
export function prepareSprites(size) {
  const waiting = [...usualShapes()];
  const scratch = Object.assign(document.createElement("canvas"), { width: 1, height: 1 });
  const work = () => {
    for (const [kind, cells, finish] of waiting.splice(0, SHAPES_AT_ONCE)) {
      // A canvas is only really painted when it is first used.
      scratch.getContext("2d")?.drawImage(placeShape(kind, cells, size, finish)[0], 0, 0);
    }
    if (waiting.length > 0) timer = setTimeout(work, PAUSE_MS);
  };
  clearTimeout(timer);
  timer = setTimeout(work, PAUSE_MS);
}

/** @returns {Generator<[kind: string, cells: Cell[], finish: Finish]>} */
function* usualShapes() {
  for (const kind of "IOTLJSZ") {
    let cells = flipped(spawnCells(kind));
    for (let turns = 0; turns < 4; turns++) {
      for (const finish of /** @type {const} */ (["live", "ghost", "locked"]))
        yield [kind, cells, finish];
      for (const rest of remains(cells)) yield [kind, rest, "locked"];
      cells = cells.map(([x, y]) => [y, -x]);
    }
  }
  for (let length = 1; length < 10; length++) {
    yield ["G", Array.from({ length }, (_, x) => [x, 0]), "locked"];
  }
}

/**
 * What line clears can leave of a shape.
 * @param {Cell[]} cells
 * @returns {Generator<Cell[]>}
 */
function* remains(cells) {
  for (const row of new Set(cells.map(([, y]) => y))) {
    /** @type {Cell[]} */
    const rest = cells.filter(([, y]) => y !== row).map(([x, y]) => [x, y < row ? y + 1 : y]);
    if (rest.length === 0) continue;
    yield rest;
    yield* remains(rest);
  }
}
