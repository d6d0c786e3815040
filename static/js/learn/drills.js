// Openers to build on an outline. Their words are in `locales/learn`.

import { mirrorDiagram, mirrorPieces, readDiagram } from "./diagram.js";

/**
 * @import { Goal, Task } from "../types/goal.js"
 *
 * @typedef {object} Drill
 * @property {string} id its address
 * @property {string} diagram see diagram.js; small letters are pieces of the second bag
 * @property {number} outlined how many pieces go on the outline before the finish
 * @property {Goal} goal
 * @property {[queue: string, order: string][]} deals pieces as they come, and a way to play them
 */

export const BAG = 7;

/** @type {Drill[]} */
export const DRILLS = [
  {
    id: "first-quad",
    diagram: `
      IlllStttTi
      IlLLSStTTi
      IOOLJSZZTi
      IOOLJJJZZi`,
    outlined: 9,
    goal: { type: "quad" },
    deals: [
      ["IOJSZLT TLI", "IOJSZLT tli"],
      ["JTSIOLZ TIL", "JSIOLZT tli"],
      ["ISOJZTL LIT", "IOJZTLS lti"],
    ],
  },
  {
    id: "tki",
    diagram: `
      ...JJJ....
      L..ZZJS...
      L***ZZSSOO
      LL*IIIISOO`,
    outlined: 6,
    goal: { type: "t_spin", count: 2 },
    deals: [
      ["OITLSZJ", "OILSZJ*"],
      ["ZLOISJT", "LOISZJ*"],
      ["TIZLSJO", "IZLSJO*"],
    ],
  },
  {
    id: "perfect-clear",
    diagram: `
      LLLIiiiiSS
      LOOIlllSST
      JOOIltZZTT
      JJJItttZZT`,
    outlined: 6,
    goal: { type: "perfect_clear" },
    deals: [
      ["JZTOLSI TLI", "JZTOLS tlIi"],
      ["TZOJISL TLI", "ZTJOSL tlIi"],
      ["TJZSOIL TLI", "JZTOSL tlIi"],
    ],
  },
  {
    id: "dt-cannon",
    diagram: `
      ..lls....i
      ...lssoo.i
      jj+lTsoozi
      j++TTTIzzi
      j***ZJIzSS
      OO*ZZJISSL
      OO+ZJJILLL`,
    outlined: 13,
    goal: { type: "t_spin", count: 3 },
    deals: [
      ["JZTOLSI TSZJILO T", "JZTOLSI szjilo *+"],
      ["JOISLTZ ZLOISJT T", "JOILSZT lzisjo *+"],
      ["OZJLTIS ZSOIJLT T", "OJLZIST szijlo *+"],
    ],
  },
];

/** Each deal as it is written, and then each in the mirror. @param {Drill} drill */
export function roundsOf({ deals }) {
  return Array.from({ length: 2 * deals.length }, (_, index) => index + 1);
}

/**
 * @param {Drill} drill
 * @param {number} round counts from 1
 * @returns {Task}
 */
export function drillTask({ diagram, outlined, goal, deals }, round) {
  const mirrored = round > deals.length;
  const [queue, order] = deals[(round - 1) % deals.length].map((marks) =>
    (mirrored ? mirrorPieces(marks) : marks).replaceAll(" ", ""),
  );
  const { rows, solution } = readDiagram(mirrored ? mirrorDiagram(diagram) : diagram, order);
  return { rows, queue, goal, solution, conditions: { outline: solution.slice(0, outlined) } };
}
