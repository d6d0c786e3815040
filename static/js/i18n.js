// Every visible string, looked up by key in `locales/<language>.json`.

import { serverInfo } from "./net/server-info.js";

/** @typedef {Record<string, string | Partial<Record<Intl.LDMLPluralRule, string>>>} Strings */

const FALLBACK = "en";

/** @type {Strings} */
let strings = {};
let active = FALLBACK;

/** The language in use, as a tag for `Intl`. */
export function language() {
  return active;
}

/** @param {string} choice a language tag, or `auto` for the browser's */
export async function loadLanguage(choice) {
  const wanted = [choice, ...navigator.languages].flatMap((tag) => [tag, tag.split("-")[0]]);
  const tag = wanted.find((tag) => serverInfo.locales.includes(tag)) ?? FALLBACK;
  const response = await fetch(new URL(`../locales/${tag}.json`, import.meta.url));
  strings = await response.json();
  active = tag;
  document.documentElement.lang = tag;
}

/**
 * The string for a key, with `{name}` filled in from `values`. An entry that is an object holds
 * plural forms, chosen by `values.count`.
 * @param {string} key
 * @param {Record<string, string | number>} [values]
 */
export function t(key, values = {}) {
  const entry = strings[key];
  if (entry === undefined) {
    console.error(`locales/${active}.json has no "${key}"`);
    return key;
  }
  const text =
    typeof entry === "string"
      ? entry
      : (entry[new Intl.PluralRules(active).select(Number(values.count))] ?? entry.other ?? key);
  return text.replace(/\{(\w+)\}/g, (whole, name) => String(values[name] ?? whole));
}

/**
 * What to tell the player about a failure: by its code where we know it, else in its own words.
 * @param {unknown} error
 */
export function errorText(error) {
  const { code, message } = /** @type {{ code?: string, message?: string }} */ (error ?? {});
  if (`error.${code}` in strings) return t(`error.${code}`);
  return message ?? t("error.unknown");
}
