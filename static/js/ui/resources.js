// Style sheets and strings that only some screens need.

import { topicLoaded } from "../i18n.js";

/** @type {Map<string, Promise<unknown>>} */
const sheets = new Map();
/** @type {Set<string>} */
const topics = new Set();

/**
 * Fetches `css/<name>.css`, once. Call it at the top of a module: the router waits for the sheet
 * before it mounts the screen.
 * @param {string} name
 */
export function useStyles(name) {
  if (sheets.has(name)) return;
  const link = Object.assign(document.createElement("link"), {
    rel: "stylesheet",
    href: new URL(`../../css/${name}.css`, import.meta.url).href,
  });
  const settled = new Promise((resolve) => {
    link.onload = resolve;
    link.onerror = resolve;
  });
  sheets.set(name, settled);
  document.head.append(link);
}

/**
 * Fetches the strings in `locales/<topic>/`. Call it at the top of a module, as `useStyles`.
 * @param {string} topic
 */
export function useStrings(topic) {
  topics.add(topic);
  // Whoever waits in `resourcesLoaded` hears of a failure.
  topicLoaded(topic).catch(() => {});
}

/** Whoever imports a module late waits for this before showing anything of it. */
export function resourcesLoaded() {
  return Promise.all([...sheets.values(), ...[...topics].map(topicLoaded)]);
}
