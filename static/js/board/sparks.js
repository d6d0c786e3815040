// The passing effects inside a well: drop trails, lock flashes and cleared rows that scatter.
// Each is a function of its age, so it looks the same at any refresh rate.

import { palette } from "./palette.js";

/**
 * @import { PieceFrame } from "../types/engine.js"
 * @typedef {(context: CanvasRenderingContext2D, size: number, age: number) => void} Spark
 *   The origin is the well's bottom left, and `age` runs from 0 to 1.
 */

const MAX_SPARKS = 40;

export class Sparks {
  /** @type {{ born: number, life: number, paint: Spark }[]} */
  #alive = [];

  /** @param {number} now */
  active(now) {
    this.#alive = this.#alive.filter(({ born, life }) => now < born + life);
    return this.#alive.length > 0;
  }

  /**
   * @param {CanvasRenderingContext2D} context
   * @param {number} size
   * @param {number} now
   */
  paint(context, size, now) {
    for (const { born, life, paint } of this.#alive) {
      paint(context, size, Math.min(1, Math.max(0, (now - born) / life)));
    }
    context.globalAlpha = 1;
  }

  /**
   * @param {PieceFrame} from
   * @param {PieceFrame} to
   */
  trail(from, to) {
    const fall = from.cells[0][1] - to.cells[0][1];
    /** @type {Map<number, number>} */
    const tops = new Map();
    for (const [x, y] of to.cells) tops.set(x, Math.max(tops.get(x) ?? 0, y + 1));
    this.#add(200, (context, size, age) => {
      const length = Math.min(fall, 12) * size * (1 - age / 2);
      const colour = palette().pieces[to.kind];
      context.globalAlpha = 0.4 * (1 - age);
      for (const [x, top] of tops) {
        const fade = context.createLinearGradient(0, -top * size, 0, -top * size - length);
        fade.addColorStop(0, colour);
        fade.addColorStop(1, colour.replace(")", ", 0)"));
        context.fillStyle = fade;
        context.fillRect(x * size, -top * size - length, size, length);
      }
    });
  }

  /** @param {PieceFrame} piece */
  lock({ cells }) {
    this.#add(140, (context, size, age) => {
      context.fillStyle = palette().flash;
      context.globalAlpha = 0.4 * (1 - age);
      for (const [x, y] of cells) context.fillRect(x * size, -(y + 1) * size, size, size);
    });
  }

  /**
   * @param {number[]} cleared
   * @param {string[]} rows as they were before the lock
   */
  clear(cleared, rows) {
    this.#add(240, (context, size, age) => {
      const height = size * (1 - age * age);
      context.fillStyle = palette().flash;
      context.globalAlpha = 0.7 * (1 - age);
      for (const y of cleared)
        context.fillRect(0, -(y + 0.5) * size - height / 2, 10 * size, height);
    });
    const bits = cleared.flatMap((y) =>
      [...(rows[y] ?? "..........")].map((mark, x) => ({
        colour: palette().pieces[mark.toUpperCase()] ?? palette().flash,
        x: x + 0.5,
        y: y + 0.5,
        across: (x - 4.5) * 0.3 + (Math.random() - 0.5) * 2,
        up: 2 + Math.random() * (2 + cleared.length),
      })),
    );
    this.#add(560, (context, size, age) => {
      const side = size * 0.42 * (1 - age);
      context.globalAlpha = 1 - age * age;
      for (const { colour, x, y, across, up } of bits) {
        const height = y + up * age - 5 * age * age;
        context.fillStyle = colour;
        context.fillRect((x + across * age) * size - side / 2, -height * size, side, side);
      }
    });
  }

  /**
   * @param {number} life in milliseconds
   * @param {Spark} paint
   */
  #add(life, paint) {
    if (this.#alive.push({ born: performance.now(), life, paint }) > MAX_SPARKS)
      this.#alive.shift();
  }
}
