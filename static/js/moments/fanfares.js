// The sound of each moment. They play over the cue of the event itself, and in its key.

import { tone } from "../sound/synth.js";

/**
 * @param {[note: number, delay: number, ms?: number][]} notes
 * @param {Parameters<typeof tone>[1]} shape
 */
function phrase(notes, shape) {
  for (const [note, delay, ms = 200] of notes) tone(note, { ...shape, delay, ms });
}

/** @type {Record<import("./spotter.js").Kind, () => void>} */
export const fanfares = {
  // Two heartbeats, between the countdown's ticks.
  match_point: () =>
    phrase(
      [250, 420, 1250, 1420].map((delay, beat) => [beat % 2 ? -15 : -12, delay, 260]),
      { gain: 0.4, slide: -3 },
    ),
  knock_out() {
    tone(-3, { ms: 420, gain: 0.1, slide: -26, wave: "sawtooth" });
    tone(-17, { ms: 500, gain: 0.25, slide: -10, wave: "sine" });
  },
  perfect: () =>
    phrase(
      [28, 31, 36, 31, 36, 40].map((note, index) => [note, 330 + 60 * index, 380]),
      { gain: 0.1, wave: "sine" },
    ),
  surge() {
    tone(-12, { ms: 600, gain: 0.12, slide: 36, wave: "sawtooth" });
    tone(-5, { ms: 600, gain: 0.06, slide: 36, wave: "square", delay: 40 });
  },
  // From minor up to major.
  comeback: () =>
    phrase(
      [-3, 0, 4, 7, 12, 16].map((note, index) => [note, 150 + 95 * index, 220 + 90 * index]),
      { gain: 0.2 },
    ),
  best: () =>
    phrase(
      [24, 28, 31].map((note) => [note, 620, 900]),
      { gain: 0.09, wave: "sine" },
    ),
  record() {
    const call = [12, 12, 12, 19, 16, 19];
    const delays = [650, 760, 870, 980, 1200, 1310];
    phrase(
      call.map((note, index) => [note, delays[index], 260]),
      { gain: 0.08, wave: "square" },
    );
    phrase(
      [12, 19, 24, 28].map((note) => [note, 1450, 1400]),
      { gain: 0.14 },
    );
  },
};
