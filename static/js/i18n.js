// Every visible string, looked up by key. `locales/<language>.json` has those that a first game
// needs, and `locales/<topic>/<language>.json` the rest.

import { serverInfo } from "./server-info.js";

/** @typedef {Record<string, string | Partial<Record<Intl.LDMLPluralRule, string>>>} Strings */

/**
 * @typedef {object} Mishaps What to do when the wanted language's file does not load.
 * @property {() => unknown} onNone there are no strings at all
 * @property {() => unknown} onOther another language stands in
 * @property {() => unknown} onLate it has arrived after all
 */

const FALLBACK = "en";
const PATIENCE_MS = 15_000;
const FIRST_RETRY_MS = 1000;
const LAST_RETRY_MS = 30_000;

/** @type {Strings} */
const strings = {};
/** @type {Map<string, { tag: string, arrival: Promise<void> } | null>} the topics in use */
const topics = new Map();
let active = FALLBACK;
let loaded = false;
let wanted = "";

/** The language in use, as a tag for `Intl`. */
export function language() {
  return active;
}

/**
 * Settles once there are strings to show. Until the wanted ones have loaded, it keeps trying.
 * @param {string} choice a language tag, or `auto` for the browser's
 * @param {Mishaps} mishaps
 * @returns {Promise<void>}
 */
export function useLanguage(choice, { onNone, onOther, onLate }) {
  const tags = [choice, ...navigator.languages].flatMap((tag) => [tag, tag.split("-")[0]]);
  const tag = tags.find((tag) => serverInfo.locales.includes(tag)) ?? FALLBACK;
  wanted = tag;
  return new Promise((resolve) => {
    let standingIn = false;
    /** @param {number} wait before the next attempt */
    const attempt = async (wait) => {
      const topicsArrived = Promise.allSettled([...topics.keys()].map(topicLoaded));
      const own = await fetchStrings(tag);
      await topicsArrived;
      const fallback = own || loaded || tag === FALLBACK ? null : await fetchStrings(FALLBACK);
      if (wanted !== tag) return resolve();
      if (own) {
        adopt(tag, own);
        if (standingIn) onLate();
        return resolve();
      }
      if (fallback) adopt(FALLBACK, fallback);
      if (!loaded) onNone();
      else if (!standingIn) {
        standingIn = true;
        onOther();
        resolve();
      }
      setTimeout(attempt, wait, Math.min(wait * 2, LAST_RETRY_MS));
    };
    attempt(FIRST_RETRY_MS);
  });
}

/**
 * Settles once a topic's strings are there, in English if the wanted ones cannot be fetched.
 * @param {string} topic
 */
export function topicLoaded(topic) {
  const [tag, known] = [wanted, topics.get(topic)];
  if (known?.tag === tag) return known.arrival;
  const arrival = fetchStrings(`${topic}/${tag}`).then(async (own) => {
    const file = own ?? (await fetchStrings(`${topic}/${FALLBACK}`));
    if (wanted !== tag) return;
    // The next call asks again.
    if (!own) topics.set(topic, null);
    if (!file) throw new Error(`the strings of "${topic}" could not be fetched`);
    Object.assign(strings, file);
  });
  topics.set(topic, { tag, arrival });
  return arrival;
}

/**
 * @param {string} name of a file under `locales/`
 * @returns {Promise<Strings | null>}
 */
function fetchStrings(name) {
  const signal = AbortSignal.timeout(PATIENCE_MS);
  return fetch(new URL(`../locales/${name}.json`, import.meta.url), { signal })
    .then((response) => (response.ok ? response.json() : null))
    .catch(() => null);
}

/**
 * @param {string} tag
 * @param {Strings} file
 */
function adopt(tag, file) {
  [active, loaded] = [tag, true];
  Object.assign(strings, file);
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
    console.error(`the "${active}" strings that are loaded have no "${key}"`);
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
  const { code, message, retry_after } =
    /** @type {{ code?: string, message?: string, retry_after?: number }} */ (error ?? {});
  if (code === "rate_limited" && retry_after) {
    const format = new Intl.RelativeTimeFormat(active);
    const when =
      retry_after < 60
        ? format.format(retry_after, "second")
        : format.format(Math.ceil(retry_after / 60), "minute");
    return t("error.rate_limited_until", { when });
  }
  if (`error.${code}` in strings) return t(`error.${code}`);
  return message ?? t("error.unknown");
}
