// Line icons on a 24-unit grid, in the colour of the text around them.

import { svg } from "./dom.js";

const PATHS = {
  back: "M19 12H5m6-6-6 6 6 6",
  bolt: "M13 3 5 14h6l-1 7 9-11h-6z",
  book: "M12 7Q9 4 3 5v13q6-1 9 2 3-3 9-2V5q-6-1-9 2v13",
  bot: "M5 9h14v10H5zM12 9V5m-3 8v2m6-2v2M2 13v2m20-2v2",
  bracket: "M3 4h6v6H3m0 4h6v6H3M9 7h6v10H9m6-5h6",
  chat: "M4 5h16v11h-9l-4 4v-4H4z",
  check: "m5 13 4 4L19 7",
  close: "M6 6l12 12M18 6 6 18",
  crown: "M5 18 3 7l5 4 4-6 4 6 5-4-2 11z",
  down: "m6 9 6 6 6-6",
  download: "M12 4v11m-5-5 5 5 5-5M5 20h14",
  eye: "M2 12q4-7 10-7t10 7q-4 7-10 7T2 12m10-2.5a2.5 2.5 0 1 0 0 5 2.5 2.5 0 0 0 0-5",
  flag: "M5 21V4h13l-3 4 3 4H5",
  gamepad:
    "M7 7h10q3.5 0 4.5 7t-4.5 3l-1.5-1.5h-7L7 17q-5.5 4-4.5-3T7 7m.5 2.5v4m-2-2h4M15 12.5h.1m2.4-2h.1",
  gravity: "M12 4v12m-5-5 5 5 5-5M6 4v3m12-3v3M8 20h8",
  grid: "M4 4h16v16H4zM4 9.3h16M4 14.7h16M9.3 4v16m5.4-16v16",
  keyboard: "M3 8h18v10H3zM7 12h.1M10.3 12h.1m3.3 0h.1M17 12h.1M9 15h6",
  hardDrop: "m7 4 5 5 5-5M7 10l5 5 5-5M5 20h14",
  help: "M12 3a9 9 0 1 0 0 18 9 9 0 0 0 0-18M9.5 9.5a2.5 2.5 0 1 1 3.5 2.3q-1 .5-1 1.7m0 3v.1",
  left: "m15 6-6 6 6 6",
  link: "m10 14 4-4m-3-3 1.5-1.5a4.2 4.2 0 0 1 6 6L17 13m-4 4-1.5 1.5a4.2 4.2 0 0 1-6-6L7 11",
  more: "M5 11v2h1v-2zm6.5 0v2h1v-2zM18 11v2h1v-2z",
  muted: "M4 10v4h3l5 4V6l-5 4zm12 0 5 4m0-4-5 4",
  pause: "M8 5v14M16 5v14",
  pencil: "M4 20l1-5L16 4l4 4L9 19zM14 6l4 4",
  play: "M8 5v14l11-7z",
  plus: "M12 5v14M5 12h14",
  projector: "M3 5h18v11H3zM8 20h8m-4-4v4",
  restart: "M5 5v14m14-14-7 7 7 7m-7-14-7 7 7 7",
  right: "m9 6 6 6-6 6",
  settings: "M4 7h9m4 0h3M4 17h3m4 0h9M15 4v6M9 14v6",
  sound: "M4 10v4h3l5 4V6l-5 4zm12-1q2 3 0 6m3-9q4 6 0 12",
  star: "m12 3 2.7 5.8 6.3.8-4.6 4.4 1.2 6.3-5.6-3.1-5.6 3.1 1.2-6.3L3 9.6l6.3-.8z",
  stepBack: "M6 5v14M19 5v14L9 12z",
  stepForward: "M18 5v14M5 5v14l10-7z",
  swap: "M4 8h15m-4-4 4 4-4 4m5 4H5m4-4-4 4 4 4",
  trophy: "M7 4h10v6a5 5 0 0 1-10 0zM7 6H3q0 5 4 5m10-5h4q0 5-4 5m-5 4v5m-4 0h8",
  turnLeft: "M4 4v5h5M4.5 9A8 8 0 1 1 4 13",
  turnRight: "M20 4v5h-5m4.5 0A8 8 0 1 0 20 13",
  undo: "M9 5 4 10l5 5m-5-5h10a5 5 0 0 1 0 10h-3",
  up: "m6 15 6-6 6 6",
  upload: "M12 15V4M7 9l5-5 5 5M5 20h14",
  user: "M12 4a4 4 0 1 0 0 8 4 4 0 0 0 0-8M4 21q1-6 8-6t8 6",
  users:
    "M9 5a3.5 3.5 0 1 0 0 7 3.5 3.5 0 0 0 0-7M2 20q1-5 7-5t7 5m0-15a3.5 3.5 0 0 1 0 7m3 3.5q2.5 1.5 3 4.5",
};

/** @typedef {keyof typeof PATHS} IconName */

/** @param {IconName} name */
export function icon(name) {
  return svg(
    "svg",
    { class: "icon", viewBox: "0 0 24 24", "aria-hidden": true },
    svg("path", { d: PATHS[name] }),
  );
}
