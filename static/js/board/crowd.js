// A grid of small wells, as large as its box allows. Each team has a grid of its own, side by side.

import { h } from "../ui/dom.js";
import { useStyles } from "../ui/resources.js";
import { teamLabel } from "../ui/team-mark.js";
import { SmallWell } from "./small-well.js";

useStyles("crowd");

// In CSS pixels. `crowd.css` has the same measures.
const GAP = 5;
/** What a team's frame and heading add to its grid, across and down. */
const TEAM_FRAME = [18, 36];
const LARGEST_CELL = 20;
const ROWS = 21;

export class Crowd {
  element = h("div", { class: "crowd" });
  #grids;
  #observer;
  /** @type {SmallWell | undefined} */
  #marked;

  /**
   * @param {Map<number, import("./small-well.js").Label>} labels by seat, in the order to show
   * @param {(seat: number) => unknown} onChoose
   * @param {boolean} [markedOnly] hides all but the marked well
   */
  constructor(labels, onChoose, markedOnly = false) {
    this.wells = new Map(
      [...labels].map(([seat, label]) => [seat, new SmallWell(label, () => onChoose(seat))]),
    );
    /** @type {Map<number | undefined, HTMLElement[]>} */
    const byTeam = new Map();
    for (const [seat, { element }] of this.wells) {
      const team = markedOnly ? undefined : labels.get(seat)?.team;
      byTeam.set(team, [...(byTeam.get(team) ?? []), element]);
    }
    this.#grids = [...byTeam].map(([team, wells]) => {
      const grid = h("div", { class: "crowd-grid" }, wells);
      const frame = { class: "crowd-team", "data-team": team };
      this.element.append(team === undefined ? grid : h("div", frame, teamLabel(team), grid));
      return grid;
    });
    this.element.classList.toggle("marked-only", markedOnly);
    const counts = markedOnly ? [1] : [...byTeam.values()].map(({ length }) => length);
    const frame = byTeam.has(undefined) ? [0, 0] : TEAM_FRAME;
    this.#observer = new ResizeObserver(([{ contentRect }]) =>
      this.#fit(counts, frame, contentRect),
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
   * @param {number[]} counts of the wells in each grid
   * @param {number[]} frame
   * @param {DOMRectReadOnly} box
   */
  #fit(counts, [frameAcross, frameDown], { width, height }) {
    // A projector's names are taller.
    const nameHeight = Number.parseFloat(getComputedStyle(this.element).lineHeight);
    let best = { cell: 0, columns: counts };
    for (let rows = 1; rows <= Math.max(...counts); rows++) {
      const columns = counts.map((count) => Math.ceil(count / rows));
      const total = columns.reduce((sum, count) => sum + count);
      const across = ((width + GAP - counts.length * frameAcross) / total - GAP) / 10;
      const down = ((height + GAP - frameDown) / rows - GAP - nameHeight) / ROWS;
      const pixels = Math.min(across, down, LARGEST_CELL) * devicePixelRatio;
      // Where whole pixels would waste much room, only the well as a whole keeps to them.
      const fitted = pixels < 8 ? Math.floor(pixels * 10) / 10 : Math.floor(pixels);
      const cell = Math.max(1, fitted) / devicePixelRatio;
      if (cell > best.cell) best = { cell, columns };
    }
    // In the next frame: resizing the canvases from inside an observer would loop.
    requestAnimationFrame(() => {
      this.element.style.setProperty("--small-cell", `${best.cell}px`);
      this.#grids.forEach((grid, index) => {
        grid.style.setProperty("--columns", String(best.columns[index]));
      });
    });
  }
}
