// In a Sprint's well: how far ahead of their best the player is, every few lines.

import { formatNumber, formatTime } from "../format.js";
import { t } from "../i18n.js";
import { api } from "../net/api.js";
import { Recording } from "../recording.js";
import { fill, h } from "../ui/dom.js";
import { resourcesLoaded, useStrings, useStyles } from "../ui/resources.js";

/**
 * @import { RoundView } from "../game/round-view.js"
 * @import { Scores } from "../types/api.js"
 * @import { Frame } from "../types/engine.js"
 */

useStrings("progress");
useStyles("progress");

export class Splits {
  #element = h("p", { class: "split" });
  #signal;
  /** Lines from one split to the next. */
  #step;
  /** `times` has a time for each split, and 0 for the start. @type {{ replay: string, ms: number, times: number[] } | undefined} */
  #best;
  /** @type {RoundView | undefined} */
  #round;
  /** The splits of this round that are behind the player. */
  #passed = 0;

  /**
   * @param {number | undefined} goal unless it is the usual one
   * @param {AbortSignal} signal
   */
  constructor(goal, signal) {
    this.#signal = signal;
    this.#step = goal === 20 ? 5 : 10;
    /** @type {Promise<Scores>} */
    const table = api(`scores?mode=sprint&goal=${goal ?? ""}&limit=1`, { signal });
    table.then(({ you }) => this.compareWith(you)).catch(console.warn);
  }

  /**
   * Without its replay there are no splits, and the game goes on as ever.
   * @param {Scores["you"]} best the player's
   */
  async compareWith(best) {
    if (!best || best.replay === this.#best?.replay) return;
    const { replay } = best;
    const reading = new AbortController();
    try {
      const signal = AbortSignal.any([reading.signal, this.#signal]);
      const [recording] = await Promise.all([Recording.fetch(replay, signal), resourcesLoaded()]);
      const times = [0];
      for (const { ms } of recording.placements(0)) {
        const lines = recording.frame(ms).boards[0]?.figures.lines ?? 0;
        if (lines >= times.length * this.#step) times.push(ms);
      }
      const isFirst = !this.#best;
      this.#best = { replay, ms: best.ms, times };
      if (isFirst || this.#passed === 0) this.#showBest();
    } catch (error) {
      if (!this.#signal.aborted) console.warn(error);
    }
    reading.abort();
  }

  /**
   * Call it for every frame.
   * @param {Frame} frame
   * @param {RoundView} round
   */
  draw({ boards: [board] }, round) {
    if (!board) return;
    const { lines, ms } = board.figures;
    const passed = Math.floor(lines / this.#step);
    if (round !== this.#round) {
      round.element.querySelector(".board.own .well")?.append(this.#element);
      this.#showBest();
    } else if (passed > this.#passed && this.#best) {
      this.#showGap(passed * this.#step, ms - this.#best.times[passed]);
    }
    [this.#round, this.#passed] = [round, passed];
  }

  #showBest() {
    fill(this.#element, this.#best && t("progress.best", { best: formatTime(this.#best.ms) }));
  }

  /**
   * @param {number} lines
   * @param {number} gap in milliseconds; below 0 the player is ahead
   */
  #showGap(lines, gap) {
    const seconds = `${gap < 0 ? "−" : "+"}${formatNumber(Math.abs(gap) / 1000, 2)}`;
    fill(
      this.#element,
      t("profile.lines", { count: lines }),
      h("b", { class: gap > 0 ? "bad" : "good" }, t("progress.seconds", { seconds })),
    );
  }
}
