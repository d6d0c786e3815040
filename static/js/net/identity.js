// The identity in force. A change is saved and announced at once, to other tabs too.

import { browserStorage } from "../storage.js";
import { nextIdentity, readIdentity } from "./identity-state.js";

/** @import { Identity, IdentityEvent } from "./identity-state.js" */

/** @type {Set<(now: Identity, before: Identity) => void>} */
const listeners = new Set();
let current = load();
/** @type {Promise<unknown>} */
let renewal = Promise.resolve();

// A page that Back brings out of the browser's cache has missed its `storage` events.
for (const type of ["storage", "pageshow"]) addEventListener(type, () => adopt(load()));

/** @returns {Readonly<Identity>} */
export function identity() {
  return current;
}

/** @param {IdentityEvent} event */
export function changeIdentity(event) {
  const changed = nextIdentity(load(), event);
  browserStorage.set("identity", changed);
  adopt(changed);
}

/**
 * @param {(now: Identity, before: Identity) => void} listener
 * @param {AbortSignal} [signal]
 */
export function onIdentity(listener, signal) {
  if (signal?.aborted) return;
  listeners.add(listener);
  signal?.addEventListener("abort", () => listeners.delete(listener));
}

/**
 * Takes the outcome of a request that ends the present session on purpose.
 * @param {Promise<IdentityEvent>} request
 */
export function replaceSession(request) {
  const replaced = request.then(changeIdentity);
  renewal = replaced.catch(() => {});
  return replaced;
}

/**
 * The server no longer knows a token. That can be heard before the answer that replaces it.
 * @param {string} token
 */
export async function tokenRefused(token) {
  await renewal;
  changeIdentity({ type: "refused", token });
}

/** @returns {string | null} the password of a server that asks everyone for one */
export function serverPassword() {
  return browserStorage.get("server-password");
}

/** @param {string | null} password */
export function setServerPassword(password) {
  browserStorage.set("server-password", password);
}

function load() {
  return readIdentity(browserStorage.get("identity"));
}

/** @param {Identity} changed */
function adopt(changed) {
  const before = current;
  if (JSON.stringify(changed) === JSON.stringify(before)) return;
  current = changed;
  for (const listener of [...listeners]) if (listeners.has(listener)) listener(changed, before);
}
