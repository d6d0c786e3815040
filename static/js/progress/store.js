// What a player has done in lessons, puzzles and reviews. The browser keeps it, apart for each
// account that signs in here and for guests. `sync.js` takes an account's to its other devices.

import { identity, onIdentity } from "../net/identity.js";
import { browserStorage } from "../storage.js";
import { mergeEntries, nextEntry, readEntries } from "./entries.js";

/** @import { Entry } from "./entries.js" */

export const COLLECTIONS = /** @type {const} */ ([
  "lessons",
  "drills",
  "puzzles",
  "daily_puzzles",
  "mistakes",
  "reviews",
]);

/** @typedef {(typeof COLLECTIONS)[number]} CollectionName */

/** Owns the progress of whoever is not signed in. */
export const GUEST = "guest";

/** @type {Set<() => void>} */
const listeners = new Set();

addEventListener("storage", (event) => event.key?.includes(":progress:") && announce());
onIdentity((now, before) => {
  if (now.id !== before.id || now.claimed !== before.claimed) announce();
});

/**
 * Values by key. Between devices the newer value of each key wins, so keep each deed under a key
 * of its own, and work totals and ratings out from `all()`.
 * @template T
 * @param {CollectionName} name
 * @param {(value: any) => boolean} isValid what fails this is treated as absent
 */
export function collection(name, isValid) {
  /** @returns {{ key: string, value: T, at: number }[]} oldest first */
  const all = () =>
    entriesOf(name)
      .filter(({ value }) => value != null && isValid(value))
      .map(({ key, value, at }) => ({ key, value: /** @type {T} */ (value), at }));
  return {
    all,
    /** @param {string} key */
    get: (key) => all().find((entry) => entry.key === key)?.value,
    /**
     * @param {string} key up to 64 letters, digits and `_.:-`
     * @param {T | null} value up to 512 bytes of JSON; null removes the entry
     */
    set(key, value) {
      addEntries(name, [nextEntry(entriesOf(name), key, value, Date.now())]);
    },
  };
}

/**
 * Hears every change: from this page, another tab, another device, and signing in or out.
 * @param {() => void} listener
 * @param {AbortSignal} [signal]
 */
export function onProgress(listener, signal) {
  if (signal?.aborted) return;
  listeners.add(listener);
  signal?.addEventListener("abort", () => listeners.delete(listener));
}

/** @param {CollectionName} name */
export function entriesOf(name, owner = presentOwner()) {
  return readEntries(browserStorage.get(shelf(name, owner)));
}

/**
 * @param {CollectionName} name
 * @param {Entry[]} entries
 */
export function addEntries(name, entries, owner = presentOwner()) {
  replaceEntries(name, mergeEntries(entriesOf(name, owner), entries), owner);
}

/**
 * @param {CollectionName} name
 * @param {Entry[]} entries
 * @param {string} owner
 */
export function replaceEntries(name, entries, owner) {
  browserStorage.set(shelf(name, owner), entries.length > 0 ? entries : null);
  announce();
}

function presentOwner() {
  const { claimed, id } = identity();
  return claimed && id ? id : GUEST;
}

/**
 * @param {CollectionName} name
 * @param {string} owner
 */
function shelf(name, owner) {
  return `progress:${owner}:${name}`;
}

function announce() {
  for (const listener of [...listeners]) listener();
}
