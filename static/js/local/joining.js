// What keys and buttons do on the join screen, and when the match starts from it.

import { sidesOf } from "../game/sides.js";
import { screenOf } from "../game/state.js";
import { actionFor, isTyping } from "../input/controls.js";
import { connectedPads } from "../input/gamepad.js";
import { learnKeyLabel } from "../input/labels.js";
import { cues } from "../sound/cues.js";
import { isDialogOpen } from "../ui/dialog.js";
import { halfOf, ownKeys } from "./keys.js";
import { holderOf, OWNER, padDevice } from "./stations.js";

/**
 * @import { Action } from "../settings/schema.js"
 * @import { Party } from "./party.js"
 * @import { Device } from "./stations.js"
 */

/** From the latest player's joining: time to read one's keys, and for a friend to pick up a pad. */
const STARTS_AFTER_S = 6;

export const hasTouchScreen = () => matchMedia("(pointer: coarse)").matches;

export class Joining {
  /** Until the match starts by itself, while it is going to. @type {number | undefined} */
  secondsLeft;
  /** What is held, by its key or button, to light it up. @type {Map<string, [number, Action]>} */
  #held = new Map();
  #startsItself = false;
  #wantsStart = false;
  #clock = 0;
  #party;

  /** @param {Party} party */
  constructor(party) {
    const options = { capture: true, signal: party.arena.signal };
    this.#party = party;
    addEventListener("keydown", (event) => this.#keydown(event), options);
    addEventListener("keyup", ({ code }) => this.#release(code), options);
    addEventListener("gamepadinput", (event) => this.#padInput(event), options);
    options.signal.addEventListener("abort", () => clearInterval(this.#clock));
  }

  get isOnShow() {
    const { state } = this.#party.arena;
    return Boolean(state.joining) && screenOf(state) === "lobby";
  }

  get canStart() {
    return this.#party.stations.length > 1;
  }

  /** Whether the match waits for nobody elsewhere. */
  get isAllHere() {
    const { room, locals } = this.#party.arena.state;
    return (room?.players ?? []).every(
      ({ member }) => member === room?.you || locals.includes(member),
    );
  }

  /**
   * @param {number} number
   * @param {Action} action
   */
  isHeld(number, action) {
    return [...this.#held.values()].some((held) => held[0] === number && held[1] === action);
  }

  opened() {
    const party = this.#party;
    this.#startsItself = party.arena.state.joining === "from_home";
    // Else the match would start with the first to join.
    party.setReady(false);
    if (!this.#startsItself && !party.station(OWNER)) party.assign(OWNER, deviceInUse());
  }

  close() {
    this.#party.arena.dispatch({ type: "joining" });
  }

  closed() {
    this.#wantsStart = false;
    this.#held.clear();
    this.wait();
  }

  /** Stops the clock, for good: someone wants to change something. */
  wait() {
    const ran = this.secondsLeft !== undefined;
    clearInterval(this.#clock);
    [this.#startsItself, this.secondsLeft] = [false, undefined];
    if (ran) this.#party.redraw();
  }

  start() {
    this.#wantsStart = this.canStart;
    this.wait();
    this.startIfDue();
  }

  /** Whoever has only just joined is waited for. */
  startIfDue() {
    const party = this.#party;
    const arrived = [...party.guests].every(
      ([number, { inside }]) => inside && party.member(number),
    );
    if (!this.#wantsStart || !arrived) return;
    this.#wantsStart = false;
    party.setReady(true);
    // Unless the match starts now, the lobby says what it is waiting for.
    const starts = this.isAllHere && sidesOf(party.arena.state.room?.players ?? []).length > 1;
    if (!starts) this.close();
  }

  /** @param {Device} device */
  join(device) {
    const party = this.#party;
    cues.notice();
    party.join(device);
    const clashing = party.stations.some(({ number }) =>
      ownKeys(party.profiles[number].settings().keyboard).some(
        (code) => party.clashes(number, code).length > 0,
      ),
    );
    if (clashing) this.wait();
    if (!this.#startsItself || !this.canStart) return;
    clearInterval(this.#clock);
    this.secondsLeft = STARTS_AFTER_S;
    this.#clock = setInterval(() => this.#countDown(), 1000);
    party.redraw();
  }

  #countDown() {
    this.secondsLeft = (this.secondsLeft ?? 1) - 1;
    if (!this.canStart || !this.isAllHere) this.wait();
    else if (this.secondsLeft === 0) this.start();
    else this.#party.redraw();
  }

  /** @param {KeyboardEvent} event */
  #keydown(event) {
    const { code, key, ctrlKey, altKey, metaKey } = event;
    const focused = document.activeElement;
    if (!this.isOnShow || isDialogOpen() || isTyping(focused) || ctrlKey || altKey || metaKey)
      return;
    if ((key === "Enter" || code === "Space") && focused?.matches("a, button")) return;
    if (code === "Escape") return this.secondsLeft === undefined ? this.close() : this.wait();

    const { stations, profiles } = this.#party;
    const half = halfOf(code);
    const player = stations.find(
      ({ number, device }) =>
        device.kind !== "keyboard" && ownKeys(profiles[number].settings().keyboard).includes(code),
    );
    if (!half && !player) return;
    learnKeyLabel(event);
    event.preventDefault();
    event.stopPropagation();
    if (event.repeat) return;
    if (key === "Enter" && this.canStart) this.start();
    else if (player) this.#light(code, player.number, "keyboard", code);
    else if (half && !holderOf(stations, { kind: half })) this.join({ kind: half });
  }

  /** @param {WindowEventMap["gamepadinput"]} event */
  #padInput(event) {
    const { input, down, pad: slot, echo } = event.detail;
    if (!down) return this.#release(`${slot} ${input}`);
    const pad = connectedPads().find((pad) => pad.slot === slot);
    if (!pad || !this.isOnShow || isDialogOpen()) return;
    const { stations, profiles } = this.#party;
    const player = holderOf(stations, padDevice(pad));
    const starts = player && profiles[player.number].settings().gamepad.pause.includes(input);
    if (starts) this.start();
    else if (player) this.#light(`${slot} ${input}`, player.number, "gamepad", input);
    else if (!echo) this.join(padDevice(pad));

    // One pad works the menus, so that four people who try their buttons do not fight for the focus.
    const leader = stations.find(({ device }) => device.kind === "pad" && !device.missing);
    event.stopImmediatePropagation();
    if (!player || starts || player !== leader) event.preventDefault();
  }

  /**
   * @param {string} source
   * @param {number} number
   * @param {"keyboard" | "gamepad"} device
   * @param {string} input
   */
  #light(source, number, device, input) {
    const action = actionFor(this.#party.profiles[number].settings()[device], input);
    if (!action) return;
    this.#held.set(source, [number, action]);
    this.#party.redraw();
  }

  /** @param {string} source */
  #release(source) {
    if (this.#held.delete(source)) this.#party.redraw();
  }
}

/**
 * What the browser's own player has been working the lobby with.
 * @returns {Device}
 */
function deviceInUse() {
  const { gamepad } = document.documentElement.dataset;
  const pad = connectedPads().find(({ slot }) => String(slot) === gamepad);
  if (pad) return padDevice(pad);
  return { kind: hasTouchScreen() ? "touch" : "keyboard" };
}
