// A board that plays one position towards a goal, and paints itself. The engine judges.

import loadModule, { Attempt } from "../../pkg/puzzle.js";
import { runFrames } from "../board/stage.js";
import { BoardView } from "../board/view.js";
import { loadEngine } from "../engine.js";
import { withCode } from "../recording.js";
import { h } from "../ui/dom.js";
import { Outline } from "./outline.js";

/**
 * @import { Effect, Frame, PieceFrame } from "../types/engine.js"
 * @import { Move, Standing, Task } from "../types/goal.js"
 *
 * @typedef {object} Options
 * @property {AbortSignal} signal
 * @property {(standing: Standing) => void} [onChange] also hears the first standing
 * @property {(event: Effect) => void} [onEvent]
 */

/** Call it before making a `GoalBoard`. The trays are drawn with the game's own module. */
export function loadGoalBoard() {
  return Promise.all([loadModule(), loadEngine()]);
}

export class GoalBoard {
  #view;
  #outline;
  #standing = "";
  #hinting = false;
  /** @type {PieceFrame[]} */
  #guide = [];

  /**
   * Throws if the task cannot be played.
   * @param {Task} task
   * @param {Options} options
   */
  constructor(task, { signal, onChange, onEvent }) {
    /** Takes the keys: give it to `attachControls` before the signal aborts. */
    this.attempt = withCode(() => new Attempt(JSON.stringify(task), performance.now()));
    this.#view = new BoardView({ own: true, league: task.league });
    this.#outline = new Outline(this.#view);
    this.overlay = this.#view.overlay;
    this.element = h("div", { class: "boards" }, this.#view.element);

    runFrames(signal, (now) => {
      /** @type {Frame} */
      const frame = JSON.parse(this.attempt.frame(now));
      for (const board of frame.boards) this.#view.update(board);
      for (const event of frame.events) {
        this.#view.handle(event);
        onEvent?.(event);
      }
      this.#view.draw(now);
      const standing = this.attempt.standing();
      if (standing === this.#standing) return;
      this.#standing = standing;
      this.#drawOutline();
      onChange?.(JSON.parse(standing));
    });
    signal.addEventListener("abort", () => this.#view.dispose());
  }

  /** @returns {Standing} */
  standing() {
    return JSON.parse(this.attempt.standing());
  }

  retry() {
    this.attempt.retry(performance.now());
  }

  undo() {
    this.attempt.undo(performance.now());
  }

  /** @param {Move[]} solution takes the place of the task's own, for hints and for `show` */
  setSolution(solution) {
    this.attempt.set_solution(JSON.stringify(solution));
  }

  /** Plays the solution from the start. */
  show() {
    this.attempt.show(performance.now());
  }

  /** @param {boolean} on whether to outline the solution's next move */
  hint(on) {
    this.#hinting = on;
    this.#drawOutline();
  }

  /** @param {PieceFrame[]} pieces stay outlined until the next call */
  outline(pieces) {
    this.#guide = pieces;
    this.#drawOutline();
  }

  #drawOutline() {
    const { hint, showing } = this.standing();
    this.#outline.show(hint && (this.#hinting || showing) ? [...this.#guide, hint] : this.#guide);
  }
}
