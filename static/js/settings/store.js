// The settings in force. A change is saved and announced at once, to other tabs too.

import { browserStorage } from "../storage.js";
import { DEFAULTS, isRecord, readSettings, SETTINGS_VERSION } from "./schema.js";

/**
 * @import { Settings } from "./schema.js"
 *
 * @typedef {object} Profile One person's settings, and their part of the device.
 * @property {typeof settings} settings
 * @property {typeof changeSettings} change
 * @property {(listener: () => void, signal?: AbortSignal) => void} onChange
 * @property {(slot: number) => boolean} [usesPad] without this, all pads act as one
 * @property {() => string[]} [othersKeys] the keys of the other people at the keyboard
 */

/** Of someone who has the device to themselves. @type {Profile} */
export const soleProfile = { settings, change: changeSettings, onChange: onSettings };

/** @type {Set<(now: Settings, before: Settings) => void>} */
const listeners = new Set();
let current = load();

addEventListener("storage", (event) => {
  if (event.key?.endsWith(":settings")) adopt(load());
});

/** @returns {Readonly<Settings>} */
export function settings() {
  return current;
}

/** @param {Partial<Settings>} changes */
export function changeSettings(changes) {
  const changed = { ...current, ...changes };
  browserStorage.set("settings", { version: SETTINGS_VERSION, ...changed });
  adopt(changed);
}

/**
 * @param {(now: Settings, before: Settings) => void} listener
 * @param {AbortSignal} [signal]
 */
export function onSettings(listener, signal) {
  if (signal?.aborted) return;
  listeners.add(listener);
  signal?.addEventListener("abort", () => listeners.delete(listener));
}

function load() {
  const saved = browserStorage.get("settings");
  return isRecord(saved) ? readSettings(saved, DEFAULTS).settings : DEFAULTS;
}

/** @param {Settings} changed */
function adopt(changed) {
  const before = current;
  current = changed;
  for (const listener of [...listeners]) listener(current, before);
}
