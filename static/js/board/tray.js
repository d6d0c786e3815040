// A labelled box of pieces beside the well: the hold, or the previews.

import { spawnCells } from "../engine.js";
import { h } from "../ui/dom.js";
import { flipped } from "./shapes.js";
import { placeShape } from "./sprites.js";
import { Surface } from "./surface.js";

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
    if (kinds !== this.#kinds) {
      this.element.dataset.pieces = kinds;
      if (kinds) this.element.style.setProperty("--slots", String(kinds.length));
    }
    this.#kinds = kinds;
    this.#spent = spent;
    this.surface.draw(`${kinds} ${spent}`);
  }

  /**
   * @param {CanvasRenderingContext2D} context
   * @param {number} width
   * @param {number} height
   */
  #paint(context, width, height) {
    const slot = height / this.#kinds.length;
    const size = Math.max(1, Math.floor(Math.min(width / 5, slot / 2.6)));
    [...this.#kinds].forEach((kind, index) => {
      const cells = flipped(spawnCells(kind));
      /** @param {0 | 1} axis */
      const middle = (axis) => {
        const along = cells.map((cell) => cell[axis]);
        return ((Math.min(...along) + Math.max(...along) + 1) / 2) * size;
      };
      context.save();
      context.translate(
        Math.round(width / 2 - middle(0)),
        Math.round(slot * (index + 0.5) - middle(1)),
      );
      context.drawImage(...placeShape(this.#spent ? "G" : kind, cells, size, "live"));
      context.restore();
    });
  }
}
