// A replay file, opened in the engine.

import { loadEngine } from "./engine.js";
import { playerName } from "./format.js";
import { t } from "./i18n.js";
import { ApiError, api } from "./net/api.js";

/** @import { Placement, Position, ReplaySummary, ReplayTerms } from "./types/engine.js" */
/** @import { Frame } from "./types/room.js" */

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
    const start = file.slice(0, Playback.max_bytes() + 1);
    const buffer = await start.arrayBuffer().catch((error) => {
      throw new ApiError("file_unreadable", String(error));
    });
    signal.throwIfAborted();
    const playback = withCode(() => new Playback(new Uint8Array(buffer)));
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
    /** @type {ReplaySummary & ReplayTerms} */
    this.summary = JSON.parse(playback.summary());
    for (const player of this.summary.players)
      player.name = playerName(player) || t("profile.deleted");
  }

  /** Whether the logs give the result that the file claims. */
  holds() {
    return this.#playback.holds();
  }

  /** Whether it was played under the rules of the mode that it names. */
  followsItsMode() {
    return this.#playback.follows_its_mode();
  }

  /**
   * None for a file that only the engine can read, such as one in UTF-16.
   * @returns {Promise<import("./types/engine.js").Rules | undefined>}
   */
  rules() {
    return this.file
      .text()
      .then((text) => JSON.parse(text).rules)
      .catch(() => undefined);
  }

  /** Whether the first board reached its goal. Leaves the recording at its start. */
  reachedGoal() {
    this.selectRound(0);
    const [board] = this.frame(this.summary.rounds[0].ms).boards;
    this.selectRound(0);
    return board.ending === "finished";
  }

  /** The lines, rows or milliseconds that end the game, if any do. Leaves the recording at its start. */
  goal() {
    this.selectRound(0);
    const [board] = this.frame(0).boards;
    this.selectRound(0);
    return board.figures.goal?.total;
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
 * Calls the engine, whose errors hold only a code, and throws them as `errorText` can translate them.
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
