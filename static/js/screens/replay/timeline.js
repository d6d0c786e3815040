// The seek bar, drawn over a chart of one board's stack height, attacks and finesse faults.

import { formatTime } from "../../format.js";
import { t } from "../../i18n.js";
import { fill, h, svg } from "../../ui/dom.js";
import { useStrings } from "../../ui/resources.js";

useStrings("replay");

/** @import { Placement } from "../../types/engine.js" */

/** The stack's scale, in rows. Only a stack that is higher still stretches it. */
const ROWS = 20;
/** Likewise for an attack, in lines. */
const LINES = 8;
/** Attacks closer than this share of the width add up to one bar, or a long game would be all bars. */
const BAR_SPACING = 1 / 90;

export class Timeline {
  #chart = svg("svg", {
    viewBox: "0 0 1000 100",
    preserveAspectRatio: "none",
    "aria-hidden": true,
  });
  #slider = h("input", { type: "range", min: 0, step: 1, "aria-label": t("replay.position") });
  #head = h("i", { class: "head" });
  element = h("div", { class: "timeline" }, this.#chart, this.#head, this.#slider);
  /** @type {Placement[] | undefined} */
  #charted;
  #shown = Number.NaN;
  #transport;

  /** @param {import("./transport.js").Transport} transport */
  constructor(transport) {
    this.#transport = transport;
    this.#slider.addEventListener("input", () => transport.seek(this.#slider.valueAsNumber));
  }

  draw() {
    const { placements, duration, ms } = this.#transport;
    if (placements !== this.#charted) {
      this.#charted = placements;
      this.#slider.max = String(duration);
      this.#shown = Number.NaN;
      fill(this.#chart, chart(placements, duration));
    }
    if (ms === this.#shown) return;
    this.#shown = ms;
    this.#slider.valueAsNumber = ms;
    this.#slider.ariaValueText = formatTime(ms, 0);
    this.#head.style.left = `${(100 * ms) / (duration || 1)}%`;
  }
}

export function legend() {
  /** @type {(name: string, key: string) => HTMLElement} */
  const entry = (name, key) => h("span", { class: name }, t(key));
  return h(
    "p",
    { class: "deck-legend" },
    entry("height", "replay.height"),
    entry("attacks", "stat.attack"),
    entry("faults", "stat.faults"),
  );
}

/**
 * @param {Placement[]} placements
 * @param {number} duration
 */
function chart(placements, duration) {
  const rows = placements.reduce((most, { height }) => Math.max(most, height), ROWS);
  const attacks = attackBars(placements, duration);
  const lines = Math.max(LINES, ...attacks.map(({ attack }) => attack));
  /** @param {Placement} placement */
  const x = ({ ms }) => ((1000 * ms) / (duration || 1)).toFixed(1);
  /** @type {(name: string, parts: string[]) => SVGElement} */
  const path = (name, parts) => svg("path", { class: name, d: parts.join("") });
  const steps = placements.map(
    (placement) => `H${x(placement)}V${100 - (84 * placement.height) / rows}`,
  );
  const faults = placements.filter(({ finesse_fault }) => finesse_fault);
  return [
    path("area", ["M0 100", ...steps, "H1000V100Z"]),
    path("height", ["M0 100", ...steps, "H1000"]),
    path(
      "attacks",
      attacks.map((placement) => `M${x(placement)} 100v${(-84 * placement.attack) / lines}`),
    ),
    path(
      "faults",
      faults.map((placement) => `M${x(placement)} 8v0.01`),
    ),
  ];
}

/**
 * @param {Placement[]} placements
 * @param {number} duration
 */
function attackBars(placements, duration) {
  /** @type {Placement[]} */
  const bars = [];
  for (const placement of placements.filter(({ attack }) => attack > 0)) {
    const last = bars.at(-1);
    if (last && placement.ms - last.ms < duration * BAR_SPACING) last.attack += placement.attack;
    else bars.push({ ...placement });
  }
  return bars;
}
