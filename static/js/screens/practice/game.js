// The game of the practice screen. Its address holds the starting position, and the tab keeps what
// was played from there, for a reload or the way back from another page.

import { withCode } from "../../recording.js";
import { remember, remembered, rewriteAddress } from "../../router.js";
import { tabStorage } from "../../storage.js";
import { positionIn, positionInLink, practiceAddress } from "./address.js";

/**
 * @import { Position } from "../../types/engine.js"
 * @typedef {{ id: number, start: string, seed: number, steps: string[] }} Kept positions are JSON
 */

const KEPT_STEPS = 200;

export class PracticeGame {
  /** Ties what is kept to one entry of the browser's history: a new visit starts afresh. */
  #id = remembered() ?? newSeed();
  #readFumen;

  /**
   * @param {typeof import("../../../pkg/practice.js")} engine
   * @param {AbortSignal} signal
   */
  constructor(engine, signal) {
    this.engine = new engine.Practice(newSeed(), performance.now());
    this.#readFumen = engine.read_fumen;
    remember(this.#id);
    addEventListener("pagehide", () => this.#keep(), { signal });
    // A phone may discard a hidden tab with no further event.
    document.addEventListener("visibilitychange", () => this.#keep(), { signal });
  }

  /** Brings back what was played here, or else loads what the address names. May throw. */
  open() {
    /** @type {Kept | null} */
    const kept = tabStorage.get("practice");
    const query = new URLSearchParams(location.search);
    const linked = positionIn(query);
    if (kept && kept.id === this.#id) {
      withCode(() => {
        this.engine.load(kept.start, kept.seed, performance.now());
        for (const step of kept.steps) this.engine.resume(step, kept.seed, performance.now());
      });
    } else if (query.has("fumen")) {
      // Not through `query`, which would read a fumen's plus signs as spaces.
      this.loadText(location.search);
    } else if (linked) this.load(linked);
  }

  close() {
    this.#keep();
    this.engine.free();
  }

  /** @returns {Position} */
  position() {
    return JSON.parse(this.engine.position());
  }

  /** @returns {Position} with the pieces that follow the previews */
  positionAhead() {
    return JSON.parse(this.engine.position_ahead());
  }

  /** May throw. */
  fumen() {
    return withCode(() => this.engine.fumen());
  }

  /** @param {Position} start throws if it cannot be played */
  load(start) {
    withCode(() => this.engine.load(JSON.stringify(start), newSeed(), performance.now()));
    this.#showStart();
  }

  /** @param {string} text a link to a position, or anything with a fumen in it; throws otherwise */
  loadText(text) {
    this.load(positionInLink(text) ?? JSON.parse(withCode(() => this.#readFumen(text))));
  }

  undo() {
    const start = this.engine.start();
    this.engine.undo(performance.now());
    if (this.engine.start() !== start) this.#showStart();
  }

  restart() {
    this.engine.restart(newSeed(), performance.now());
  }

  /** Stops time until the next key. */
  wait() {
    this.engine.wait(performance.now());
  }

  #showStart() {
    rewriteAddress(practiceAddress(JSON.parse(this.engine.start())));
  }

  #keep() {
    const { engine } = this;
    const steps = engine.steps().trim().split("\n").slice(1).slice(-KEPT_STEPS);
    const kept = { id: this.#id, start: engine.start(), seed: engine.seed(), steps };
    if (steps.length > 0) tabStorage.set("practice", kept);
    else if (tabStorage.get("practice")?.id === this.#id) tabStorage.set("practice", null);
  }
}

function newSeed() {
  return crypto.getRandomValues(new Uint32Array(1))[0];
}
