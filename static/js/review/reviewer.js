// The page's end of the worker that reviews one player's game.

import { ApiError } from "../net/api.js";

/**
 * @import { Attempt, Report, Scene, Spot } from "../types/review.js"
 * @typedef {Report & { aim: "attack" | "speed" | "dig", scenes: Scene[] }} Findings a scene for each move
 * @typedef {{ done: number, pieces: number }} Progress
 * @typedef {{ type: "review", file: Blob, seat: number }
 *   | { type: "answers", index: number }
 *   | { type: "attempt", index: number, spot: Spot }} Request `index` is that of a move
 */

export class Reviewer {
  #worker = new Worker(new URL("./worker.js", import.meta.url), { type: "module" });
  /** @type {Map<number, { resolve: (answer: any) => void, reject: (error: Error) => void }>} */
  #waiting = new Map();
  #asked = 0;

  /**
   * @param {(progress: Progress) => void} onProgress
   * @param {AbortSignal} signal ends the worker. What it has not answered by then is never settled
   */
  constructor(onProgress, signal) {
    this.#worker.onmessage = ({ data: { id, answer, error, progress } }) => {
      if (progress) onProgress(progress);
      else if (error) this.#waiting.get(id)?.reject(failure(error));
      else this.#waiting.get(id)?.resolve(answer);
      this.#waiting.delete(id);
    };
    this.#worker.onerror = ({ message }) => {
      for (const { reject } of this.#waiting.values()) reject(failure(message));
    };
    signal.addEventListener("abort", () => this.#worker.terminate());
  }

  /**
   * Call it once, and before the others.
   * @param {Blob} file
   * @param {number} seat
   * @returns {Promise<Findings>}
   */
  review(file, seat) {
    return this.#ask({ type: "review", file, seat });
  }

  /**
   * The suggestion for a move, and then the placements that are as good.
   * @param {number} index
   * @returns {Promise<Spot[]>}
   */
  answers(index) {
    return this.#ask({ type: "answers", index });
  }

  /**
   * @param {number} index
   * @param {Spot} spot
   * @returns {Promise<Attempt | null>} null for a placement that the game did not allow
   */
  attempt(index, spot) {
    return this.#ask({ type: "attempt", index, spot });
  }

  /** @param {Request} request */
  #ask(request) {
    const id = ++this.#asked;
    this.#worker.postMessage({ id, ...request });
    return new Promise((resolve, reject) => this.#waiting.set(id, { resolve, reject }));
  }
}

/** @param {string | undefined} message the module's code, or else why it did not run */
function failure(message) {
  return new ApiError(message === "not_reviewable" ? message : "review_failed", String(message));
}
