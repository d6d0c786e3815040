// The standing of a match, for the bar: names and round pips for two, or how many are left, the
// player's knock-outs and their targeting rule for more.

import { formatNumber } from "../format.js";
import { t } from "../i18n.js";
import { tabStorage } from "../storage.js";
import { fill, h } from "../ui/dom.js";
import { keyCap } from "./key-hints.js";

/**
 * @import { RoomLink } from "../net/room-link.js"
 * @import { Out, Start, Targeting } from "../types/engine.js"
 */

/** @type {Targeting[]} */
const RULES = ["random", "payback", "nearest_top"];
const MAX_PIPS = 7;

/** @param {number} percent */
export function handicapBadge(percent) {
  if (percent === 100) return null;
  return h("span", { class: "badge accent handicap" }, handicapText(percent));
}

/** @param {number} percent */
export function handicapText(percent) {
  return t("lobby.handicap_of", { factor: formatNumber(percent / 100, percent % 10 ? 2 : 1) });
}

export class Scoreboard {
  element = h("div", { class: "scoreboard" });
  #start;
  #link;
  #wins;
  #standing;
  #knockouts = 0;
  #fallen = false;
  /** @type {Targeting} */
  #rule = RULES.find((rule) => rule === tabStorage.get("targeting")) ?? "random";

  /**
   * @param {Start} start
   * @param {RoomLink} link
   */
  constructor(start, link) {
    this.#start = start;
    this.#link = link;
    this.#wins = start.seats.map(({ wins }) => wins);
    this.#standing = start.seats.length;
    if (this.#aims) link.send({ type: "target", rule: this.#rule });
    this.#draw();
  }

  get #aims() {
    return this.#start.seats.length > 2 && typeof this.#start.seat === "number";
  }

  nextRule() {
    if (!this.#aims || this.#fallen) return;
    this.#rule = RULES[(RULES.indexOf(this.#rule) + 1) % RULES.length];
    tabStorage.set("targeting", this.#rule);
    this.#link.send({ type: "target", rule: this.#rule });
    this.#draw();
  }

  /** @param {Out} out */
  knockOut({ seat, by }) {
    this.#fallen ||= seat === this.#start.seat;
    this.#standing -= 1;
    if (this.#aims && by === this.#start.seat) this.#knockouts += 1;
    this.#draw();
  }

  /** @param {number[]} wins by seat */
  showWins(wins) {
    this.#wins = wins;
    this.#draw();
  }

  #draw() {
    const { seats, seat } = this.#start;
    if (seats.length === 2) {
      const [left, right] = seat === 1 ? [1, 0] : [0, 1];
      fill(
        this.element,
        this.#side(left),
        h("span", { class: "versus" }, t("stat.vs")),
        this.#side(right),
      );
    } else if (seats.length > 2) {
      const aim = { class: "button small", "data-key": "aim", onclick: () => this.nextRule() };
      fill(
        this.element,
        h("b", null, t("round.standing", { count: this.#standing, total: seats.length })),
        this.#aims && [
          h(
            "span",
            { class: "badge accent roomy" },
            t("round.knockouts", { count: this.#knockouts }),
          ),
          !this.#fallen && h("button", aim, t(`target.${this.#rule}`), keyCap("target")),
        ],
      );
    }
  }

  /** @param {number} seat */
  #side(seat) {
    const { name, handicap } = this.#start.seats[seat];
    const wins = this.#wins[seat];
    const goal = Math.max(this.#link.room?.settings?.first_to ?? 1, ...this.#wins);
    const pips = Array.from({ length: goal }, (_, round) =>
      h("i", { class: round < wins && "won" }),
    );
    const label = t("round.wins", { count: wins, goal });
    return h(
      "div",
      { class: "contender" },
      h("span", { class: "name" }, name),
      handicapBadge(handicap),
      h(
        "span",
        { class: "pips", role: "img", "aria-label": label },
        goal > MAX_PIPS ? `${wins} / ${goal}` : pips,
      ),
    );
  }
}
