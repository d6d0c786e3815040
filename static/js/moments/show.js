// How a moment looks: a ribbon over the game bar, a glow around the well, and blocks that fly out
// from behind it. Nothing is drawn over a well, and nothing takes a click.

import { effectsLevel } from "../settings/appearance.js";
import { blocks } from "../ui/blocks.js";
import { h } from "../ui/dom.js";

/** @import { Kind } from "./spotter.js" */

/** No two moments begin closer together than this, which keeps flashes under three a second. */
export const GAP_MS = 600;

/**
 * The first is the greatest: of two that wait for their turn, only the greater is shown.
 * @type {Record<Kind, { picture: string, ms: number, bits: number, colours: string }>}
 */
const LOOKS = {
  record: { picture: "O.O.O OOOOO OOOOO", ms: 6000, bits: 40, colours: "olo" },
  best: { picture: ".L. LLL .L.", ms: 4000, bits: 26, colours: "iotljsz" },
  perfect: { picture: "..I.. IIIII ..I..", ms: 2000, bits: 28, colours: "iotljsz" },
  comeback: { picture: "..S.. .SSS. SS.SS", ms: 2400, bits: 18, colours: "si" },
  knock_out: { picture: "Z.Z .Z. Z.Z", ms: 1800, bits: 16, colours: "zl" },
  surge: { picture: "T.t.. .T.t. T.t..", ms: 1600, bits: 16, colours: "tj" },
  match_point: { picture: "LLL LLL L..", ms: 2600, bits: 0, colours: "" },
};
const RANKS = Object.keys(LOOKS);

/**
 * @typedef {object} Act
 * @property {Kind} kind
 * @property {string} title
 * @property {string} [detail]
 * @property {Element[]} boards the large boards whose moment it is
 * @property {() => void} [sound]
 */

export class Show {
  #bar;
  /** @type {Act | undefined} */
  #waiting;
  /** @type {Element[]} */
  #props = [];
  #began = -Infinity;
  #ends = 0;

  /** @param {Element} bar */
  constructor(bar) {
    this.#bar = bar;
  }

  /** @param {Act} act */
  add(act) {
    const waiting = this.#waiting;
    if (!waiting || RANKS.indexOf(act.kind) <= RANKS.indexOf(waiting.kind)) this.#waiting = act;
  }

  /**
   * Whether `run` has anything to do.
   * @param {number} now
   */
  isDue(now) {
    return this.#waiting ? now >= this.#began + GAP_MS : this.#props.length > 0 && now > this.#ends;
  }

  /** @param {number} now */
  run(now) {
    if (this.#props.length > 0 && now > this.#ends) this.#strike();
    const act = this.#waiting;
    if (!act || now < this.#began + GAP_MS) return;
    this.clear();
    [this.#began, this.#ends] = [now, now + LOOKS[act.kind].ms];
    act.sound?.();
    if (effectsLevel() !== "off") this.#put(act);
  }

  clear() {
    this.#waiting = undefined;
    this.#strike();
  }

  #strike() {
    for (const prop of this.#props.splice(0)) prop.remove();
  }

  /** @param {Act} act */
  #put({ kind, title, detail, boards }) {
    const { picture, ms } = LOOKS[kind];
    const look = { "data-moment": kind, "--lasts": `${ms}ms`, "aria-hidden": true };
    const words = [h("b", null, title), detail && h("bdi", null, detail)];
    const ribbon = h("p", { class: "ribbon", ...look }, blocks(picture), words);
    this.#bar.prepend(ribbon);
    this.#props.push(ribbon);
    for (const board of effectsLevel() === "full" ? boards : []) {
      const burst = h("div", { class: "burst", ...look }, bits(kind));
      board.prepend(burst);
      this.#props.push(burst);
    }
  }
}

/** @param {Kind} kind */
function bits(kind) {
  const { bits: length, colours } = LOOKS[kind];
  return Array.from({ length }, (_, index) =>
    h("i", {
      "--colour": `var(--piece-${colours[index % colours.length]})`,
      "--side": index % 2 ? 1 : -1,
      "--down": (index / length).toFixed(2),
      "--luck": Math.random().toFixed(2),
    }),
  );
}
