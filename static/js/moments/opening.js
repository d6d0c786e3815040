// Who meets whom, and their record. It stands in the wells during a match's first countdown, and is
// gone before the first piece.

import { playerName } from "../format.js";
import { hasTeams, sidesInOrder } from "../game/sides.js";
import { everyone, me } from "../game/state.js";
import { t } from "../i18n.js";
import { api } from "../net/api.js";
import { h } from "../ui/dom.js";
import { emblem } from "../ui/emblem.js";
import { patch } from "../ui/patch.js";
import { teamLabel } from "../ui/team-mark.js";

/**
 * @import { BoardView } from "../board/view.js"
 * @import { HeadToHead, Profile } from "../types/api.js"
 * @import { RoundState, State } from "../types/room.js"
 */

const MOST_FACES = 4;

export class Opening {
  /** By the seat of the board that holds it. @type {Map<number, HTMLElement>} */
  #cards = new Map();
  #life = new AbortController();
  /** The player's own against their opponent, over all their matches. @type {HeadToHead | null} */
  #record = null;
  #state;
  #round;

  /**
   * @param {State} state
   * @param {RoundState} round
   * @param {ReadonlyMap<number, BoardView>} views
   */
  constructor(state, round, views) {
    this.#state = state;
    this.#round = round;
    for (const [seat, { overlay }] of views) {
      const card = h("div", { class: "opening", "aria-hidden": true });
      overlay.before(card);
      this.#cards.set(seat, card);
    }
    this.#draw();
    this.#fetchRecord();
  }

  close() {
    this.#life.abort();
    for (const card of this.#cards.values()) card.remove();
  }

  /** @param {number} seat */
  #member(seat) {
    const { member } = this.#round.start.seats[seat];
    return everyone(this.#state).find((each) => each.member === member);
  }

  async #fetchRecord() {
    const { layout, start } = this.#round;
    if (layout !== "duel" || typeof start.seat !== "number") return;
    const rival = this.#member(1 - start.seat);
    if (!rival?.id || rival.id === me(this.#state)?.id) return;
    /** Without it, the room's own tally stands. @type {Profile | undefined} */
    const profile = await api(`players/${rival.id}`, { signal: this.#life.signal }).catch(() => {});
    this.#record = profile?.against ?? null;
    this.#draw();
  }

  #draw() {
    const all = this.#cards.size === this.#round.start.seats.length;
    for (const [seat, card] of this.#cards) {
      patch(card, all ? this.#portrait(seat) : this.#opposition(seat));
    }
  }

  /** @param {number} seat */
  #portrait(seat) {
    const entrant = this.#round.start.seats[seat];
    const { id, rating, provisional } = this.#member(seat) ?? {};
    return [
      emblem(id, entrant.name),
      h("bdi", null, playerName(entrant)),
      rating
        ? h("small", null, t("result.rating", { rating: rating + (provisional ? "?" : "") }))
        : null,
      this.#round.layout === "duel" && h("p", { class: "tally" }, this.#tally(seat)),
    ];
  }

  /**
   * A seat's wins and losses against the other one.
   * @param {number} seat
   */
  #tally(seat) {
    const record = this.#record;
    if (record) {
      const own = seat === this.#round.start.seat;
      const [wins, losses] = own ? [record.wins, record.losses] : [record.losses, record.wins];
      if (wins + losses + record.draws === 0) return t("moment.first_meeting");
      return t("moment.head_to_head", { wins, losses });
    }
    const count = this.#member(seat)?.wins ?? 0;
    return count > 0 && t("moment.room_wins", { count });
  }

  /**
   * For a well that has no room beside it for the others.
   * @param {number} seat
   */
  #opposition(seat) {
    const { seats } = this.#round.start;
    const [, ...sides] = sidesInOrder(seats, [seat]);
    const rivals = sides.flat();
    const versus = h("b", null, t("round.versus"));
    if (rivals.length === 1) return [versus, ...this.#portrait(rivals[0])];
    const faces = rivals
      .slice(0, MOST_FACES)
      .map((rival) => emblem(this.#member(rival)?.id, seats[rival].name));
    return [
      versus,
      h("div", { class: "line-up" }, faces),
      hasTeams(seats)
        ? sides.map(([first]) => teamLabel(seats[first].team ?? 0))
        : h("bdi", null, t("moment.rivals", { count: rivals.length })),
    ];
  }
}
