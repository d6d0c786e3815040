// The block styles other than the usual one. Each keeps the pieces' hues, and leaves the middle of
// a cell plain for the pattern that tells pieces apart without colour.

import { theme } from "../settings/appearance.js";
import { outline } from "../ui/shapes.js";

/**
 * @typedef {object} Shape
 * @property {import("../ui/shapes.js").Cell[]} cells
 * @property {number} size of a cell
 * @property {string} colour
 * @property {string} well its colour
 *
 * @typedef {(context: CanvasRenderingContext2D, shape: Shape) => string | undefined} Skin paints a
 *   shape, and gives the colour for its pattern if the usual dark one would not show
 */

/**
 * A skin of separate cells.
 * @param {[path: string, fill?: string][]} layers on a 10-unit square; without a fill, in the
 *   piece's colour
 * @returns {Skin}
 */
function tiles(...layers) {
  return (context, { cells, size, colour }) => {
    for (const [x, y] of cells) {
      context.setTransform(size / 10, 0, 0, size / 10, x * size, y * size);
      for (const [path, fill = colour] of layers) {
        context.fillStyle = fill;
        context.fill(new Path2D(path));
      }
    }
    context.resetTransform();
    return undefined;
  };
}

/** @type {Record<string, Skin>} */
export const SKINS = {
  flat: tiles(["M.35 .35H9.65V9.65H.35Z"]),
  bevel: tiles(
    ["M0 0H10V10H0Z"],
    ["M0 0H10L8.4 1.6H1.6Z", "#ffffff80"],
    ["M0 0 1.6 1.6V8.4L0 10Z", "#ffffff33"],
    ["M10 0V10L8.4 8.4V1.6Z", "#00000030"],
    ["M0 10 1.6 8.4H8.4L10 10Z", "#00000060"],
  ),
  candy: tiles(
    ["M5 .3C8.8 .3 9.7 1.2 9.7 5S8.8 9.7 5 9.7 .3 8.8 .3 5 1.2 .3 5 .3Z"],
    ["M9.7 5C9.7 8.8 8.8 9.7 5 9.7S.3 8.8 .3 5C.7 8 1.8 8.6 5 8.6S9.3 8 9.7 5Z", "#00000038"],
    [
      "M1.3 3.4C1.3 1.7 2.2 1.1 5 1.1H6.4C6.9 1.1 6.9 1.8 6.4 1.8H5C2.6 1.8 2 2.2 1.3 3.4Z",
      "#ffffffb0",
    ],
  ),
  neon(context, { cells, size, colour, well }) {
    const edge = Math.max(1, size / 9);
    const path = new Path2D(outline(cells, { size, inset: edge, radius: size / 5 }));
    context.fillStyle = well;
    context.fill(path);
    Object.assign(context, { fillStyle: colour, strokeStyle: colour, lineWidth: edge });
    context.stroke(path);
    context.save();
    context.clip(path);
    context.globalAlpha = 0.24;
    context.fill(path);
    context.lineWidth = 3 * edge;
    context.stroke(path);
    context.restore();
    return theme() === "dark" ? "#ffffffe0" : undefined;
  },
};
