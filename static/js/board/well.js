// The canvas of a full-size well: grid, stack, ghost, piece and sparks.

import { flipped, shapesIn } from "../ui/shapes.js";
import { palette } from "./palette.js";
import { prepareSprites } from "./preparation.js";
import { Sparks } from "./sparks.js";
import { placeShape } from "./sprites.js";
import { Surface } from "./surface.js";

/**
 * @import { BoardFrame } from "../types/engine.js"
 * @import { Placed } from "./sprites.js"
 */

export const COLUMNS = 10;

/** Cells of canvas beyond each wall, for sparks. `board.css` has the same number. */
const MARGIN = 1;

export class Well {
  sparks = new Sparks();
  surface = new Surface((context, width, height) => this.#paint(context, width, height));
  /** The stack as last drawn, bottom first. @type {string[]} */
  rows = [];
  /** @type {BoardFrame | undefined} */
  #board;
  /** The stack's pictures, and what they were made for. @type {Placed[]} */
  #placed = [];
  #placedFor = { stack: "", size: 0, colours: {} };
  #grid = { size: 0, rows: 0, lines: new Path2D() };
  #stack = "";
  #now = 0;

  /**
   * @param {BoardFrame | undefined} board
   * @param {number} now
   */
  draw(board, now) {
    this.#board = board;
    this.#now = now;
    this.rows = board?.rows ?? [];
    const stack = this.rows.join("");
    this.#stack = stack;
    const moving = `${board?.piece?.kind} ${board?.piece?.cells} ${board?.ghost} ${board?.ending}`;
    this.surface.draw(`${stack} ${moving} ${this.sparks.active(now) && now}`);
  }

  /**
   * @param {CanvasRenderingContext2D} context
   * @param {number} width
   * @param {number} height
   */
  #paint(context, width, height) {
    const size = Math.max(1, Math.round(width / (COLUMNS + 2 * MARGIN)));
    const { visible = 20, piece, ghost } = this.#board ?? {};
    context.save();
    context.translate(MARGIN * size, height);

    context.fillStyle = palette().grid;
    context.globalAlpha = palette().settings.grid / 200;
    context.fill(this.#gridLines(size, visible));
    context.globalAlpha = 1;

    for (const placed of this.#placeStack(size)) context.drawImage(...placed);
    if (piece && ghost) context.drawImage(...placeShape(piece.kind, flipped(ghost), size, "ghost"));
    this.sparks.paint(context, size, this.#now);
    if (piece) context.drawImage(...placeShape(piece.kind, flipped(piece.cells), size, "live"));
    context.restore();
  }

  /** @param {number} size */
  #placeStack(size) {
    const [before, stack, colours] = [this.#placedFor, this.#stack, palette()];
    if (before.stack === stack && before.size === size && before.colours === colours)
      return this.#placed;
    if (!this.#board) return [];
    if (before.size !== size || before.colours !== colours) prepareSprites(size);
    this.#placedFor = { stack, size, colours };
    this.#placed = shapesIn(this.rows).map(({ mark, cells }) =>
      placeShape(mark.toUpperCase(), flipped(cells), size, "locked"),
    );
    return this.#placed;
  }

  /**
   * @param {number} size
   * @param {number} rows
   */
  #gridLines(size, rows) {
    if (this.#grid.size === size && this.#grid.rows === rows) return this.#grid.lines;
    const lines = new Path2D();
    for (let x = 1; x < COLUMNS; x++) lines.rect(x * size, -rows * size, 1, rows * size);
    for (let y = 1; y < rows; y++) lines.rect(0, -y * size, COLUMNS * size, 1);
    this.#grid = { size, rows, lines };
    return lines;
  }
}
