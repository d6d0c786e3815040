// A board's live figures, as real text.

import { formatNumber, formatTime } from "../format.js";
import { t } from "../i18n.js";
import { h } from "../ui/dom.js";
import { whenSpare } from "./stage.js";

/**
 * @import { Figures } from "../types/engine.js"
 * @typedef {keyof typeof READINGS} Stat
 */

/** @satisfies {Record<string, (figures: Figures) => string | number>} */
const READINGS = {
  score: ({ score }) => score,
  lines: ({ lines }) => lines,
  level: ({ level }) => level,
  time: ({ goal, ms }) => formatTime(goal?.kind === "ms" ? goal.left : ms, 1),
  left: ({ goal }) => goal?.left ?? 0,
  pieces: ({ pieces }) => pieces,
  attack: ({ attack }) => attack,
  pps: ({ pps }) => formatNumber(pps, 2),
  apm: ({ apm }) => formatNumber(apm, 1),
  vs: ({ vs }) => formatNumber(vs, 1),
  kpp: ({ kpp }) => formatNumber(kpp, 2),
  faults: ({ faults }) => faults,
};

/** These explain themselves. All but the attack are out of sight until a setting asks for them. */
export const TERMS = ["attack", "pps", "apm", "vs", "kpp", "faults"];

/**
 * The figures that matter in a mode, most important first.
 * @param {string} mode
 * @param {boolean} [timed] whether a match has a time limit
 * @returns {Stat[]}
 */
export function statsFor(mode, timed = false) {
  switch (mode) {
    case "versus": {
      /** @type {Stat[]} */
      const large = timed ? ["time", "attack", "apm", "pps"] : ["attack", "apm", "pps", "time"];
      return [...large, "score", "lines", "pieces", "vs", "kpp", "faults"];
    }
    case "sprint":
    case "dig":
      return ["left", "time", "pps", "lines", "score", "pieces", "kpp", "faults"];
    case "ultra":
    case "daily":
      return ["time", "score", "lines", "pps", "pieces", "kpp", "faults"];
    default:
      return ["score", "lines", "level", "time", "pieces", "pps", "kpp", "faults"];
  }
}

export class FigureList {
  #values;
  #shown = "";
  /** @type {Figures | undefined} */
  #figures;

  /**
   * @param {Stat[]} stats
   * @param {string} name its class
   * @param {boolean} own only the player's own figures carry `data-stat`
   */
  constructor(stats, name, own) {
    const attribute = own ? "data-stat" : "data-figure";
    this.#values = stats.map((stat) => ({ stat, node: new Text("0"), text: "0" }));
    const entries = this.#values.map(({ stat, node }) =>
      h(
        "div",
        TERMS.includes(stat) ? { "data-term": stat, class: stat !== "attack" && "expert" } : null,
        h("dt", null, t(`stat.${stat}`)),
        h("dd", { [attribute]: stat }, node),
      ),
    );
    this.element = h("dl", { class: `figures ${name}` }, entries);
  }

  /** @param {Figures} figures */
  update(figures) {
    // Rates drift with every tick, and nobody reads them sixty times a second.
    const { ms, score, pieces, attack, level } = figures;
    const shown = `${Math.floor(ms / 100)} ${score} ${pieces} ${attack} ${level}`;
    if (shown === this.#shown) return;
    this.#shown = shown;
    this.#figures = figures;
    whenSpare(this.#write);
  }

  #write = () => {
    if (!this.#figures) return;
    for (const entry of this.#values) {
      const text = String(READINGS[entry.stat](this.#figures));
      if (text !== entry.text) entry.node.data = text;
      entry.text = text;
    }
  };
}
