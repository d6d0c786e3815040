// The lessons, in the order of the course. Their words are in `locales/learn`.

import { readDiagram } from "./diagram.js";

/**
 * @import { GameKey } from "../settings/schema.js"
 * @import { Task } from "../types/goal.js"
 *
 * @typedef {object} Lesson
 * @property {string} id its address, and its key in a player's progress
 * @property {(typeof CHAPTERS)[number]} chapter
 * @property {GameKey[]} keys the controls that it names
 * @property {string} diagram see diagram.js
 * @property {string} order of the diagram's pieces in the solution
 * @property {boolean} [outlined] every piece must go where the diagram has it
 * @property {Omit<Task, "rows" | "solution">} task
 */

export const CHAPTERS = /** @type {const} */ (["controls", "stacking", "attack"]);

/** @type {Lesson[]} */
export const LESSONS = [
  {
    id: "move",
    chapter: "controls",
    keys: ["left", "right", "hard_drop"],
    diagram: `
      OO......oo
      OOGIIIIGoo`,
    order: "IOo",
    outlined: true,
    task: { queue: "IOO", goal: { type: "lines", count: 1 } },
  },
  {
    id: "turn",
    chapter: "controls",
    keys: ["rotate_cw", "rotate_ccw"],
    diagram: `
      .LL.....JJ
      GGLGTTTGJG
      GGLGGTGGJG`,
    order: "JLT",
    outlined: true,
    task: { queue: "JLT", goal: { type: "lines", count: 2 } },
  },
  {
    id: "hold",
    chapter: "controls",
    keys: ["hold"],
    diagram: `
      GG........
      GGGGOOGGGG
      GGGGOOGGGG
      GGGGGGIIII`,
    order: "OI",
    task: { queue: "IOS", pieces: 2, goal: { type: "lines", count: 3 } },
  },
  {
    id: "tuck",
    chapter: "controls",
    keys: ["soft_drop", "left", "hard_drop"],
    diagram: `
      GG......GG
      GGLOOGGGGG
      LLLOOGGGGG`,
    order: "LO",
    task: { queue: "LO", goal: { type: "lines", count: 2 } },
  },
  {
    id: "flat",
    chapter: "stacking",
    keys: ["rotate_cw", "rotate_ccw", "hold"],
    diagram: `
      ......T...
      ZZ.OO.TTSS
      JZZOO.TSSL
      JJJIIIILLL`,
    order: "IJLZSOT",
    task: {
      queue: "IJLZSOT",
      goal: { type: "pieces", count: 7 },
      conditions: { no_holes: true, max_height: 4 },
    },
  },
  {
    id: "quad",
    chapter: "stacking",
    keys: ["hold", "rotate_cw"],
    diagram: `
      GG........
      GGGGLLLOOI
      GGGGLGGOOI
      GGGGGGGGGI
      GGGGGGGGGI`,
    order: "LOI",
    task: { queue: "ILO", goal: { type: "quad" } },
  },
  {
    id: "dig",
    chapter: "stacking",
    keys: ["rotate_cw", "rotate_ccw", "hold"],
    diagram: `
      .....JJ...
      ..LLLJTTT.
      GGGGGGGTGG
      GGLGGGGGGG
      GGGGGJGGGG`,
    order: "TLJ",
    task: { queue: "TLJIS", goal: { type: "dig", count: 3 } },
  },
  {
    id: "finesse",
    chapter: "stacking",
    keys: ["left", "right"],
    diagram: `
      .oo.......
      .oo...L.OO
      IIIILLL.OO`,
    order: "OILo",
    outlined: true,
    task: {
      queue: "OILO",
      goal: { type: "pieces", count: 4 },
      conditions: { finesse: true },
      strokes: [
        { key: "right", held: true },
        { key: "hard_drop" },
        { key: "left", held: true },
        { key: "hard_drop" },
        { key: "right" },
        { key: "hard_drop" },
        { key: "left", held: true },
        { key: "right" },
        { key: "hard_drop" },
      ],
    },
  },
  {
    id: "t-spin",
    chapter: "attack",
    keys: ["rotate_cw", "soft_drop", "hard_drop"],
    diagram: `
      GGGG......
      GGG***GGGG
      GGGG*GGGGG`,
    order: "*",
    task: { queue: "T", goal: { type: "t_spin", count: 2 } },
  },
  {
    id: "t-slot",
    chapter: "attack",
    keys: ["hold", "rotate_cw", "soft_drop"],
    diagram: `
      .J........
      .JJJ......
      GGG***GGOO
      GGGG*GGGOO`,
    order: "OJ*",
    task: { queue: "TOJ", goal: { type: "t_spin", count: 2 } },
  },
  {
    id: "back-to-back",
    chapter: "attack",
    keys: ["hold", "rotate_cw", "soft_drop"],
    diagram: `
      GGGG......
      GGG***GGGG
      GGGG*GGGGG
      GGGGIGGGGG
      GGGGIGGGGG
      GGGGIGGGGG
      GGGGIGGGGG`,
    order: "*I",
    task: { queue: "IT", goal: { type: "back_to_back", count: 2 } },
  },
  {
    id: "cancel",
    chapter: "attack",
    keys: ["hold", "rotate_cw"],
    diagram: `
      GGG.......
      GGGGGGGGOO
      GGGGGGGGOO
      GGGGGGGGGI
      GGGGGGGGGI
      GGGGGGGGGI
      GGGGGGGGGI`,
    order: "OI",
    task: { queue: "SOI", pieces: 2, incoming: 5, goal: { type: "cancel", count: 5 } },
  },
];

/** @param {Lesson} lesson @returns {Task} */
export function lessonTask({ diagram, order, outlined, task }) {
  const { rows, solution } = readDiagram(diagram, order);
  const conditions = { ...task.conditions, outline: outlined ? solution : [] };
  return { ...task, rows, solution, conditions };
}
