// Who this browser plays as. The server issues the token with the first game.

import { browserStorage } from "../storage.js";

/** @typedef {{ token?: string, id?: string, name?: string }} Identity */

/** @returns {Identity} */
export function identity() {
  return browserStorage.get("identity") ?? {};
}

/** @param {Identity} changes */
export function updateIdentity(changes) {
  browserStorage.set("identity", { ...identity(), ...changes });
}

export function forgetIdentity() {
  browserStorage.set("identity", null);
}

/** @returns {string | null} the password of a server that asks everyone for one */
export function serverPassword() {
  return browserStorage.get("server-password");
}

/** @param {string | null} password */
export function setServerPassword(password) {
  browserStorage.set("server-password", password);
}
