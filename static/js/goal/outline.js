// Outlines of pieces, drawn over a board's well.

import { COLUMNS } from "../board/well.js";
import { fill, svg } from "../ui/dom.js";
import { useStyles } from "../ui/resources.js";
import { flipped, outline } from "../ui/shapes.js";

useStyles("goal");

const MEASURES = { size: 10, inset: 1, radius: 2 };

export class Outline {
  element = svg("svg", {
    class: "goal-outline",
    // The floor's row. Higher cells overflow it.
    viewBox: `0 ${-MEASURES.size} ${COLUMNS * MEASURES.size} ${MEASURES.size}`,
    "aria-hidden": true,
  });

  /** @param {import("../board/view.js").BoardView} view */
  constructor(view) {
    view.overlay.before(this.element);
  }

  /** @param {import("../types/engine.js").PieceFrame[]} pieces none takes the outline away */
  show(pieces) {
    const paths = pieces.map(({ kind, cells }) =>
      svg("path", {
        d: outline(flipped(cells), MEASURES),
        "--block": `var(--piece-${kind.toLowerCase()})`,
        "data-kind": kind,
        "data-cells": cells.join(" "),
      }),
    );
    fill(this.element, paths);
  }
}
