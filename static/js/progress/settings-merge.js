// How this device's settings and an account's become one.

import { DEFAULTS } from "../settings/schema.js";

/** @import { Settings } from "../settings/schema.js" */

/**
 * Setting by setting, whichever side has changed it; this device, if both have.
 * @param {Settings} here
 * @param {Settings} account
 * @param {Settings} agreed what both had when they last met
 */
export function mergeSettings(here, account, agreed) {
  const names = /** @type {(keyof Settings)[]} */ (Object.keys(DEFAULTS));
  const changed = names.filter((name) => !isSame(here[name], agreed[name]));
  return { ...account, ...Object.fromEntries(changed.map((name) => [name, here[name]])) };
}

/**
 * @param {unknown} first
 * @param {unknown} second
 * @returns {boolean}
 */
export function isSame(first, second) {
  if (typeof first !== "object" || typeof second !== "object" || !first || !second) {
    return first === second;
  }
  const others = new Map(Object.entries(second));
  const entries = Object.entries(first);
  return (
    entries.length === others.size &&
    entries.every(([key, value]) => isSame(value, others.get(key)))
  );
}
