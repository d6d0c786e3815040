// A canvas that has exactly as many pixels as it covers on the screen, and repaints only when it
// must.

import { palette, repaintAfterReset } from "./palette.js";

/** @typedef {(context: CanvasRenderingContext2D, width: number, height: number) => void} Painter */

/** @type {WeakMap<Element, Surface>} */
const surfaces = new WeakMap();
const observer = new ResizeObserver((entries) => {
  for (const { target, contentRect } of entries) surfaces.get(target)?.resize(contentRect);
});

// Style sheets round cell sizes down to a multiple of `--pixel`.
(function followPixelRatio() {
  document.documentElement.style.setProperty("--pixel", `${1 / devicePixelRatio}px`);
  const ratio = matchMedia(`(resolution: ${devicePixelRatio}dppx)`);
  ratio.addEventListener("change", followPixelRatio, { once: true });
})();

export class Surface {
  canvas = document.createElement("canvas");
  #context = /** @type {CanvasRenderingContext2D} */ (this.canvas.getContext("2d"));
  #paint;
  #box = { width: 0, height: 0 };
  #ratio = 0;
  /** @type {unknown} */
  #colours;
  #picture = "";

  /** @param {Painter} paint is given a cleared canvas, and its size in device pixels */
  constructor(paint) {
    this.#paint = paint;
    this.canvas.ariaHidden = "true";
    repaintAfterReset(this.canvas);
    surfaces.set(this.canvas, this);
    observer.observe(this.canvas);
  }

  /** @param {string} picture any text that differs whenever the painter's output would */
  draw(picture) {
    const same = picture === this.#picture && this.#colours === palette();
    if (same && this.#ratio === devicePixelRatio) return;
    this.#picture = picture;
    this.#repaint();
  }

  /** @param {{ width: number, height: number }} box in CSS pixels */
  resize(box) {
    this.#box = box;
    this.#repaint();
  }

  dispose() {
    observer.unobserve(this.canvas);
  }

  #repaint() {
    const { canvas } = this;
    this.#ratio = devicePixelRatio;
    this.#colours = palette();
    const width = Math.round(this.#box.width * this.#ratio);
    const height = Math.round(this.#box.height * this.#ratio);
    if (width === 0 || height === 0) return;
    if (canvas.width === width && canvas.height === height) {
      this.#context.clearRect(0, 0, width, height);
    } else Object.assign(canvas, { width, height });
    this.#paint(this.#context, width, height);
  }
}
