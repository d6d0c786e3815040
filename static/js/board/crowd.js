// A grid of small wells, as large as its box allows.

import { h } from "../ui/dom.js";
import { useStyles } from "../ui/resources.js";
import { SmallWell } from "./small-well.js";

useStyles("crowd");

// In CSS pixels. `crowd.css` has the same gap and height of a name.
const GAP = 5;
const NAME_HEIGHT = 15;
const LARGEST_CELL = 20;
const ROWS = 21;

export class Crowd {
  #grid = h("div", { class: "crowd-grid" });
  element = h("div", { class: "crowd" }, this.#grid);
  #observer;
  /** @type {SmallWell | undefined} */
  #marked;

  /**
   * @param {Map<number, import("./small-well.js").Label>} labels by seat
   * @param {(seat: number) => unknown} onChoose
   * @param {boolean} [markedOnly] hides all but the marked well
   */
  constructor(labels, onChoose, markedOnly = false) {
    this.wells = new Map(
      [...labels].map(([seat, label]) => [seat, new SmallWell(label, () => onChoose(seat))]),
    );
    this.#grid.append(...[...this.wells.values()].map((well) => well.element));
    this.element.classList.toggle("marked-only", markedOnly);
    this.#observer = new ResizeObserver(([{ contentRect }]) =>
      this.#fit(markedOnly ? 1 : labels.size, contentRect),
    );
    this.#observer.observe(this.element);
  }

  /** @param {number | null} seat the one to outline */
  mark(seat) {
    const well = this.wells.get(seat ?? -1);
    if (well === this.#marked) return;
    this.#marked?.element.classList.remove("marked");
    well?.element.classList.add("marked");
    this.#marked = well;
  }

  draw() {
    for (const well of this.wells.values()) well.draw();
  }

  dispose() {
    this.#observer.disconnect();
    for (const well of this.wells.values()) well.dispose();
    this.element.remove();
  }

  /**
   * @param {number} count
   * @param {DOMRectReadOnly} box
   */
  #fit(count, { width, height }) {
    let best = { cell: 0, columns: count };
    for (let columns = count; columns >= 1; columns--) {
      const rows = Math.ceil(count / columns);
      const across = ((width + GAP) / columns - GAP) / 10;
      const down = ((height + GAP) / rows - GAP - NAME_HEIGHT) / ROWS;
      const pixels = Math.min(across, down, LARGEST_CELL) * devicePixelRatio;
      // Where whole pixels would waste much room, only the well as a whole keeps to them.
      const fitted = pixels < 8 ? Math.floor(pixels * 10) / 10 : Math.floor(pixels);
      const cell = Math.max(1, fitted) / devicePixelRatio;
      if (cell > best.cell) best = { cell, columns: Math.ceil(count / rows) };
    }
    // In the next frame: resizing the canvases from inside an observer would loop.
    requestAnimationFrame(() => {
      this.#grid.style.setProperty("--small-cell", `${best.cell}px`);
      this.#grid.style.setProperty("--columns", String(best.columns));
    });
  }
}
