// One board at full size: well, garbage meter, hold, previews, figures and call-outs.
// It is as large as the `.boards` element around it allows.

import { t } from "../i18n.js";
import { effectsLevel } from "../settings/appearance.js";
import { soundEffect } from "../sound/cues.js";
import { h } from "../ui/dom.js";
import { useStyles } from "../ui/resources.js";
import { callout, calloutsFor } from "./callouts.js";
import { FigureList } from "./figures.js";
import { PressureGauge } from "./pressure.js";
import { whenSpare } from "./stage.js";
import { Tray } from "./tray.js";
import { Well } from "./well.js";

/**
 * @import { BoardFrame, Clear, Effect, Pressure } from "../types/engine.js"
 * @import { Children } from "../ui/dom.js"
 */

useStyles("board");

const LARGE_FIGURES = 4;
const CALLOUT_MS = 1800;
/** With this little time left, the clock turns red. */
const CLOSING_MS = 10_000;

export class BoardView {
  /** Lies over the well, for a countdown or an outcome. */
  overlay = h("div", { class: "well-overlay" });
  /** Where attacks on this board land. */
  meter = h("div", { class: "meter" }, h("i", { class: "ripening" }), h("i", { class: "ripe" }));
  /** Under the well, for a name. */
  plate = h("div", { class: "plate" });
  /** @type {BoardFrame | undefined} */
  board;

  /** @type {BoardFrame | undefined} */
  #replayed;
  #well = new Well();
  #hold = new Tray("hold", t("board.hold"));
  #next = new Tray("next", t("board.next"));
  #callouts = h("div", { class: "callouts", "aria-hidden": true });
  #calloutsUntil = 0;
  #pressure = new PressureGauge();
  /** The letter of the piece that locked last. Others' boards do not report locks. @type {string | undefined} */
  #locked;
  #league;
  #progress = h("i", { class: "progress" });
  #frame = h("div", { class: "well" }, this.#progress, this.#well.surface.canvas, this.overlay);
  #nudgeBy = 0;
  /** By strength: playing one again is cheaper than making it. @type {Map<number, Animation>} */
  #nudges = new Map();
  #figures;
  #audible;
  #quiet;

  /**
   * @param {object} [options]
   * @param {import("./figures.js").Stat[]} [options.stats] the first four are shown large
   * @param {Children} [options.name]
   * @param {boolean} [options.own] the player's own board: it sounds, and has `data-stat`s
   * @param {boolean} [options.quiet] no sound and no call-outs
   * @param {boolean} [options.hold] whether the rules have a hold
   * @param {boolean} [options.league] whether any piece can spin, and not only the T
   * @param {number} [options.team]
   */
  constructor({
    stats = [],
    name,
    own = false,
    quiet = false,
    hold = true,
    league = false,
    team,
  } = {}) {
    this.#league = league;
    this.#audible = own && !quiet;
    this.#quiet = quiet;
    this.#figures = [
      new FigureList(stats.slice(0, LARGE_FIGURES), "large", own),
      new FigureList(stats.slice(LARGE_FIGURES), "small", own),
    ];
    this.#hold.element.hidden = !hold;
    this.plate.append(h("span", { class: "name" }, name));
    this.element = h(
      "div",
      { class: own ? "board own" : "board", "data-team": team },
      h(
        "div",
        { class: "side left" },
        this.#hold.element,
        this.#pressure.element,
        this.#callouts,
        this.#figures[0].element,
      ),
      h("div", { class: "shaft" }, this.meter, this.#frame),
      h("div", { class: "side right" }, this.#next.element, this.#figures[1].element),
      this.plate,
    );
  }

  /** @param {BoardFrame} board */
  update(board) {
    const before = this.board;
    this.board = board;
    const { visible, ripe, ripening, danger, ending, figures } = board;
    const { element } = this;
    if (visible !== before?.visible) element.style.setProperty("--rows", String(visible));
    if (ripe !== before?.ripe || ripening !== before.ripening) {
      this.meter.style.setProperty("--ripe-lines", String(ripe));
      this.meter.style.setProperty("--ripening-lines", String(ripening));
      this.meter.dataset.lines = String(ripe + ripening);
    }
    if (ending !== before?.ending) element.dataset.ending = ending ?? "";
    if (danger !== before?.danger) element.classList.toggle("danger", danger);
    const done = figures.goal ? 1 - figures.goal.left / figures.goal.total : 0;
    if (figures.goal) this.#progress.style.scale = `${done.toFixed(3)} 1`;
    const closing = figures.goal?.kind === "ms" && figures.goal.left < CLOSING_MS;
    element.classList.toggle("closing", closing);
    for (const list of this.#figures) list.update(figures);
  }

  /**
   * Call it after a frame's events: a surge is called out from the charge that it has spent.
   * @param {Pressure} pressure
   */
  showPressure({ charges, margin }) {
    const seat = this.board?.ending ? undefined : this.board?.seat;
    this.#pressure.update(
      charges?.find((charge) => charge.seat === seat),
      seat === undefined ? undefined : margin,
    );
  }

  /** @param {string} text stands beside the well for a moment, under any other call-out */
  say(text) {
    if (effectsLevel() === "off") return;
    this.#callouts.append(callout("chain", text));
    this.#calloutsUntil = performance.now() + CALLOUT_MS;
  }

  /** @param {Effect} event */
  handle(event) {
    if (this.#audible) soundEffect(event);
    if (event.type === "locked") this.#locked = event.piece.kind;
    const level = effectsLevel();
    if (level !== "off" && !this.#quiet) {
      if (event.type === "cleared") this.#callOutClear(event.clear);
      if (event.type === "level_up")
        whenSpare(() => this.say(t("callout.level", { level: event.level })));
    }
    if (level === "full") this.#animate(event);
  }

  /**
   * Shows an earlier state in the well alone, without sound.
   * @param {BoardFrame | undefined} board none to return to the present
   * @param {Effect[]} events
   */
  replay(board, events) {
    this.#replayed = board;
    for (const event of events) this.#animate(event);
  }

  /** @param {number} now */
  draw(now) {
    this.#well.draw(this.#replayed ?? this.board, now);
    this.#hold.draw(this.board?.hold ?? "", this.board?.hold_used);
    this.#next.draw(this.board?.next ?? "");
    if (now > this.#calloutsUntil && this.#callouts.firstChild) this.#callouts.replaceChildren();
  }

  dispose() {
    for (const part of [this.#well, this.#hold, this.#next]) part.surface.dispose();
    this.element.remove();
  }

  /** @param {Clear} clear */
  #callOutClear(clear) {
    const [piece, { surge }] = [this.#league ? this.#locked : "T", this.#pressure];
    whenSpare(() => {
      const words = calloutsFor(clear, piece, surge);
      if (words.length === 0) return;
      this.#callouts.replaceChildren(...words);
      this.#calloutsUntil = performance.now() + CALLOUT_MS;
    });
  }

  /** @param {Effect} event */
  #animate(event) {
    const { sparks, rows } = this.#well;
    switch (event.type) {
      case "hard_dropped":
        sparks.trail(event.from, event.to);
        return this.#nudge(0.7);
      case "locked":
        return sparks.lock(event.piece);
      case "cleared":
        sparks.clear(event.rows, rows);
        return this.#nudge(0.4 * event.rows.length);
      case "garbage_rose":
        return this.#nudge(-0.6 - 0.15 * event.rows);
    }
  }

  /** @param {number} percent of the well's height, downwards */
  #nudge(percent) {
    this.#nudgeBy = percent;
    whenSpare(this.#startNudge);
  }

  #startNudge = () => {
    const percent = this.#nudgeBy;
    let animation = this.#nudges.get(percent);
    if (!animation) {
      const path = { translate: ["0 0", `0 ${percent}%`, "0 0"], offset: [0, 0.25, 1] };
      const timing = { duration: 190, easing: "ease-out" };
      animation = new Animation(new KeyframeEffect(this.#frame.parentElement, path, timing));
      this.#nudges.set(percent, animation);
    }
    animation.currentTime = 0;
    animation.play();
  };
}
