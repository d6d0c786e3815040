// Keeps the last seconds of the large boards, and plays them once more behind the result.

import { t } from "../i18n.js";
import { h } from "../ui/dom.js";

/**
 * @import { BoardView } from "../board/view.js"
 * @import { BoardFrame, Effect } from "../types/engine.js"
 * @import { Frame } from "../types/room.js"
 * @typedef {{ at: number, board: BoardFrame, events: Effect[] }} Still
 */

const KEPT_MS = 4000;
/** A little slow, and over within five seconds, after which motion would need a pause button. */
const SPEED = 0.8;
/** The end is seen as it was for this long first. */
const WAIT_MS = 1200;

export class LastSeconds {
  /** By seat, oldest first. @type {Map<number, Still[]>} */
  #tapes = new Map();
  /** Each with the stills that it has yet to show. @type {Map<BoardView, { stills: Still[], end: number, tag: Element }>} */
  #playing = new Map();
  /** @type {number | undefined} */
  #starts;

  /**
   * @param {Frame} frame
   * @param {number} now
   * @param {ReadonlyMap<number, BoardView>} views
   */
  record({ boards, events }, now, views) {
    if (now >= (this.#starts ?? Infinity)) return;
    for (const board of boards) {
      const { seat } = board;
      const tape = this.#tapes.get(seat) ?? [];
      if (tape.at(-1)?.board.ending) continue;
      if (!views.has(seat)) {
        this.#tapes.delete(seat);
        continue;
      }
      tape.push({ at: now, board, events: events.filter((event) => event.seat === seat) });
      while (tape[0].at < now - KEPT_MS) tape.shift();
      this.#tapes.set(seat, tape);
    }
  }

  /**
   * Call it every frame in which the result is on show.
   * @param {number} now
   * @param {ReadonlyMap<number, BoardView>} views
   */
  play(now, views) {
    this.#starts ??= now + WAIT_MS;
    if (now < this.#starts) return;
    for (const [seat, stills] of this.#tapes) {
      const view = views.get(seat);
      if (!view || stills.length < 2) continue;
      const tag = h("span", { class: "rewound", "aria-hidden": true }, t("moment.last_seconds"));
      view.overlay.after(tag);
      view.replay(stills[0].board, []);
      this.#playing.set(view, { stills, end: stills[stills.length - 1].at, tag });
    }
    this.#tapes.clear();

    const left = KEPT_MS - (now - this.#starts) * SPEED;
    for (const [view, { stills, end }] of this.#playing) {
      while (stills.length > 0 && stills[0].at <= end - left) {
        const [{ board, events }] = stills.splice(0, 1);
        view.replay(board, events);
      }
    }
    if (left <= 0) this.stop();
  }

  stop() {
    for (const [view, { tag }] of this.#playing) {
      view.replay(undefined, []);
      tag.remove();
    }
    this.#playing.clear();
  }
}
