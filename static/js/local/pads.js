// Keeps each gamepad with its player: says whose was unplugged, and asks whose one is that returns.

import { isSteering } from "../game/state.js";
import { t } from "../i18n.js";
import { connectedPads } from "../input/gamepad.js";
import { DIRECTIONS } from "../input/menu-gamepad.js";
import { h } from "../ui/dom.js";
import { claimants, followPads, holderOf, padDevice, withDevice, withoutPads } from "./stations.js";

/**
 * @import { Pad } from "../input/gamepad.js"
 * @import { Party } from "./party.js"
 * @import { Station } from "./stations.js"
 */

const CONFIRM = "Button0";

export class PadKeeper {
  #known = connectedPads();
  /** The first is being asked about. @type {Pad[]} */
  #unclaimed = [];
  /** The player who is picked as the answer. @type {number | undefined} */
  #picked;
  #party;

  /** @param {Party} party */
  constructor(party) {
    const { signal } = party.arena;
    this.#party = party;
    addEventListener("gamepadschanged", () => this.follow(), { signal });
    addEventListener("gamepadinput", (event) => this.#press(event), { capture: true, signal });
  }

  /** @param {Station[]} [stations] */
  follow(stations = this.#party.stations) {
    const { arena } = this.#party;
    const pads = connectedPads();
    const arrivals = pads.filter(
      ({ slot, model }) => !this.#known.some((pad) => pad.slot === slot && pad.model === model),
    );
    const asked = this.#unclaimed[0];
    const next = followPads(stations, pads, [...this.#unclaimed, ...arrivals]);
    [this.#known, this.#unclaimed] = [pads, next.unclaimed];
    if (next.unclaimed[0] !== asked) this.#picked = undefined;
    if (withoutPads(next.stations).length > withoutPads(stations).length) arena.pause();
    this.#party.arrange(next.stations);
  }

  view() {
    const party = this.#party;
    const lines = withoutPads(party.stations).map(({ number, device }) =>
      h(
        "p",
        { "data-key": number },
        t(`local.pad_${device.missing}`, { name: party.name(number) }),
      ),
    );
    const [pad] = this.#unclaimed;
    const choices = pad ? claimants(party.stations, pad) : [];
    if (choices.length === 0) return lines;
    const buttons = choices.map(({ number }) =>
      h(
        "button",
        {
          class: number === this.#picked ? "button primary" : "button",
          "data-key": `claim ${number}`,
          onclick: () => this.#answer(number),
        },
        h("bdi", null, party.name(number)),
      ),
    );
    const nobody = { class: "button quiet", onclick: () => this.#answer(undefined) };
    return [
      h("h2", null, t("local.whose_pad")),
      h("div", { class: "row" }, buttons, h("button", nobody, t("local.someone_else"))),
      h("p", { class: "hint" }, t("local.whose_pad_hint")),
    ];
  }

  /** @param {number | undefined} number */
  #answer(number) {
    const { stations } = this.#party;
    const pad = this.#unclaimed.shift();
    this.#picked = undefined;
    this.follow(
      pad && number !== undefined ? withDevice(stations, number, padDevice(pad)) : stations,
    );
  }

  /** @param {WindowEventMap["gamepadinput"]} event */
  #press(event) {
    const { stations, arena } = this.#party;
    const { input, down, pad: slot } = event.detail;
    const pad = this.#known.find((pad) => pad.slot === slot);
    if (!down || !pad || stations.length < 2 || holderOf(stations, padDevice(pad))) return;
    const choices = claimants(stations, pad).map(({ number }) => number);
    const isUnclaimed = this.#unclaimed.some((other) => other.slot === slot);
    // A spare pad can stand in for a lost one. On the join screen it brings a new player.
    const standsIn = choices.length > 0 && !arena.state.joining;
    // In play, a pad that is nobody's must not wander through the menus.
    if (!isUnclaimed && !standsIn && !isSteering(arena.state)) return;
    event.preventDefault();
    event.stopImmediatePropagation();
    if (!isUnclaimed && standsIn) this.#unclaimed.push(pad);
    else if (this.#unclaimed[0]?.slot === slot) this.#pick(input, choices);
    this.#party.redraw();
  }

  /**
   * @param {string} input
   * @param {number[]} choices
   */
  #pick(input, choices) {
    const [step] = DIRECTIONS[input] ?? [];
    const picked = choices.length === 1 ? choices[0] : this.#picked;
    if (input === CONFIRM && picked !== undefined) this.#answer(picked);
    if (!step) return;
    // Nobody is picked at first, so that a thumb that is still playing does not answer.
    const from = choices.indexOf(this.#picked ?? -1);
    const to = from < 0 ? (step < 0 ? 0 : choices.length - 1) : from + step;
    this.#picked = choices[to] ?? this.#picked;
  }
}
