// The three pieces. All keep to the white keys, as the cues do, so that a combo is in tune with them.

/**
 * @typedef {object} Part An accompanying voice, which plays the same figure over each bar's chord.
 * @property {import("./instruments.js").Instrument} on
 * @property {string} plays sixteen steps: a digit is that note of the chord, counting upwards from
 *   0 and on into the next octave; `x` is a drum's beat; `-` holds and `.` rests
 * @property {number} [octave] from the chord's own
 * @property {number} [from] the tension at which it comes in
 * @property {number} [until] the tension at which it stops
 *
 * @typedef {object} Piece
 * @property {[calm: number, tense: number]} tempo in beats a minute
 * @property {import("./instruments.js").Instrument} lead
 * @property {string[]} bars each a chord, and then the tune's eight quavers
 * @property {Part[]} parts
 */

/** In semitones from middle C. @type {Record<string, number[]>} */
export const CHORDS = {
  C: [-12, -8, -5, -1],
  Dm: [-10, -7, -3, 0],
  Em: [-8, -5, -1, 2],
  F: [-7, -3, 0, 4],
  G: [-5, -1, 2, 4],
  Am: [-15, -12, -8, -5],
};

/** @satisfies {Record<string, Piece>} */
export const PIECES = {
  menu: {
    tempo: [84, 84],
    lead: "bell",
    bars: [
      "F  a4 -  c5 -  e5 -  -  d5",
      "Em b4 -  -  -  g4 -  -  . ",
      "Dm f4 -  a4 -  c5 -  -  d5",
      "C  b4 -  g4 -  e4 -  -  . ",
      "F  a4 -  c5 -  e5 -  f5 - ",
      "G  d5 -  -  e5 d5 -  b4 - ",
      "Am c5 -  -  b4 a4 -  -  - ",
      "Am .  .  .  .  e4 g4 a4 c5",
      "Dm d5 -  -  c5 a4 -  f4 - ",
      "G  g4 -  b4 -  d5 -  -  . ",
      "Em e5 -  -  d5 b4 -  g4 - ",
      "Am a4 -  c5 -  e5 -  -  . ",
      "F  e5 -  c5 -  a4 -  c5 - ",
      "G  d5 -  b4 -  g4 -  a4 b4",
      "C  c5 -  -  -  -  -  -  - ",
      "C  .  .  .  .  .  .  .  . ",
    ],
    parts: [
      { on: "bass", plays: "0-------..2---..", octave: -1 },
      { on: "pad", plays: "1---------------" },
      { on: "pad", plays: "3---------------" },
      { on: "pluck", plays: "..2-4-..5-..4-2-" },
    ],
  },

  solo: {
    tempo: [108, 136],
    lead: "reed",
    bars: [
      "Dm d5 -  .  a4 c5 -  d5 . ",
      "Dm f5 -  e5 c5 d5 -  .  . ",
      "G  b4 -  .  g4 b4 -  d5 . ",
      "G  e5 -  d5 b4 g4 -  .  . ",
      "F  a4 -  .  c5 e5 -  f5 . ",
      "C  e5 -  c5 g4 c5 -  d5 . ",
      "Am e5 -  -  c5 a4 -  g4 - ",
      "Am a4 -  -  -  .  .  .  . ",
      "F  c5 -  a4 c5 f5 -  e5 - ",
      "G  d5 -  b4 g4 d5 -  f5 - ",
      "Em e5 -  -  d5 b4 -  g4 b4",
      "Am c5 -  -  b4 a4 -  .  . ",
      "Dm f4 a4 d5 -  .  c5 d5 f5",
      "G  e5 -  d5 -  b4 -  g4 - ",
      "Am a4 -  c5 -  e5 -  c5 - ",
      "Am a4 -  -  -  .  .  b4 c5",
    ],
    parts: [
      { on: "bass", plays: "0--...0-..2-0-..", octave: -1, until: 0.5 },
      { on: "bass", plays: "0-0-4-0-0-2-4-2-", octave: -1, from: 0.5 },
      { on: "pad", plays: "1---------------" },
      { on: "pad", plays: "2---------------" },
      { on: "kick", plays: "x.......x......." },
      { on: "kick", plays: "....x.......x...", from: 0.7 },
      { on: "hat", plays: "..x...x...x...x." },
      { on: "snare", plays: "....x.......x...", from: 0.25 },
      { on: "pluck", plays: "4-2-3-2-4-2-5-2-", from: 0.4 },
      { on: "hat", plays: ".x.x.x.x.x.x.x.x", from: 0.85 },
    ],
  },

  versus: {
    tempo: [128, 158],
    lead: "reed",
    bars: [
      "Am a4 .  a4 e5 -  d5 c5 d5",
      "Am e5 -  -  a4 -  .  g4 a4",
      "F  c5 .  c5 f5 -  e5 c5 a4",
      "G  b4 -  -  d5 -  .  b4 g4",
      "Am a4 .  a4 e5 -  d5 c5 d5",
      "Am e5 -  -  c5 -  .  e5 d5",
      "F  c5 -  a4 c5 -  d5 c5 a4",
      "Em b4 -  -  -  e4 -  .  . ",
      "F  f5 -  -  e5 -  -  c5 - ",
      "G  d5 -  -  b4 -  -  g4 - ",
      "Am e4 -  a4 -  c5 -  d5 - ",
      "C  e5 -  -  c5 -  -  .  . ",
      "Dm f5 -  -  e5 -  -  d5 - ",
      "F  c5 -  -  d5 -  -  e5 - ",
      "G  d5 -  b4 d5 -  b4 g4 - ",
      "G  b4 -  -  -  d5 -  b4 g4",
    ],
    parts: [
      { on: "bass", plays: "0-.0-.0-0-.0-.2-", octave: -1, until: 0.6 },
      { on: "bass", plays: "0-400-400-400-42", octave: -1, from: 0.6 },
      { on: "pad", plays: "2---------------" },
      { on: "kick", plays: "x...x...x...x..." },
      { on: "hat", plays: "..x...x...x...x." },
      { on: "snare", plays: "....x.......x...", from: 0.2 },
      { on: "pluck", plays: "..1-..2-..1-..2-", until: 0.45 },
      { on: "pluck", plays: "4212421242124252", from: 0.45 },
      { on: "hat", plays: ".x.x.x.x.x.x.x.x", from: 0.75 },
      { on: "snare", plays: "..............xx", from: 0.9 },
    ],
  },
};

/** @typedef {keyof typeof PIECES} PieceName */
