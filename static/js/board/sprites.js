// Paints blocks. Each shape is painted once at each size, and copied from then on.

import { outline } from "../ui/shapes.js";
import { palette, repaintAfterReset } from "./palette.js";

/**
 * @import { Cell } from "../ui/shapes.js"
 * @import { Skin } from "./skins.js"
 * @typedef {"live" | "locked" | "ghost"} Finish
 * @typedef {[picture: HTMLCanvasElement, x: number, y: number]} Placed
 */

const MAX_SPRITES = 600;

/** A mark for every cell of a kind, on a 10-unit square, for those who cannot go by colour. */
const PATTERNS = /** @type {Record<string, string>} */ ({
  I: "M5 2.5V7.5",
  O: "M7.3 5a2.3 2.3 0 1 1 0-.01",
  T: "M5 2.9 7.4 7.1H2.6Z",
  L: "M2.5 5H7.5M5 2.5V7.5",
  J: "M2.5 3.6H7.5M2.5 6.4H7.5",
  S: "M2.8 7.2 7.2 2.8",
  Z: "M2.8 2.8 7.2 7.2M2.8 7.2 7.2 2.8",
  G: "M3.3 3.3h.01M6.7 3.3h.01M3.3 6.7h.01M6.7 6.7h.01",
});

/** @type {Map<string, HTMLCanvasElement>} */
const sprites = new Map();
/** @type {unknown} */
let paintedWith;

/**
 * The picture of one shape, and where it goes from the grid's origin: arguments for `drawImage`.
 * @param {string} kind an upper-case piece letter, or `G`
 * @param {Cell[]} cells y downwards
 * @param {number} size of a cell, in whole pixels
 * @param {Finish} finish
 * @returns {Placed}
 */
export function placeShape(kind, cells, size, finish) {
  if (paintedWith !== palette() || sprites.size > MAX_SPRITES) sprites.clear();
  paintedWith = palette();
  // Plain loops are faster here: this runs too seldom for the browser to optimise it.
  let left = Infinity;
  let top = Infinity;
  for (let n = 0; n < cells.length; n++) {
    if (cells[n][0] < left) left = cells[n][0];
    if (cells[n][1] < top) top = cells[n][1];
  }
  // Each row as a set of bits, so that the order of the cells does not matter.
  /** @type {number[]} */
  const rows = [];
  for (let n = 0; n < cells.length; n++) rows[cells[n][1] - top] |= 1 << (cells[n][0] - left);
  const key = `${kind} ${finish} ${size} ${rows}`;
  let sprite = sprites.get(key);
  if (!sprite) {
    sprite = paintShape(
      kind,
      cells.map(([x, y]) => [x - left, y - top]),
      size,
      finish,
      palette().skin,
    );
    repaintAfterReset(sprite);
    sprites.set(key, sprite);
  }
  return [sprite, left * size, top * size];
}

/**
 * @param {string} kind
 * @param {Cell[]} cells
 * @param {number} size
 * @param {Finish} finish
 * @param {Skin} [skin]
 */
export function paintShape(kind, cells, size, finish, skin = joined) {
  const canvas = document.createElement("canvas");
  canvas.width = (Math.max(...cells.map(([x]) => x)) + 1) * size;
  canvas.height = (Math.max(...cells.map(([, y]) => y)) + 1) * size;
  const context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  const { pieces, settings, well } = palette();

  if (finish === "ghost") {
    const { inset, edge, radius } = measures(size);
    const strength = settings.ghost / 50;
    const path = new Path2D(outline(cells, { size, inset: inset + edge / 2, radius }));
    Object.assign(context, { strokeStyle: pieces[kind], fillStyle: pieces[kind], lineWidth: edge });
    context.globalAlpha = Math.min(1, 0.85 * strength);
    context.stroke(path);
    context.globalAlpha = 0.1 * strength ** 2;
    context.fill(path);
    return canvas;
  }

  const markColour = skin(context, { cells, size, colour: pieces[kind], well }) ?? "#000000c0";
  context.globalCompositeOperation = "source-atop";
  if (finish === "locked") {
    context.fillStyle = well;
    context.globalAlpha = 0.14;
    context.fillRect(0, 0, canvas.width, canvas.height);
    context.globalAlpha = 1;
  }
  if (settings.patterns) {
    const mark = new Path2D(PATTERNS[kind]);
    Object.assign(context, { strokeStyle: markColour, lineCap: "round", lineJoin: "round" });
    context.lineWidth = kind === "G" ? 1.8 : 1.1;
    for (const [x, y] of cells) {
      context.setTransform(size / 10, 0, 0, size / 10, x * size, y * size);
      context.stroke(mark);
    }
  }
  return canvas;
}

/** @param {number} size of a cell */
function measures(size) {
  const [inset, edge] = [Math.max(0.5, Math.round(size / 30)), Math.max(1, Math.round(size / 14))];
  return { inset, edge, radius: size / 5 };
}

/** The usual skin: one shape with a soft top light. @type {Skin} */
function joined(context, { cells, size, colour }) {
  const { canvas } = context;
  const { inset, edge, radius } = measures(size);
  const path = new Path2D(outline(cells, { size, inset, radius }));
  context.fillStyle = colour;
  context.fill(path);
  // From here on, paint lands only on the shape.
  context.globalCompositeOperation = "source-atop";

  const light = context.createLinearGradient(0, 0, 0, canvas.height);
  light.addColorStop(0, "#ffffff24");
  light.addColorStop(1, "#0000001a");
  context.fillStyle = light;
  context.fill(path);

  // Faint seams let a player count cells inside a shape.
  context.fillStyle = "#00000014";
  for (let x = size; x < canvas.width; x += size) context.fillRect(x, 0, 1, canvas.height);
  for (let y = size; y < canvas.height; y += size) context.fillRect(0, y, canvas.width, 1);

  // The lit top and the shaded underside are the parts outside a shifted copy of the shape.
  for (const [shift, shade] of /** @type {const} */ ([
    [edge, "#ffffff66"],
    [-edge, "#00000033"],
  ])) {
    const rest = new Path2D();
    rest.rect(0, 0, canvas.width, canvas.height);
    rest.addPath(path, new DOMMatrix().translate(0, shift));
    context.fillStyle = shade;
    context.fill(rest, "evenodd");
  }
  return undefined;
}
