// Links that carry a room's settings, such as `new?first_to=5&key=…`. All who open a link with the
// same key meet in one room, which the first of them makes.

import { absolute } from "../router.js";
import { SETTING_NAMES, shortened } from "../rules/styles.js";

/** @import { AllSettings, AllSettingsChange } from "../types/engine.js" */

/**
 * The server judges the values, and names one that makes no sense.
 * @param {URLSearchParams} query
 * @returns {AllSettingsChange & { key?: string }}
 */
export function settingsFromLink(query) {
  const given = [...query].filter(([name]) => SETTING_NAMES.includes(name));
  const values = given.map(([name, text]) => [
    name,
    /^(0|[1-9]\d*|true|false)$/.test(text) ? JSON.parse(text) : text,
  ]);
  return { ...Object.fromEntries(values), key: query.get("key") ?? undefined };
}

/** @param {AllSettings} settings */
export function linkWithSettings(settings) {
  const random = crypto.getRandomValues(new Uint32Array(4));
  const query = new URLSearchParams({ key: [...random].map((part) => part.toString(36)).join("") });
  for (const [name, value] of Object.entries(shortened(settings))) query.set(name, String(value));
  return absolute(`new?${query}`);
}
