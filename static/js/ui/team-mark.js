// What tells teams apart: each has a colour, and a shape that its name describes.

import { t } from "../i18n.js";
import { h, svg } from "./dom.js";
import { useStyles } from "./resources.js";

/** A moon, a star, a leaf and a bolt. */
const SHAPES = [
  "M13 2a10 10 0 1 0 9 13A8.5 8.5 0 0 1 13 2",
  "m12 1 3.2 7.4 7.8.6-6 5.3 1.9 7.7-6.9-4.2L5.1 22 7 14.3 1 9l7.8-.6z",
  "M22 2C9 2 3 7 4 18l-3 3 2 2 3-3c11 1 16-5 16-18",
  "M14 1 3 14h7l-1 9L21 9h-7z",
];

/** @param {number} team */
export function teamName(team) {
  return t(`team.name_${team}`);
}

/**
 * @param {number | undefined} team
 * @param {boolean} [named] whether its name is written beside it
 */
export function teamMark(team, named = false) {
  if (team === undefined) return null;
  useStyles("teams");
  const words = named ? { "aria-hidden": true } : { role: "img", "aria-label": teamName(team) };
  const look = { class: "team-mark", "data-team": team, viewBox: "0 0 24 24" };
  // Its own size holds until the sheet has come.
  return svg(
    "svg",
    { ...look, ...words, width: "1em", height: "1em" },
    svg("path", { d: SHAPES[team] }),
  );
}

/**
 * The mark and the name.
 * @param {number} team
 */
export function teamLabel(team) {
  const name = h("span", { class: "name" }, teamName(team));
  return h("span", { class: "team-label", "data-team": team }, teamMark(team, true), name);
}
