// The controls under the boards, and the keys that do the same.

import { formatNumber, formatTime } from "../../format.js";
import { t } from "../../i18n.js";
import { iconButton, select } from "../../ui/controls.js";
import { isDialogOpen, openDialog } from "../../ui/dialog.js";
import { fill, h, setText } from "../../ui/dom.js";
import { icon } from "../../ui/icons.js";
import { useStrings } from "../../ui/resources.js";
import { legend, Timeline } from "./timeline.js";
import { SPEEDS } from "./transport.js";

useStrings("replay");

/**
 * @import { ReplaySummary } from "../../types/engine.js"
 * @import { Transport } from "./transport.js"
 */

const JUMP_MS = 5000;
const TICK_MS = 1000 / 60;
/** The keys that still work a control, if the keyboard or a gamepad gave it the focus. */
const OWN_KEYS = { button: ["Space"], select: ["Space", "ArrowUp", "ArrowDown"] };

export class Deck {
  #clock = h("b");
  #length = h("span", { class: "length" });
  #piece = h("span", { class: "muted" });
  #toggle = h("button", { class: "button primary square toggle" });
  #choices = h("div", { class: "deck-choices" });
  #timeline;
  #transport;

  /**
   * @param {Transport} transport
   * @param {ReplaySummary} summary
   * @param {AbortSignal} signal
   */
  constructor(transport, summary, signal) {
    this.#transport = transport;
    this.#timeline = new Timeline(transport);
    this.#toggle.addEventListener("click", () => transport.toggle());
    const keys = iconButton("keyboard", t("replay.keys"), showKeys);
    keys.classList.add("deck-keys");
    this.element = h(
      "section",
      { class: "deck", "aria-label": t("replay.controls") },
      this.#timeline.element,
      h(
        "div",
        { class: "deck-steps" },
        iconButton("stepBack", t("replay.previous_piece"), () => transport.step(-1)),
        this.#toggle,
        iconButton("stepForward", t("replay.next_piece"), () => transport.step(1)),
        h("p", { class: "deck-clock" }, h("span", null, this.#clock, this.#length), this.#piece),
      ),
      legend(),
      this.#choices,
      keys,
    );
    this.#buildChoices(summary);
    followKeys(transport, summary.players.length, signal);
  }

  draw() {
    const { ms, duration, placed, placements } = this.#transport;
    setText(this.#clock, formatTime(ms, 1));
    setText(this.#length, ` / ${formatTime(duration, 1)}`);
    setText(this.#piece, t("replay.piece", { placed, pieces: placements.length }));
    this.#timeline.draw();
  }

  /** @param {ReplaySummary} summary */
  #buildChoices({ players, rounds }) {
    const transport = this.#transport;
    /** @type {(label: string, texts: string[], onChange: (index: number) => void) => HTMLSelectElement} */
    const list = (label, texts, onChange) => {
      const element = select({ label, options: [...texts.entries()], value: 0, onChange });
      element.hidden = texts.length === 1;
      return element;
    };
    const speeds = SPEEDS.map(
      (speed) => `${formatNumber(speed, String(speed).split(".")[1]?.length)}×`,
    );
    const numbers = rounds.map((_, index) => t("replay.round", { round: index + 1 }));
    const seat = list(
      t("replay.follow"),
      players.map(({ name }) => name),
      (seat) => transport.follow(seat),
    );
    const round = list(t("replay.rounds"), numbers, (round) => transport.showRound(round));
    const speed = list(t("replay.speed"), speeds, (index) => transport.setSpeed(SPEEDS[index]));
    this.#choices.append(seat, round, speed);

    const show = () => {
      seat.selectedIndex = transport.seat;
      round.selectedIndex = transport.round;
      speed.selectedIndex = SPEEDS.indexOf(transport.speed);
      this.#toggle.ariaLabel = t(transport.playing ? "replay.pause" : "replay.play");
      fill(this.#toggle, icon(transport.playing ? "pause" : "play"));
    };
    transport.addEventListener("change", show);
    show();
  }
}

/**
 * @param {Transport} transport
 * @param {number} seats
 * @param {AbortSignal} signal
 */
function followKeys(transport, seats, signal) {
  let focusCameByPointer = false;
  /** @param {KeyboardEvent} event */
  const keydown = (event) => {
    const { code, target } = event;
    if (code === "Tab") focusCameByPointer = false;
    if (event.ctrlKey || event.metaKey || event.altKey || isDialogOpen()) return;
    const worksControl =
      target instanceof HTMLElement &&
      Object.entries(OWN_KEYS).some(([tag, codes]) => target.matches(tag) && codes.includes(code));
    if (worksControl && !focusCameByPointer) return;
    // Some browsers press a focused button when Space is released, whatever came before.
    if (worksControl) target.blur();
    obey(event, transport, seats);
  };
  const pointerdown = () => {
    focusCameByPointer = true;
  };
  addEventListener("keydown", keydown, { signal });
  addEventListener("pointerdown", pointerdown, { signal });
}

/**
 * @param {KeyboardEvent} event
 * @param {Transport} transport
 * @param {number} seats
 */
function obey(event, transport, seats) {
  const { code, shiftKey } = event;
  const { ms, speed, round, seat } = transport;
  /** @param {1 | -1} way */
  const move = (way) => (shiftKey ? transport.seek(ms + way * JUMP_MS) : transport.step(way));
  /** @param {1 | -1} way */
  const nudge = (way) => transport.pauseAt(Math.round((Math.round(ms / TICK_MS) + way) * TICK_MS));
  /** @type {Record<string, () => void>} */
  const actions = {
    Space: () => transport.toggle(),
    KeyK: () => transport.toggle(),
    ArrowLeft: () => move(-1),
    ArrowRight: () => move(1),
    Comma: () => nudge(-1),
    Period: () => nudge(1),
    ArrowUp: () => transport.setSpeed(SPEEDS[SPEEDS.indexOf(speed) + 1]),
    ArrowDown: () => transport.setSpeed(SPEEDS[SPEEDS.indexOf(speed) - 1]),
    Home: () => transport.seek(0),
    End: () => transport.seek(transport.duration),
    PageUp: () => transport.showRound(round - 1),
    PageDown: () => transport.showRound(round + 1),
    KeyF: () => transport.follow((seat + 1) % seats),
  };
  if (!(code in actions)) return;
  event.preventDefault();
  actions[code]();
}

function showKeys() {
  /** @type {[keys: string[], what: string][]} */
  const keys = [
    [[t("key.space"), "K"], "replay.key.toggle"],
    [["←", "→"], "replay.key.piece"],
    [["Shift ←", "Shift →"], "replay.key.jump"],
    [[",", "."], "replay.key.tick"],
    [["↓", "↑"], "replay.speed"],
    [["Home", "End"], "replay.key.ends"],
    [["Page Up", "Page Down"], "replay.key.round"],
    [["F"], "replay.key.follow"],
  ];
  const rows = keys.map(([keys, what]) =>
    h(
      "div",
      { class: "row spread" },
      h("dt", null, t(what)),
      h(
        "dd",
        { class: "row" },
        keys.map((key) => h("kbd", null, key)),
      ),
    ),
  );
  openDialog({ title: t("replay.keys") }, h("dl", { class: "stack" }, rows));
}
