// Lessons and drills are written as diagrams: the field with the whole solution drawn in, as if no
// row were ever cleared. Rows run from the top and are apart by white space.
//
//   .     empty
//   G     there from the start
//   T, t  a piece of the solution; the small letter is a second piece of that kind
//   *, +  a T that is spun in

/**
 * @import { Kind } from "../types/engine.js"
 * @import { Move } from "../types/goal.js"
 */

const SPINS = "*+";

/** @type {Record<string, string>} */
const MIRROR_IMAGES = { L: "J", J: "L", S: "Z", Z: "S", l: "j", j: "l", s: "z", z: "s" };

/** @param {string} diagram @returns {string[]} top first */
function rowsOf(diagram) {
  return diagram.trim().split(/\s+/);
}

/**
 * @param {string} diagram
 * @param {string} order the solution's marks, in the order of play
 * @returns {{ rows: string[], solution: Move[] }} the start and the moves, as a task holds them
 */
export function readDiagram(diagram, order) {
  const drawn = rowsOf(diagram).reverse();
  const solution = [...order].map((mark, index) => {
    const placed = `G${order.slice(0, index)}`;
    const standing = drawn.filter((row) => [...row].some((cell) => !placed.includes(cell)));
    const cells = /** @type {Move["cells"]} */ (
      standing.flatMap((row, y) => [...row].flatMap((cell, x) => (cell === mark ? [[x, y]] : [])))
    );
    return /** @type {Move} */ (
      SPINS.includes(mark)
        ? { kind: "T", cells, spin: "full" }
        : { kind: /** @type {Kind} */ (mark.toUpperCase()), cells }
    );
  });
  return { rows: drawn.map((row) => row.replace(/[^G]/g, ".")), solution };
}

/** @param {string} marks pieces, each replaced by its mirror image */
export function mirrorPieces(marks) {
  return marks.replace(/[ljsz]/gi, (mark) => MIRROR_IMAGES[mark]);
}

/** @param {string} diagram */
export function mirrorDiagram(diagram) {
  return rowsOf(mirrorPieces(diagram))
    .map((row) => [...row].reverse().join(""))
    .join(" ");
}
