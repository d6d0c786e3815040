// What the browser remembers of each person who shares it: their guest, their bindings and their
// handling. The browser's own player keeps their usual settings, and only their halves of the
// keyboard are stored here.

import { DEFAULTS, isRecord, readSettings } from "../settings/schema.js";
import { changeSettings, onSettings, settings } from "../settings/store.js";
import { browserStorage } from "../storage.js";
import { COMMON_ACTIONS, DEFAULT_KEYS, NO_KEYS, ownKeys } from "./keys.js";
import { keyAreaOf, OWNER } from "./stations.js";

/**
 * @import { Bindings, Settings } from "../settings/schema.js"
 * @import { Station } from "./stations.js"
 *
 * @typedef {object} Remembered
 * @property {string} [token]
 * @property {string} [id]
 * @property {string} [name] one that they chose
 * @property {string} [kind] of the device that they last had
 * @property {Record<string, unknown>} [settings] those that they have changed
 * @property {Record<string, Bindings>} [keys] by the area of the keyboard
 */

/**
 * @param {number} number
 * @returns {Remembered}
 */
export function recall(number) {
  const stored = browserStorage.get(`local-player-${number}`);
  return isRecord(stored) ? stored : {};
}

/**
 * @param {number} number
 * @param {Remembered} changes
 */
export function memorise(number, changes) {
  browserStorage.set(`local-player-${number}`, { ...recall(number), ...changes });
}

/** A `Profile` for the controls and the settings' tabs, which follows its player's device. */
export class LocalProfile {
  #changes = new EventTarget();
  /** Asked for at every key, so it is worked out only after a change. @type {Settings | undefined} */
  #own;
  #number;
  #station;

  /**
   * @param {number} number
   * @param {() => Station | undefined} station call `refresh` when it has changed
   * @param {() => LocalProfile[]} others
   * @param {AbortSignal} signal
   */
  constructor(number, station, others, signal) {
    this.#number = number;
    this.#station = station;
    this.othersKeys = () => others().flatMap((other) => ownKeys(other.#read().keyboard));
    onSettings(() => this.refresh(), signal);
  }

  /** @returns {Settings} */
  settings = () => {
    const own = this.#read();
    const taken = [...ownKeys(own.keyboard), ...this.othersKeys()];
    // They act once for everyone, and give way to a key that someone plays with.
    const common = COMMON_ACTIONS.map((action) => [
      action,
      settings().keyboard[action].filter((key) => this.#number === OWNER && !taken.includes(key)),
    ]);
    return { ...own, keyboard: { ...own.keyboard, ...Object.fromEntries(common) } };
  };

  /** @param {Partial<Settings>} changes */
  change = (changes) => {
    const { keyboard, ...rest } = changes;
    const [area, kept] = [this.#area, recall(this.#number)];
    if (this.#number === OWNER && (!keyboard || area === "keyboard")) changeSettings(changes);
    else {
      const keys = keyboard && area ? { ...kept.keys, [area]: keyboard } : kept.keys;
      memorise(this.#number, { settings: { ...kept.settings, ...rest }, keys });
    }
    this.refresh();
  };

  /**
   * @param {() => void} listener
   * @param {AbortSignal} [signal]
   */
  onChange = (listener, signal) => this.#changes.addEventListener("change", listener, { signal });

  /** @param {number} slot */
  usesPad = (slot) => {
    const device = this.#station()?.device;
    return device?.kind === "pad" && !device.missing && device.slot === slot;
  };

  refresh() {
    this.#own = undefined;
    this.#changes.dispatchEvent(new Event("change"));
  }

  get #area() {
    const station = this.#station();
    return station && keyAreaOf(station.device);
  }

  #read() {
    if (this.#own) return this.#own;
    const [area, isOwner] = [this.#area, this.#number === OWNER];
    if (isOwner && area === "keyboard") return settings();
    const kept = recall(this.#number);
    const base = {
      ...(isOwner ? settings() : DEFAULTS),
      keyboard: area ? DEFAULT_KEYS[area] : NO_KEYS,
    };
    const saved = { ...kept.settings, keyboard: area && kept.keys?.[area] };
    this.#own = readSettings(saved, base).settings;
    return this.#own;
  }
}
