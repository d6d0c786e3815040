// The sound of each event.

import { tone } from "./synth.js";

/** A major pentatonic scale, which a combo climbs. */
const SCALE = [0, 2, 4, 7, 9, 12, 14, 16, 19, 21, 24, 26, 28];

let lastMove = 0;
let lastDrop = 0;

/**
 * @param {number[]} notes
 * @param {number} step milliseconds between them
 * @param {Parameters<typeof tone>[1]} [shape]
 */
function run(notes, step, shape) {
  notes.forEach((note, index) => {
    tone(note, { ms: 320, gain: 0.26, ...shape, delay: index * step });
  });
}

export const cues = {
  count: () => tone(7, { ms: 180 }),
  go: () => run([12, 19], 0, { ms: 450 }),
  win: () => run([0, 4, 7, 12, 16, 19, 24], 75, { ms: 520 }),
  lose: () => run([7, 3, 0, -5], 130, { ms: 480 }),
  knockOut: () => run([19, 24], 60, { wave: "square", gain: 0.07 }),
  notice: () => run([12, 16], 80, { wave: "sine" }),
};

/** @param {import("../types/engine.js").Effect} event on the player's own board */
export function soundEffect(event) {
  switch (event.type) {
    case "moved":
      return move();
    case "turned":
      if (event.spin === "none") return tone(14, { ms: 55, gain: 0.12, slide: 3 });
      return run([19, 26], 35, { ms: 130, gain: 0.16 });
    case "held":
      return tone(2, { ms: 120, gain: 0.2, slide: 7, wave: "sine" });
    case "hard_dropped":
      lastDrop = performance.now();
      return tone(-10, { ms: 150, gain: 0.6, slide: -16, wave: "sine" });
    case "locked":
      // After a hard drop, the lock makes no sound of its own.
      if (performance.now() - lastDrop < 40) return;
      return tone(-5, { ms: 55, gain: 0.18, slide: -4 });
    case "cleared":
      return clear(event.clear);
    case "garbage_queued":
      return run([-2, -2], 90, { ms: 90, wave: "square", gain: 0.06 });
    case "garbage_rose":
      return tone(-22, { ms: 240, gain: 0.16, slide: 7, wave: "sawtooth" });
    case "level_up":
      return run([12, 16, 19, 24], 65, { wave: "sine" });
  }
}

/** An instant repeat crosses the well in one frame, and should click once. */
function move() {
  const now = performance.now();
  if (now - lastMove > 20) tone(19, { ms: 30, gain: 0.08, wave: "sine" });
  lastMove = now;
}

/** @param {import("../types/engine.js").Clear} clear */
function clear({ lines, spin = "none", perfect, combo = 0 }) {
  const root = SCALE[Math.min(combo, SCALE.length - 1)];
  const chord = perfect ? [0, 4, 7, 12, 16, 19, 24] : [0, 7, 12, 16].slice(0, lines);
  run(
    chord.map((note) => root + note),
    45,
  );
  if (spin !== "none") tone(root + 24, { ms: 360, gain: 0.14, slide: 5, wave: "sine" });
}
