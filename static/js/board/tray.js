// A labelled box of pieces beside the well: the hold, or the previews.

import { spawnCells } from "../engine.js";
import { h } from "../ui/dom.js";
import { flipped } from "../ui/shapes.js";
import { placeShape } from "./sprites.js";
import { Surface } from "./surface.js";

/** @import { Cell } from "../ui/shapes.js" */

export class Tray {
  surface = new Surface((context, width, height) => this.#paint(context, width, height));
  #kinds = "";
  #spent = false;

  /**
   * @param {string} name its class
   * @param {string} label
   */
  constructor(name, label) {
    const heading = h("span", { class: "board-label" }, label);
    this.element = h("div", { class: `tray ${name}` }, heading, this.surface.canvas);
  }

  /**
   * @param {string} kinds piece letters, first at the top
   * @param {boolean} [spent] greys them out
   */
  draw(kinds, spent = false) {
    if (kinds !== this.#kinds) this.element.dataset.pieces = kinds;
    if (kinds && kinds.length !== this.#kinds.length) {
      this.element.style.setProperty("--slots", String(kinds.length));
    }
    this.#kinds = kinds;
    this.#spent = spent;
    this.surface.draw(spent ? `${kinds}.` : kinds);
  }

  /**
   * @param {CanvasRenderingContext2D} context
   * @param {number} width
   * @param {number} height
   */
  #paint(context, width, height) {
    const kinds = this.#kinds;
    const slot = height / kinds.length;
    const size = Math.max(1, Math.floor(Math.min(width / 5, slot / 2.6)));
    for (let index = 0; index < kinds.length; index++) {
      const { cells, across, down } = spawnShape(kinds[index]);
      const [picture] = placeShape(this.#spent ? "G" : kinds[index], cells, size, "live");
      const [x, y] = [(width - across * size) / 2, slot * (index + 0.5) - (down * size) / 2];
      context.drawImage(picture, Math.round(x), Math.round(y));
    }
  }
}

/** @type {Record<string, { cells: Cell[], across: number, down: number }>} */
const spawnShapes = {};

/** @param {string} kind */
function spawnShape(kind) {
  if (spawnShapes[kind]) return spawnShapes[kind];
  const cells = flipped(spawnCells(kind));
  const [across, down] = [0, 1].map((axis) => new Set(cells.map((cell) => cell[axis])).size);
  spawnShapes[kind] = { cells, across, down };
  return spawnShapes[kind];
}
