// One playing of a piece, round and round. It works on any audio context, live or offline.

import { Instruments } from "./instruments.js";
import { CHORDS, PIECES } from "./pieces.js";

const STEPS_IN_BAR = 16;
/** The white keys, at their semitones above C. */
const KEYS = "c.d.ef.g.a.b";
const FADE_SECONDS = 0.12;

export class Rendition {
  /** How many sixteenths have been scheduled. */
  steps = 0;
  /** @type {import("./pieces.js").Piece} */
  #piece;
  #fader;
  #instruments;
  /** When the next step sounds, on the context's clock. */
  #next = 0;

  /**
   * @param {import("./pieces.js").PieceName} name
   * @param {AudioNode} output
   */
  constructor(name, output) {
    this.name = name;
    this.#piece = PIECES[name];
    this.#fader = new GainNode(output.context);
    this.#fader.connect(output);
    this.#instruments = new Instruments(this.#fader);
  }

  /**
   * Schedules the steps that begin before `time`.
   * @param {number} time on the context's clock
   * @param {number} tension 0 to 1: it raises the tempo and brings more parts in
   */
  playUntil(time, tension) {
    const [calm, tense] = this.#piece.tempo;
    const stepSeconds = 60 / (calm + (tense - calm) * tension) / 4;
    // After a stall it goes on from where it was, and does not rush to catch up.
    this.#next = Math.max(this.#next, this.#fader.context.currentTime + 0.02);
    while (this.#next < time) {
      this.#playStep(stepSeconds, tension);
      this.#next += stepSeconds;
      this.steps++;
    }
  }

  stop() {
    this.#fader.gain.setTargetAtTime(0, this.#fader.context.currentTime, FADE_SECONDS);
    setTimeout(() => this.#fader.disconnect(), 8000 * FADE_SECONDS);
  }

  /**
   * @param {number} seconds
   * @param {number} tension
   */
  #playStep(seconds, tension) {
    const { bars, parts, lead } = this.#piece;
    const step = this.steps % STEPS_IN_BAR;
    const bar = bars[Math.floor(this.steps / STEPS_IN_BAR) % bars.length];
    const [chordName, ...tune] = bar.trim().split(/ +/);
    const chord = CHORDS[chordName];

    const quavers = step % 2 === 0 ? lengthAt(tune, step / 2) : 0;
    if (quavers > 0) {
      const [key, octave] = tune[step / 2];
      const note = KEYS.indexOf(key) + 12 * (Number(octave) - 4);
      this.#instruments.play(lead, note, this.#next, 2 * quavers * seconds);
    }
    for (const { on, plays, octave = 0, from = 0, until = Infinity } of parts) {
      const length = lengthAt(plays, step);
      if (length === 0 || tension < from || tension >= until) continue;
      const index = Number(plays[step]) || 0;
      const note = chord[index % chord.length] + 12 * (octave + Math.floor(index / chord.length));
      this.#instruments.play(on, note, this.#next, length * seconds);
    }
  }
}

/**
 * The length of the note that begins at a mark, or 0 if none does.
 * @param {string | string[]} marks
 * @param {number} at
 */
function lengthAt(marks, at) {
  if (marks[at] === "." || marks[at] === "-") return 0;
  let length = 1;
  while (marks[at + length] === "-") length++;
  return length;
}

/**
 * The gain for a volume setting, on the same curve as the cues'.
 * @param {number} percent
 */
export function gainFor(percent) {
  return (percent / 100) ** 2;
}
