// Text, panels and block pictures on a canvas, in the page's colours and type.

import { placeShape } from "../board/sprites.js";
import { shapesIn } from "../ui/shapes.js";

/** Text that is too wide shrinks to this share of its size, and is then cut short. */
const SMALLEST = 0.6;

/**
 * @typedef {object} Lettering
 * @property {number} size
 * @property {string} [colour] the name of a CSS variable
 * @property {string} [style] as in the `font` property, before the size
 * @property {CanvasTextAlign} [align]
 * @property {number} [width] the most that it may take
 */

export class Brush {
  canvas = document.createElement("canvas");
  context = /** @type {CanvasRenderingContext2D} */ (this.canvas.getContext("2d"));
  #family = getComputedStyle(document.body).fontFamily;

  /**
   * @param {number} width
   * @param {number} height
   */
  constructor(width, height) {
    Object.assign(this.canvas, { width, height });
  }

  /** @param {string} name of a CSS variable */
  colour(name) {
    const probe = document.body.appendChild(document.createElement("i"));
    probe.style.setProperty("forced-color-adjust", "none");
    probe.style.color = `var(--${name})`;
    const { color } = getComputedStyle(probe);
    probe.remove();
    return color;
  }

  /**
   * @param {[x: number, y: number, width: number, height: number]} box
   * @param {string} ground
   * @param {string} [edge]
   */
  panel(box, ground, edge, radius = 14) {
    const path = new Path2D();
    path.roundRect(...box, radius);
    this.context.fillStyle = this.colour(ground);
    this.context.fill(path);
    if (!edge) return;
    Object.assign(this.context, { strokeStyle: this.colour(edge), lineWidth: 2 });
    this.context.stroke(path);
  }

  /**
   * @param {string} text
   * @param {number} x
   * @param {number} y of the baseline
   * @param {Lettering} lettering
   * @returns {number} its width
   */
  text(text, x, y, { size, colour = "text", style = "800", align = "left", width = Infinity }) {
    const { context } = this;
    context.font = `${style} ${size}px ${this.#family}`;
    const scale = Math.min(1, Math.max(SMALLEST, width / context.measureText(text).width));
    context.font = `${style} ${Math.floor(size * scale)}px ${this.#family}`;
    const letters = Array.from(text);
    let shown = text;
    while (letters.length > 1 && context.measureText(shown).width > width) {
      letters.pop();
      shown = `${letters.join("")}…`;
    }
    Object.assign(context, { fillStyle: this.colour(colour), textAlign: align });
    context.fillText(shown, x, y);
    return context.measureText(shown).width;
  }

  /**
   * In the player's own style of blocks.
   * @param {string[]} rows from the top
   * @param {number} x
   * @param {number} y
   * @param {number} size of a cell
   */
  stack(rows, x, y, size) {
    for (const { mark, cells } of shapesIn(rows)) {
      const [sprite, left, top] = placeShape(mark.toUpperCase(), cells, size, "live");
      this.context.drawImage(sprite, x + left, y + top);
    }
  }

  /**
   * @param {Element} drawing from `ui/blocks.js`, or an element that holds one
   * @param {number} x
   * @param {number} y
   * @param {number} height
   */
  blocks(drawing, x, y, height) {
    const { context } = this;
    const picture = /** @type {SVGSVGElement} */ (drawing.querySelector("svg") ?? drawing);
    const scale = height / picture.viewBox.baseVal.height;
    context.setTransform(scale, 0, 0, scale, x, y);
    for (const shape of picture.querySelectorAll("g")) {
      context.fillStyle = this.colour(shape.style.getPropertyValue("--block").slice(6, -1));
      context.fill(new Path2D(shape.querySelector("path")?.getAttribute("d") ?? ""), "evenodd");
    }
    context.resetTransform();
  }
}
