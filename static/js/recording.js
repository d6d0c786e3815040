// A replay file, opened in the engine.

import { loadEngine } from "./engine.js";
import { ApiError, api } from "./net/api.js";

/** @import { Frame, Placement, Position, ReplaySummary } from "./types/engine.js" */

export class Recording {
  #playback;

  /**
   * Frees the engine's memory when the signal aborts.
   * @param {Blob} file
   * @param {AbortSignal} signal
   */
  static async open(file, signal) {
    const { Playback } = await loadEngine();
    // One byte too many is enough to be refused.
    const bytes = new Uint8Array(await file.slice(0, Playback.max_bytes() + 1).arrayBuffer());
    signal.throwIfAborted();
    const playback = withCode(() => new Playback(bytes));
    signal.addEventListener("abort", () => playback.free());
    return new Recording(playback, file);
  }

  /**
   * @param {string} id
   * @param {AbortSignal} signal
   */
  static async fetch(id, signal) {
    const [text] = await Promise.all([
      api(`replays/${encodeURIComponent(id)}`, { signal, text: true }),
      loadEngine(),
    ]);
    return Recording.open(new Blob([text]), signal);
  }

  /**
   * @param {import("../pkg/stackfeud.js").Playback} playback
   * @param {Blob} file
   */
  constructor(playback, file) {
    this.#playback = playback;
    this.file = file;
    /** @type {ReplaySummary} */
    this.summary = JSON.parse(playback.summary());
  }

  /** Whether the logs give the result that the file claims. */
  holds() {
    return this.#playback.holds();
  }

  /** @param {number} round from 0 */
  selectRound(round) {
    this.#playback.select_round(round);
  }

  /**
   * Goes to a moment of the round. The frame has the boards that this changed.
   * @param {number} ms
   * @returns {Frame}
   */
  frame(ms) {
    return JSON.parse(this.#playback.frame(ms));
  }

  /**
   * @param {number} seat
   * @returns {Placement[]}
   */
  placements(seat) {
    return JSON.parse(this.#playback.placements(seat));
  }

  /**
   * @param {number} seat
   * @returns {Position}
   */
  position(seat) {
    return JSON.parse(this.#playback.position(seat));
  }

  /** @param {number} seat */
  fumen(seat) {
    return withCode(() => this.#playback.fumen(seat));
  }
}

/**
 * Makes a call to the engine that refuses with a bare code, and throws what `errorText` can translate.
 * @template Result
 * @param {() => Result} call
 */
export function withCode(call) {
  try {
    return call();
  } catch (error) {
    throw error instanceof Error ? new ApiError(error.message, error.message) : error;
  }
}
