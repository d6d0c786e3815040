// Where the viewer is in a replay, whose board it follows, and how time moves.

/** @import { Placement } from "../../types/engine.js" */

export const SPEEDS = [0.25, 0.5, 1, 1.5, 2, 4, 10];
/** How long the end of a round stays before the next begins. */
const BETWEEN_ROUNDS_MS = 1500;
/** After a longer gap the tab was hidden, and the replay goes on from where it was. */
const LONGEST_STEP_MS = 250;

/** Sends `change` for anything but the passing of time. */
export class Transport extends EventTarget {
  round = 0;
  seat = 0;
  ms = 0;
  speed = 1;
  playing = false;
  /** Of the followed seat in this round. @type {Placement[]} */
  placements = [];
  #recording;
  #lastFrame = performance.now();
  #rested = 0;

  /**
   * @param {import("../../recording.js").Recording} recording
   * @param {URLSearchParams} query may point at a moment, and then the replay waits there
   */
  constructor(recording, query) {
    super();
    this.#recording = recording;
    const { players, rounds } = recording.summary;
    /** @type {(name: string, list: unknown[]) => number | undefined} */
    const index = (name, list) => {
      const index = Number(query.get(name)) - 1;
      return index in list ? index : undefined;
    };
    this.seat =
      index("seat", players) ??
      Math.max(
        0,
        players.findIndex(({ place }) => place === 1),
      );
    this.showRound(index("round", rounds) ?? 0);
    this.seek(Math.round(Number(query.get("t")) * 1000) || 0);
    this.playing = !query.has("t");
  }

  get duration() {
    return this.#recording.summary.rounds[this.round].ms;
  }

  get ended() {
    return this.ms >= this.duration;
  }

  /** How many pieces the followed seat has placed by now. */
  get placed() {
    return this.placements.findLastIndex(({ ms }) => ms <= this.ms) + 1;
  }

  /** The query that points at this moment. */
  moment() {
    const { players, rounds } = this.#recording.summary;
    const query = new URLSearchParams();
    if (rounds.length > 1) query.set("round", String(this.round + 1));
    if (players.length > 1) query.set("seat", String(this.seat + 1));
    query.set("t", String(Math.floor(this.ms) / 1000));
    return query;
  }

  /** @param {number} now */
  advance(now) {
    const passed = Math.min(now - this.#lastFrame, LONGEST_STEP_MS) * this.speed;
    this.#lastFrame = now;
    if (!this.playing) return;
    this.#rested = this.ended ? this.#rested + passed : 0;
    this.ms = Math.min(this.ms + passed, this.duration);
    if (this.ended && this.#inLastRound()) this.toggle();
    else if (this.#rested > BETWEEN_ROUNDS_MS) this.showRound(this.round + 1);
  }

  toggle() {
    if (!this.playing && this.ended && this.#inLastRound()) this.showRound(0);
    this.playing = !this.playing;
    this.#changed();
  }

  /** @param {number} ms */
  seek(ms) {
    this.ms = Math.min(Math.max(ms, 0), this.duration);
  }

  /**
   * Pauses at the next or the previous lock.
   * @param {1 | -1} direction
   */
  step(direction) {
    const next = this.placements[this.placed]?.ms ?? this.duration;
    const previous = this.placements.findLast(({ ms }) => ms < Math.floor(this.ms))?.ms ?? 0;
    this.pauseAt(direction > 0 ? next : previous);
  }

  /** @param {number} ms */
  pauseAt(ms) {
    this.seek(ms);
    this.playing = false;
    this.#changed();
  }

  /** @param {number | undefined} speed */
  setSpeed(speed) {
    this.speed = speed ?? this.speed;
    this.#changed();
  }

  /** @param {number} round */
  showRound(round) {
    if (!(round in this.#recording.summary.rounds)) return;
    this.#recording.selectRound(round);
    this.round = round;
    this.ms = 0;
    this.follow(this.seat);
  }

  /** @param {number} seat */
  follow(seat) {
    this.seat = seat;
    this.placements = this.#recording.placements(seat);
    this.#changed();
  }

  #inLastRound() {
    return this.round === this.#recording.summary.rounds.length - 1;
  }

  #changed() {
    this.dispatchEvent(new Event("change"));
  }
}
