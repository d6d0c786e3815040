// A bracket, or a part of one: rounds from left to right, joined by lines.

import { h, svg } from "../ui/dom.js";
import { matchCard } from "./match-card.js";
import { roundName } from "./words.js";

/**
 * @import { Spot, Tree } from "./layout.js"
 * @import { Viewer } from "./match-card.js"
 */

/** The share of a column that its cards fill. The lines run in the rest. */
const CARD = 0.9;

/**
 * @param {Viewer} viewer
 * @param {Tree} tree
 */
export function treeView(viewer, { columns, rows }) {
  /** @param {Spot} spot */
  const item = ({ match, row }) =>
    h("li", { "data-key": match.id, "--row": row }, matchCard(viewer, match));
  const rounds = columns.map((spots) =>
    h(
      "section",
      null,
      h("h3", null, roundName(viewer.cup, spots[0].match)),
      h("ol", null, spots.map(item)),
    ),
  );
  const links = columns.flat().flatMap((to) => to.feeders.map((from) => ({ from, to })));
  const lines = [false, true].map((own) => {
    const drawn = links.filter(({ from }) => (from.match.winner === viewer.me) === own);
    return svg("path", {
      class: own && "own",
      d: drawn.map(({ from, to }) => link(from, to)).join(""),
    });
  });
  const box = { viewBox: `0 -0.5 ${columns.length} ${rows}`, preserveAspectRatio: "none" };
  return h(
    "div",
    { class: "tree", "--columns": columns.length, "--rows": rows, "--card": CARD },
    svg("svg", { ...box, "aria-hidden": true }, lines),
    rounds,
  );
}

/**
 * @param {Spot} from
 * @param {Spot} to
 */
function link(from, to) {
  return `M${from.column + CARD} ${from.row}H${to.column - (1 - CARD) / 2}V${to.row}H${to.column}`;
}
