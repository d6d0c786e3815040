// The geometry of joined blocks: which cells form one shape, and that shape's rounded outline.
// Here y grows downwards.

/** @typedef {[x: number, y: number]} Cell */

/**
 * Splits a grid into shapes: neighbours with the same character join, and `.` is empty. Garbage
 * (`G`) joins only along its row, so that its lines can be counted.
 * @param {string[]} rows top first
 */
export function shapesIn(rows) {
  const left = rows.map((row) => [...row]);
  /** @type {{ mark: string, cells: Cell[] }[]} */
  const shapes = [];
  left.forEach((row, top) => {
    row.forEach((mark, start) => {
      if (mark === ".") return;
      /** @type {Cell[]} */
      const cells = [];
      /** @type {(x: number, y: number) => void} */
      const take = (x, y) => {
        if (left[y]?.[x] !== mark || (mark === "G" && y !== top)) return;
        left[y][x] = ".";
        cells.push([x, y]);
      };
      take(start, top);
      for (const [x, y] of cells) {
        take(x + 1, y);
        take(x - 1, y);
        take(x, y + 1);
        take(x, y - 1);
      }
      shapes.push({ mark, cells });
    });
  });
  return shapes;
}

/** Clockwise. Side `n` of a cell starts at `CORNERS[n]` and runs along `HEADINGS[n]`. */
const HEADINGS = [
  [1, 0],
  [0, 1],
  [-1, 0],
  [0, -1],
];
const CORNERS = [
  [0, 0],
  [1, 0],
  [1, 1],
  [0, 1],
];

/**
 * SVG path data around some cells, and around any holes among them.
 * @param {Cell[]} cells
 * @param {{ size: number, inset: number, radius: number }} measures in output units
 */
export function outline(cells, { size, inset, radius }) {
  const filled = new Set(cells.map(String));
  /** @type {(x: number, y: number) => boolean} */
  const has = (x, y) => filled.has(`${x},${y}`);
  const walked = new Set();
  let path = "";

  for (const start of cells) {
    if (has(start[0], start[1] - 1)) continue;
    let [x, y] = start;
    let side = 0;
    let command = "M";
    while (!walked.has(`${x},${y},${side}`)) {
      walked.add(`${x},${y},${side}`);
      const [dx, dy] = HEADINGS[side];
      const [cornerX, cornerY] = CORNERS[(side + 1) % 4];
      const end = [(x + cornerX) * size, (y + cornerY) * size];
      const convex = !has(x + dx, y + dy);
      const concave = !convex && has(x + dx + dy, y + dy - dx);
      if (concave) [x, y, side] = [x + dx + dy, y + dy - dx, (side + 3) % 4];
      else if (convex) side = (side + 1) % 4;
      else [x, y] = [x + dx, y + dy];
      if (!convex && !concave) continue;

      const [nx, ny] = HEADINGS[side];
      const px = end[0] - (dy + ny) * inset;
      const py = end[1] + (dx + nx) * inset;
      const bend = convex ? radius : radius / 3;
      path += `${command}${px - dx * bend} ${py - dy * bend}Q${px} ${py} ${px + nx * bend} ${py + ny * bend}`;
      command = "L";
    }
    if (command === "L") path += "Z";
  }
  return path;
}

/**
 * From the engine's rows, which count up from the floor, to the canvas's.
 * @param {Cell[]} cells
 * @returns {Cell[]}
 */
export function flipped(cells) {
  return cells.map(([x, y]) => [x, -y - 1]);
}
