// Progress as data. Each entry is dated and stands alone, so two devices' entries can be merged.

/** A collection keeps this many entries, the newest. The server has the same limits. */
export const MAX_ENTRIES = 1000;
export const MAX_VALUE_BYTES = 512;
const KEY = /^[\w.:-]{1,64}$/;

/**
 * @typedef {object} Entry
 * @property {string} key
 * @property {unknown} value null where the entry was removed, so that the removal travels too
 * @property {number} at when it was written, in milliseconds since 1970
 * @property {boolean} [sent] whether the account has it
 */

/**
 * @param {unknown} stored whatever the browser's storage holds
 * @returns {Entry[]}
 */
export function readEntries(stored) {
  return Array.isArray(stored)
    ? stored.filter((entry) => typeof entry?.key === "string" && Number.isSafeInteger(entry.at))
    : [];
}

/**
 * An entry that is newer than all of `entries`, even if this device's clock is behind.
 * @param {Entry[]} entries oldest first
 * @param {string} key
 * @param {unknown} value
 * @param {number} now
 * @returns {Entry}
 */
export function nextEntry(entries, key, value, now) {
  if (!KEY.test(key)) throw new RangeError(`"${key}" is not a key for progress`);
  if (new TextEncoder().encode(JSON.stringify(value)).length > MAX_VALUE_BYTES) {
    throw new RangeError(`The value of "${key}" is over ${MAX_VALUE_BYTES} bytes`);
  }
  return { key, value, at: Math.max(now, (entries.at(-1)?.at ?? 0) + 1) };
}

/**
 * For each key the newer entry, and `theirs` in a tie. Oldest first.
 * @param {Entry[]} ours
 * @param {Entry[]} theirs
 */
export function mergeEntries(ours, theirs) {
  const byKey = new Map(ours.map((entry) => [entry.key, entry]));
  for (const entry of theirs) {
    if (entry.at >= (byKey.get(entry.key)?.at ?? 0)) byKey.set(entry.key, entry);
  }
  return [...byKey.values()]
    .sort((a, b) => a.at - b.at || (a.key < b.key ? -1 : 1))
    .slice(-MAX_ENTRIES);
}
