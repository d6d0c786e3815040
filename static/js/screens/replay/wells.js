// The boards of a replay: one or two at full size, or the followed one beside a grid of all.

import { Crowd } from "../../board/crowd.js";
import { statsFor } from "../../board/figures.js";
import { BoardView } from "../../board/view.js";
import { t } from "../../i18n.js";
import { soundEffect } from "../../sound/cues.js";
import { fill, h } from "../../ui/dom.js";

/** @import { BoardFrame, Frame, ReplaySummary } from "../../types/engine.js" */

/** Faster than this, sounds and call-outs run together. */
const FASTEST_WITH_EFFECTS = 2;

export class Wells {
  /** By seat. @type {BoardFrame[]} */
  #boards = [];
  /** By seat. @type {Map<number, BoardView>} */
  #views = new Map();
  #crowd;
  #large = h("div", { class: "boards" });
  #narrow = matchMedia("(width < 760px)");
  #labelled = "";
  #summary;
  #transport;

  /**
   * @param {ReplaySummary} summary
   * @param {import("./transport.js").Transport} transport
   */
  constructor(summary, transport) {
    this.#summary = summary;
    this.#transport = transport;
    this.#crowd = new Crowd(new Map(summary.players.entries()), (seat) => transport.follow(seat));
    const attributes = { class: "replay-wells", "--count": summary.players.length };
    this.element = h("div", attributes, this.#large, this.#crowd.element);
  }

  /**
   * @param {Frame} frame
   * @param {number} now
   */
  draw({ boards, events }, now) {
    for (const board of boards) {
      this.#boards[board.seat] = board;
      this.#views.get(board.seat)?.update(board);
      this.#crowd.wells.get(board.seat)?.update(board);
    }
    this.#arrange();
    this.#label();
    if (this.#transport.speed <= FASTEST_WITH_EFFECTS) {
      for (const event of events) {
        this.#views.get(event.seat)?.handle(event);
        if (event.seat === this.#transport.seat && this.#transport.playing) soundEffect(event);
      }
    }
    for (const view of this.#views.values()) view.draw(now);
    if (!this.#crowd.element.hidden) this.#crowd.draw();
  }

  dispose() {
    for (const well of [...this.#views.values(), this.#crowd]) well.dispose();
  }

  #arrange() {
    const { players, mode, hold } = this.#summary;
    const seats = players.length === 2 && !this.#narrow.matches ? [0, 1] : [this.#transport.seat];
    if (String(seats) === String([...this.#views.keys()])) return;
    for (const view of this.#views.values()) view.dispose();
    this.#views.clear();
    for (const seat of seats) {
      const view = new BoardView({ stats: statsFor(mode), hold });
      view.element.addEventListener("click", () => this.#transport.follow(seat));
      view.update(this.#boards[seat]);
      this.#views.set(seat, view);
    }
    fill(
      this.#large,
      [...this.#views.values()].map((view) => view.element),
    );
    this.#crowd.element.hidden = seats.length === players.length;
    this.#labelled = "";
  }

  /** Names, round wins, places and endings, whenever one of them changes. */
  #label() {
    const { round, seat: followed, ended } = this.#transport;
    const state = `${round} ${followed} ${ended} ${this.#boards.map(({ ending }) => ending)}`;
    if (state === this.#labelled) return;
    this.#labelled = state;

    const { players, rounds } = this.#summary;
    const { places } = rounds[round];
    const winners = rounds.slice(0, round + Number(ended)).map(({ places }) => soleWinner(places));
    for (const [seat, view] of this.#views) {
      const wins = winners.filter((winner) => winner === seat).length;
      view.element.classList.toggle("followed", this.#views.size > 1 && seat === followed);
      fill(
        view.plate,
        h("bdi", { class: "name" }, players[seat].name),
        players[seat].bot && h("span", { class: "badge" }, t("common.bot")),
        rounds.length > 1 &&
          h("span", { class: "badge accent" }, t("profile.wins", { count: wins })),
      );
      const { ending } = this.#boards[seat];
      const won = ended && players.length > 1 && soleWinner(places) === seat;
      const outcome = won ? t("profile.won") : ending && t(`ending.${ending}`);
      fill(
        view.overlay,
        outcome &&
          h("div", { class: "well-card" }, h("b", { class: won ? "good" : null }, outcome)),
      );
    }
    this.#crowd.mark(followed);
    this.#crowd.wells.forEach((well, seat) => {
      well.element.classList.remove("fallen", "winner");
      if (this.#boards[seat].ending || ended) well.fall(places[seat] ?? 0);
      well.element.ariaPressed = String(seat === followed);
    });
  }
}

/** @param {number[]} places */
function soleWinner(places) {
  return places.indexOf(1) === places.lastIndexOf(1) ? places.indexOf(1) : -1;
}
