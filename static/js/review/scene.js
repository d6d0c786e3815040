// The board as the player saw it before a move, with that move and the better one drawn on it.

import { BoardView } from "../board/view.js";
import { spawnCells } from "../engine.js";
import { fill, h, svg } from "../ui/dom.js";
import { flipped, outline } from "../ui/shapes.js";

/**
 * @import { BoardFrame, Kind } from "../types/engine.js"
 * @import { Move, Scene, Spot } from "../types/review.js"
 */

const CELL = { size: 10, inset: 0.8, radius: 2.2 };

export class SceneView {
  #marks;
  #view;
  #blank;

  /**
   * @param {BoardFrame} blank any board of the game, for its size
   * @param {boolean} hold whether the rules have one
   */
  constructor(blank, hold) {
    this.#blank = { ...blank, figures: { ...blank.figures, goal: null } };
    this.#view = new BoardView({ hold, quiet: true });
    this.#marks = marksOn(this.#view, blank.visible);
    this.#view.update(this.#blank);
    this.element = h("div", { class: "boards" }, this.#view.element);
  }

  /**
   * @param {Scene} scene
   * @param {Move} move
   */
  show({ position: { rows, hold, queue }, pending }, { played, better, verdict }) {
    const kind = /** @type {Kind} */ (queue[0]);
    const piece = { kind, cells: aboveTheWell(kind, this.#blank.visible) };
    const frame = { rows, hold, next: queue.slice(1), piece, ghost: null, ripe: pending };
    this.#view.update({ ...this.#blank, ...frame });
    fill(this.#marks, better && mark(better, "better"), mark(played, better ? "played" : "kept"));
    this.#marks.dataset.verdict = verdict;
  }

  /** @param {number} now */
  draw(now) {
    this.#view.draw(now);
  }

  dispose() {
    this.#view.dispose();
  }
}

/**
 * A layer over a board's well, to fill with `mark`s.
 * @param {BoardView} view
 * @param {number} rows
 */
export function marksOn(view, rows) {
  const viewBox = `0 ${-rows * CELL.size} ${10 * CELL.size} ${rows * CELL.size}`;
  const marks = svg("svg", { class: "review-marks", viewBox, "aria-hidden": true });
  view.overlay.before(marks);
  return marks;
}

/**
 * @param {Spot} spot
 * @param {"better" | "played" | "kept"} role
 */
export function mark({ kind, cells }, role) {
  const d = outline(flipped(cells), CELL);
  return svg("path", { class: role, d, "--block": `var(--piece-${kind.toLowerCase()})` });
}

/**
 * @param {Kind} kind
 * @param {number} visible
 */
function aboveTheWell(kind, visible) {
  const cells = spawnCells(kind);
  const [dx, dy] = [kind === "O" ? 4 : 3, visible - Math.min(...cells.map(([, y]) => y))];
  return /** @type {Spot["cells"]} */ (cells.map(([x, y]) => [x + dx, y + dy]));
}
