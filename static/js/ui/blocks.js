// Small pictures made of the game's blocks, written as rows of text.

import { svg } from "./dom.js";
import { outline, shapesIn } from "./shapes.js";

const MEASURES = { size: 10, inset: 0.5, radius: 2.5 };

/**
 * @param {string} picture rows from the top, apart by spaces. A piece's letter in either case or
 *   `G` is a block, `*` the outline of a T-coloured ghost, `.` nothing.
 */
export function blocks(picture) {
  const rows = picture.trim().split(/\s+/);
  const shapes = shapesIn(rows).map(({ mark, cells }) => {
    const d = outline(cells, MEASURES);
    if (mark === "*") return svg("path", { d, class: "ghost", "--block": "var(--piece-t)" });
    return svg(
      "g",
      { "--block": `var(--piece-${mark.toLowerCase()})` },
      svg("path", { d, class: "light", transform: "translate(0 -0.45)" }),
      svg("path", { d, class: "body", transform: "translate(0 0.45)" }),
    );
  });
  const viewBox = `0 0 ${rows[0].length * MEASURES.size} ${rows.length * MEASURES.size}`;
  return svg("svg", { class: "blocks", viewBox, "aria-hidden": true }, shapes);
}

export function wordmark() {
  const mark = blocks(`
    III.TTT.SSS.JJJ.O..OO.LLL.ZZZ.L.L.ZZ.
    I....T..S.S.J...O.OO..L...Z...L.L.Z.Z
    III..T..SSS.J...OOO...LL..ZZ..L.L.Z.Z
    ..I..T..S.S.J...O.OO..L...Z...L.L.Z.Z
    III..T..S.S.JJJ.O..OO.L...ZZZ.LLL.ZZ.`);
  mark.classList.add("wordmark");
  return mark;
}
