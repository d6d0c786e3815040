// One match's boards on the wall, straight from its room.

import { openArena } from "../../game/arena.js";
import { initialState } from "../../game/state.js";
import { h } from "../../ui/dom.js";
import { emblem } from "../../ui/emblem.js";

export class LiveMatch {
  element = h("div", { class: "live-boards" });
  /** @type {import("../../game/arena.js").Arena | undefined} */
  #arena;
  #life = new AbortController();

  /**
   * @param {string} code
   * @param {string} title the tab's
   * @param {() => void} onChange
   */
  constructor(code, title, onChange) {
    this.code = code;
    const visit = {
      root: this.element,
      params: {},
      query: new URLSearchParams(),
      signal: this.#life.signal,
    };
    openArena(visit, {
      entry: { type: "join_room", code, watch: true, display: true },
      state: initialState(),
      view: () => ({ title }),
      react: (_, before, { state }) =>
        (state.round !== before.round || state.shutOut) && onChange(),
    }).then(
      (arena) => {
        this.#arena = arena;
      },
      // The wall goes on with the bracket.
      console.warn,
    );
  }

  /** The round on show, once there are boards. */
  get round() {
    return this.lost ? undefined : this.#arena?.state.round;
  }

  /** The players' emblems, by seat. */
  get faces() {
    const players = this.#arena?.state.room?.players ?? [];
    return (this.round?.start.seats ?? []).map(({ member, name }) =>
      emblem(players.find((player) => player.member === member)?.id, name),
    );
  }

  /** The room is out of reach for good. */
  get lost() {
    return Boolean(this.#arena?.state.shutOut);
  }

  close() {
    this.#arena?.send({ type: "leave_room" });
    this.#life.abort();
  }
}
