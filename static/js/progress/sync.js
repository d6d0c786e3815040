// Keeps an account's settings and progress the same on all its devices. It is loaded once someone
// is signed in. The browser's copy is always the one in use, so nothing waits for the server.

import { api } from "../net/api.js";
import { identity, onIdentity } from "../net/identity.js";
import { DEFAULTS, isRecord, readSettings, SETTINGS_VERSION } from "../settings/schema.js";
import { changeSettings, onSettings, settings } from "../settings/store.js";
import { browserStorage } from "../storage.js";
import { isSame, mergeSettings } from "./settings-merge.js";
import { addEntries, COLLECTIONS, entriesOf, GUEST, onProgress, replaceEntries } from "./store.js";

/**
 * @import { Settings } from "../settings/schema.js"
 * @import { ProgressChanges } from "../types/api.js"
 * @typedef {typeof api} Call
 */

/** A slider that is being dragged is sent once. */
const SETTLE_MS = 1500;
const RETRY_MS = 30_000;
const ENTRIES_AT_ONCE = 100;

/** Aborts when the account is no longer the one that is signed in. */
let session = new AbortController();
let queue = Promise.resolve();
let timer = 0;

onIdentity((now, before) => {
  if (now.token === before.token && now.claimed === before.claimed) return;
  session.abort();
  session = new AbortController();
  if (before.claimed && before.id && before.id !== now.id) forget(before.id);
  syncIn(0);
});
onSettings(() => hasNews() && syncIn(SETTLE_MS));
onProgress(() => hasNews() && syncIn(SETTLE_MS));
addEventListener("online", () => syncIn(0));
document.addEventListener("visibilitychange", () => (!document.hidden || hasNews()) && syncIn(0));
syncIn(0);

/** @param {number} ms */
function syncIn(ms) {
  clearTimeout(timer);
  timer = window.setTimeout(() => {
    queue = queue.then(sync);
  }, ms);
}

async function sync() {
  const { id, claimed } = identity();
  if (!id || !claimed) return;
  const { signal } = session;
  /** Never speaks for the next account, nor gives it the last one's answer. @type {Call} */
  const call = async (path, options) => {
    const answer = await api(path, { ...options, signal });
    signal.throwIfAborted();
    return answer;
  };
  adoptGuestProgress(id);
  const outcomes = await Promise.allSettled([syncSettings(id, call), syncProgress(id, call)]);
  for (const outcome of outcomes) {
    if (outcome.status === "fulfilled" || signal.aborted) continue;
    console.warn("could not bring the account up to date:", outcome.reason);
    const { status } = outcome.reason;
    if (!status || status === 429 || status >= 500) syncIn(RETRY_MS);
  }
}

function hasNews() {
  const { id, claimed } = identity();
  if (!id || !claimed) return false;
  return !isSame(settings(), lastAgreed()?.settings) || unsentEntries(id).length > 0;
}

/**
 * @param {string} id
 * @param {Call} call
 */
async function syncSettings(id, call) {
  const file = await call("me/settings");
  if (file.version > SETTINGS_VERSION) return;
  const account = readSettings(file, DEFAULTS).settings;
  const merged = Object.keys(file).length > 0 ? meet(id, account) : settings();
  /** @param {Settings} settings */
  const agree = (settings) => browserStorage.set("agreed-settings", { owner: id, settings });
  agree(account);
  if (!isSame(merged, settings())) changeSettings(merged);
  if (isSame(merged, account)) return;
  const body = { ...file, version: SETTINGS_VERSION, ...merged };
  await call("me/settings", { method: "PUT", body });
  agree(merged);
}

/**
 * @param {string} id
 * @param {Settings} account
 */
function meet(id, account) {
  const agreed = lastAgreed();
  // On a new device the account's choices come first, and the device's fill in.
  if (!agreed) return mergeSettings(account, settings(), DEFAULTS);
  return agreed.owner === id ? mergeSettings(settings(), account, agreed.settings) : account;
}

/** What the last account to sign in here is known to have. */
function lastAgreed() {
  const { owner, settings } = browserStorage.get("agreed-settings") ?? {};
  return isRecord(settings) ? { owner, settings: readSettings(settings, DEFAULTS).settings } : null;
}

/**
 * @param {string} id
 * @param {Call} call
 */
async function syncProgress(id, call) {
  const unsent = unsentEntries(id);
  while (unsent.length > 0) {
    const entries = unsent.splice(0, ENTRIES_AT_ONCE);
    await call("me/progress", { body: { entries } });
    keepAsSent(id, entries);
  }
  const since = Number(browserStorage.get(revisionKey(id))) || 0;
  /** @type {ProgressChanges} */
  const { entries, revision } = await call(`me/progress?since=${since}`);
  keepAsSent(id, entries);
  browserStorage.set(revisionKey(id), revision);
}

/** @param {string} id */
function unsentEntries(id) {
  return COLLECTIONS.flatMap((collection) =>
    entriesOf(collection, id)
      .filter(({ sent }) => !sent)
      .map(({ key, value, at }) => ({ collection, key, value, at })),
  );
}

/**
 * @param {string} id
 * @param {ProgressChanges["entries"]} entries
 */
function keepAsSent(id, entries) {
  for (const name of COLLECTIONS) {
    const sent = entries
      .filter(({ collection }) => collection === name)
      .map(({ key, value, at }) => ({ key, value, at, sent: true }));
    if (sent.length > 0) addEntries(name, sent, id);
  }
}

/**
 * What was done here as a guest goes to the account, as the guest's games do.
 * @param {string} id
 */
function adoptGuestProgress(id) {
  for (const name of COLLECTIONS) {
    const entries = entriesOf(name, GUEST);
    if (entries.length === 0) continue;
    addEntries(name, entries, id);
    replaceEntries(name, [], GUEST);
  }
}

/**
 * Of an account that has signed out, the browser keeps only what it has yet to send.
 * @param {string} id
 */
function forget(id) {
  browserStorage.set(revisionKey(id), null);
  for (const name of COLLECTIONS) {
    const unsent = entriesOf(name, id).filter(({ sent }) => !sent);
    replaceEntries(name, unsent, id);
  }
}

/** @param {string} id */
function revisionKey(id) {
  return `progress-revision:${id}`;
}
