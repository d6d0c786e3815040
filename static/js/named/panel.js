// What a named room adds to its lobby: its name and description, and its table of wins.

import { everyone } from "../game/state.js";
import { errorText, t } from "../i18n.js";
import { api } from "../net/api.js";
import { identity } from "../net/identity.js";
import { navigate } from "../router.js";
import { weeklyPanel } from "../tournaments/weekly.js";
import { segmented } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { icon } from "../ui/icons.js";
import { embed, patch } from "../ui/patch.js";
import { useStrings, useStyles } from "../ui/resources.js";
import { editRoom } from "./edit.js";
import { personName, roomBadges } from "./parts.js";

/**
 * @import { Arena } from "../game/arena.js"
 * @import { NamedRoomReply, RoomWinner } from "../types/api.js"
 * @import { State } from "../types/room.js"
 */

useStyles("named");
useStrings("named");

const PERIODS = /** @type {const} */ (["tonight", "month", "table"]);
const RETRY_MS = 5000;

/** @type {WeakMap<Arena, Panel>} */
const panels = new WeakMap();

/**
 * @param {State} state
 * @param {Arena} arena
 */
export function namedParts(state, arena) {
  const panel = panels.get(arena) ?? new Panel(arena, state.room?.name ?? "");
  panels.set(arena, panel);
  panel.follow(state);
  return { head: embed(panel.head), side: embed(panel.side) };
}

/**
 * Further panels under the table, which draw themselves.
 * @param {NamedRoomReply} room
 * @param {AbortSignal} signal
 * @returns {HTMLElement[]}
 */
function extras(room, signal) {
  return [weeklyPanel(room, signal)];
}

class Panel {
  head = h("header", { class: "named-head" });
  side = h("div", { class: "named-side" });
  #arena;
  #name;
  /** @type {NamedRoomReply | undefined} */
  #room;
  /** @type {unknown} why there is no room to show */
  #trouble;
  /** @type {HTMLElement[] | undefined} */
  #extras;
  /** @type {(typeof PERIODS)[number]} */
  #period = "tonight";
  #hosted = true;
  /** What the latest request was made for. @type {unknown[]} */
  #asked = [];

  /**
   * @param {Arena} arena
   * @param {string} name
   */
  constructor(arena, name) {
    this.#arena = arena;
    this.#name = name;
    this.#draw();
  }

  /**
   * Asks anew after a match, and after an edit by the owner.
   * @param {State} state
   */
  follow(state) {
    const { room, terms } = state;
    const hosted = everyone(state).some(({ host }) => host);
    if (hosted !== this.#hosted) {
      this.#hosted = hosted;
      this.#draw();
    }
    const reasons = [room?.revision, terms];
    if (reasons.every((reason, index) => reason === this.#asked[index])) return;
    this.#asked = reasons;
    this.#load(reasons);
  }

  /** @param {unknown[]} reasons */
  async #load(reasons) {
    const { signal } = this.#arena;
    if (signal.aborted || reasons !== this.#asked) return;
    try {
      const room = await api(`named-rooms/${encodeURIComponent(this.#name)}`, { signal });
      if (reasons !== this.#asked) return;
      this.#room = room;
      this.#extras ??= extras(room, signal);
    } catch (error) {
      this.#trouble = error;
      setTimeout(() => this.#load(reasons), RETRY_MS);
    }
    this.#draw();
  }

  #draw() {
    const room = this.#room;
    const edit = () =>
      room &&
      editRoom(room, { present: everyone(this.#arena.state), onDelete: () => navigate("rooms") });
    patch(
      this.head,
      h(
        "div",
        null,
        h(
          "div",
          { class: "row" },
          h("h2", null, h("bdi", null, this.#name)),
          room && roomBadges(room),
        ),
        h(
          "p",
          { class: "muted" },
          room?.description && h("span", { dir: "auto" }, room.description),
          h("span", { class: "hint" }, room && t("named.owned_by", { name: room.owner.name })),
          !this.#hosted && h("span", { class: "hint" }, t("named.no_host")),
        ),
      ),
      room?.owned &&
        h("button", { class: "button", onclick: edit }, icon("pencil"), t("named.edit")),
    );
    const periods = segmented({
      label: t("named.period"),
      options: PERIODS.map((period) => [period, t(`named.period.${period}`)]),
      value: this.#period,
      onChange: (period) => {
        this.#period = period;
        this.#draw();
      },
    });
    const waiting = this.#trouble ? errorText(this.#trouble) : t("common.loading");
    patch(
      this.side,
      h(
        "section",
        { class: "panel room-wins" },
        h("h2", { class: "eyebrow" }, t("named.wins")),
        periods,
        room ? table(room[this.#period], this.#period) : h("p", { class: "hint" }, waiting),
      ),
      this.#extras?.map(embed),
    );
  }
}

/**
 * @param {RoomWinner[]} rows
 * @param {string} period
 */
function table(rows, period) {
  if (rows.length === 0)
    return h("p", { class: "hint none" }, icon("trophy"), t(`named.none.${period}`));
  /** @param {RoomWinner} row */
  const line = (row) => {
    const rank = rows.findIndex(({ wins }) => wins === row.wins) + 1;
    return h(
      "li",
      { class: row.player === identity().id && "own" },
      h("span", { class: "rank", "data-rank": rank }, rank),
      personName(row),
      h("b", null, row.wins),
    );
  };
  return h("ol", { tabindex: 0, "aria-label": t(`named.period.${period}`) }, rows.map(line));
}
