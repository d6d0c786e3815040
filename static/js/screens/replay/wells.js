// The boards of a replay: one or two at full size, or the followed one beside a grid of all.

import { Crowd } from "../../board/crowd.js";
import { statsFor } from "../../board/figures.js";
import { BoardView } from "../../board/view.js";
import { handicapBadge } from "../../game/handicaps.js";
import { hasTeams, sideOf, sidesInOrder, winners } from "../../game/sides.js";
import { endingText } from "../../game/verdict.js";
import { t } from "../../i18n.js";
import { soundEffect } from "../../sound/cues.js";
import { fill, h } from "../../ui/dom.js";
import { teamMark } from "../../ui/team-mark.js";

/**
 * @import { BoardFrame, ReplaySummary, ReplayTerms } from "../../types/engine.js"
 * @import { Frame } from "../../types/room.js"
 */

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
  /** By seat, each with their team if the match had teams. */
  #players;
  #transport;

  /**
   * @param {ReplaySummary & ReplayTerms} summary
   * @param {import("./transport.js").Transport} transport
   */
  constructor(summary, transport) {
    this.#summary = summary;
    this.#transport = transport;
    const teamed = hasTeams(summary.teams.map((team) => ({ team })));
    const players = summary.players.map((player, seat) => ({
      ...player,
      team: teamed ? summary.teams[seat] : undefined,
    }));
    this.#players = players;
    const seats = sidesInOrder(players, []).flat();
    this.#crowd = new Crowd(new Map(seats.map((seat) => [seat, players[seat]])), (seat) =>
      transport.follow(seat),
    );
    const attributes = { class: "replay-wells", "--count": summary.players.length };
    this.element = h("div", attributes, this.#large, this.#crowd.element);
  }

  /**
   * @param {Frame} frame
   * @param {number} now
   */
  draw(frame, now) {
    const { boards, events } = frame;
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
    for (const view of this.#views.values()) {
      view.showPressure(frame);
      view.draw(now);
    }
    if (!this.#crowd.element.hidden) this.#crowd.draw();
  }

  dispose() {
    for (const well of [...this.#views.values(), this.#crowd]) well.dispose();
  }

  #arrange() {
    const [players, { mode, hold, league }] = [this.#players, this.#summary];
    const seats = players.length === 2 && !this.#narrow.matches ? [0, 1] : [this.#transport.seat];
    if (String(seats) === String([...this.#views.keys()])) return;
    for (const view of this.#views.values()) view.dispose();
    this.#views.clear();
    for (const seat of seats) {
      const view = new BoardView({ stats: statsFor(mode), hold, league, team: players[seat].team });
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

    const [players, { mode, rounds, handicaps }] = [this.#players, this.#summary];
    const { places } = rounds[round];
    const played = rounds.slice(0, round + Number(ended));
    for (const [seat, view] of this.#views) {
      const wins = played.filter(({ places }) => winners(players, places).includes(seat)).length;
      view.element.classList.toggle("followed", this.#views.size > 1 && seat === followed);
      fill(
        view.plate,
        teamMark(players[seat].team),
        h("bdi", { class: "name" }, players[seat].name),
        players[seat].bot && h("span", { class: "badge" }, t("common.bot")),
        handicapBadge({ handicaps: handicaps[round][seat] }),
        rounds.length > 1 &&
          h("span", { class: "badge accent" }, t("profile.wins", { count: wins })),
      );
      const { ending } = this.#boards[seat];
      const won = ended && players.length > 1 && winners(players, places).includes(seat);
      const why = ending && (mode === "versus" ? endingText(ending) : t(`ending.${ending}`));
      const outcome = won ? t("profile.won") : why;
      fill(
        view.overlay,
        outcome &&
          h("div", { class: "well-card" }, h("b", { class: won ? "good" : null }, outcome)),
      );
    }
    this.#crowd.mark(followed);
    this.#crowd.wells.forEach((well, seat) => {
      well.element.classList.remove("fallen", "winner");
      // A team's place is not known until its last board has stopped.
      const placed = ended || sideOf(players, seat).every((mate) => this.#boards[mate].ending);
      if (this.#boards[seat].ending || ended) well.fall(placed ? (places[seat] ?? 0) : 0);
      well.element.ariaPressed = String(seat === followed);
    });
  }
}
