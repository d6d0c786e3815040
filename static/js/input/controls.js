// Gathers keyboard, gamepad and touch into presses and releases for the engine, which does the
// repeating.

import { ACTIONS, isGameKey } from "../settings/schema.js";
import { soleProfile } from "../settings/store.js";
import { isDialogOpen } from "../ui/dialog.js";
import { learnKeyLabel } from "./labels.js";

/**
 * @import { Action, Bindings } from "../settings/schema.js"
 * @import { Profile } from "../settings/store.js"
 * @import { Rules } from "../types/engine.js"
 *
 * @typedef {object} Sink
 * @property {(key: string, at: number) => void} press
 * @property {(key: string, at: number) => void} release
 * @property {(at: number) => void} release_all
 * @property {(json: string) => void} set_handling
 *
 * @typedef {object} Options
 * @property {AbortSignal} signal
 * @property {(action: Action, source: string) => void} [onAction] gets `restart`, `pause` and `target`
 * @property {() => boolean} [active] while false, the game's keys are left to the menus
 * @property {Element} [within] takes input only while the focus is in here, even in a dialog
 * @property {Profile} [profile]
 */

/**
 * @param {Sink} sink
 * @param {Options} options
 */
export function attachControls(sink, options) {
  const { signal, onAction, active = () => true, within, profile = soleProfile } = options;
  const { settings, usesPad } = profile;
  const controls = new Controls(sink, onAction);
  const releaseAll = () => controls.releaseAll();
  /** @param {Action} action */
  const wanted = (action) =>
    (within ? within.contains(document.activeElement) : !isDialogOpen()) &&
    (active() || !isGameKey(action));

  /** @param {KeyboardEvent} event */
  const keydown = (event) => {
    learnKeyLabel(event);
    // macOS reports no releases while Command is down.
    if (event.key === "Meta") releaseAll();
    const action = actionFor(settings().keyboard, event.code);
    if (!action || !wanted(action) || isTyping(document.activeElement)) return;
    if (isShortcut(event, profile)) return;
    event.preventDefault();
    if (!event.repeat) controls.down(event.code, action, event.timeStamp);
  };
  /** @param {KeyboardEvent} event */
  const keyup = (event) => {
    if (controls.up(event.code, event.timeStamp)) event.preventDefault();
  };
  addEventListener("keydown", keydown, { signal });
  addEventListener("keyup", keyup, { signal });
  addEventListener("blur", releaseAll, { signal });
  addEventListener("focusin", ({ target }) => isTyping(target) && releaseAll(), { signal });
  document.addEventListener("visibilitychange", releaseAll, { signal });
  signal.addEventListener("abort", releaseAll);

  /** @param {WindowEventMap["gamepadinput"]} event */
  const gamepadinput = (event) => {
    const { input, down, at, pad, echo } = event.detail;
    if (usesPad ? !usesPad(pad) : echo) return;
    if (!down) return controls.up(input, at);
    const action = actionFor(settings().gamepad, input);
    // During play, a button with no action must not work the menus either.
    if (!wanted(action ?? "left")) return;
    event.preventDefault();
    event.detail.action = action;
    if (action) controls.down(input, action, at);
  };
  addEventListener("gamepadinput", gamepadinput, { signal });

  const applyHandling = () => {
    const { das_ms, arr_ms, soft_drop_rate, das_cut_ms, drop_guard_ms, spawn_keys } = settings();
    const handling = { das_ms, arr_ms, soft_drop_rate, das_cut_ms, drop_guard_ms, spawn_keys };
    sink.set_handling(JSON.stringify(handling));
  };
  profile.onChange(applyHandling, signal);
  applyHandling();
  return controls;
}

/** Which action each key, button or finger is holding. */
export class Controls {
  /** @type {Map<string, Action>} */
  #held = new Map();
  #sink;
  #onAction;

  /**
   * @param {Sink} sink
   * @param {Options["onAction"]} onAction
   */
  constructor(sink, onAction) {
    this.#sink = sink;
    this.#onAction = onAction;
  }

  /**
   * @param {string} source
   * @param {Action} action
   * @param {number} at
   */
  down(source, action, at) {
    if (!isGameKey(action)) return this.#onAction?.(action, source);
    // A second key for an action that is held counts as a new press.
    if (this.#holds(action)) this.#sink.release(action, at);
    this.#held.set(source, action);
    this.#sink.press(action, at);
  }

  /**
   * @param {string} source
   * @param {number} at
   * @returns {boolean} whether it was down
   */
  up(source, at) {
    const action = this.#held.get(source);
    this.#held.delete(source);
    if (action && !this.#holds(action)) this.#sink.release(action, at);
    return action !== undefined;
  }

  /**
   * @param {Action} action
   * @param {number} at
   */
  tap(action, at) {
    this.down("tap", action, at);
    this.up("tap", at);
  }

  releaseAll() {
    if (this.#held.size > 0) this.#sink.release_all(performance.now());
    this.#held.clear();
  }

  /** @param {Action} action */
  #holds(action) {
    return [...this.#held.values()].includes(action);
  }
}

/**
 * Whether a key does what its name says under these rules, and so is worth showing.
 * @param {Action} key
 * @param {Partial<Rules>} rules
 */
export function keyWorks(key, { hold = true, hard_drop, rotation = "srs_plus", extras }) {
  if (key === "hold") return hold;
  if (key === "hard_drop") return hard_drop !== "as_soft_drop";
  if (key === "rotate_180") return rotation === "srs_plus" && !extras?.no_half_turns;
  return key !== "rotate_ccw" || rotation.startsWith("srs");
}

/**
 * @param {Bindings} bindings
 * @param {string} input
 */
export function actionFor(bindings, input) {
  return ACTIONS.find((action) => bindings[action].includes(input));
}

/** @param {EventTarget | null} element */
export function isTyping(element) {
  const fields = "textarea, select, input:not([type=range], [type=checkbox], [type=radio])";
  return element instanceof Element && element.matches(fields);
}

/**
 * Ctrl+R and the like stay the browser's, unless that modifier is itself a game key.
 * @param {KeyboardEvent} event
 * @param {Profile} profile
 */
function isShortcut({ ctrlKey, altKey, metaKey }, { settings, othersKeys }) {
  if (!ctrlKey && !altKey && !metaKey) return false;
  const bound = [...Object.values(settings().keyboard).flat(), ...(othersKeys?.() ?? [])];
  /** @param {string} modifier */
  const free = (modifier) => !bound.some((code) => code.startsWith(modifier));
  return (ctrlKey && free("Control")) || (altKey && free("Alt")) || (metaKey && free("Meta"));
}
