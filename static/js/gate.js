// What comes before a screen: the server's password, finding out who the player is, and an offer to
// sign in again.

import { errorText } from "./i18n.js";
import { api, checkSession } from "./net/api.js";
import {
  changeIdentity,
  identity,
  onIdentity,
  serverPassword,
  setServerPassword,
} from "./net/identity.js";
import { refresh } from "./router.js";
import { serverInfo } from "./server-info.js";
import { browserStorage } from "./storage.js";
import { toast } from "./ui/toast.js";

/** @import { Route, Screen } from "./router.js" */

/** A change of screen or window asks the server about the session at most this often. */
const RECHECK_MS = 10_000;

let checkedAt = -Infinity;
/** @type {Promise<unknown> | undefined} */
let recognised;
/** The address of a screen that needs a player, and lost theirs. */
let interrupted = "";
/** The server has turned a guest away from this address. */
let forAccounts = "";

/**
 * @param {Route[]} routes
 * @param {Promise<unknown>} ready the strings have loaded
 * @returns {Route[]}
 */
export function gated(routes, ready) {
  addEventListener("passwordrequired", () => {
    if (isLocked()) return;
    serverInfo.hasPassword = true;
    setServerPassword(null);
    recognised = undefined;
    refresh();
  });
  addEventListener("playerlost", () => {
    interrupted = location.href;
    refresh();
  });
  addEventListener("accountrequired", () => {
    forAccounts = location.href;
    refresh();
  });
  addEventListener("focus", recheck);
  onIdentity((now, before) => {
    if (now.ended && before.token) ready.then(() => toast(errorText({ code: "signed_out" })));
    // The answer also puts the new token in the cookie.
    if (now.token !== before.token) check();
  });
  return routes.map(([pattern, load]) => [pattern, () => pass(pattern, load)]);
}

/**
 * @param {string} pattern
 * @param {() => Promise<Screen>} load
 * @returns {Promise<Screen>}
 */
async function pass(pattern, load) {
  if (isLocked()) return import("./screens/password.js");
  if (forAccounts === location.href && !identity().claimed) {
    return import("./screens/account-required.js");
  }
  forAccounts = "";
  if (interrupted === location.href && !identity().token && pattern !== "account") {
    const { signedOutScreen } = await import("./screens/signed-out.js");
    return signedOutScreen(() => {
      interrupted = "";
      refresh();
    });
  }
  interrupted = "";
  // A failure stops the screen: a new guest would take the place of the one in the cookie.
  recognised ??= recognise().catch((error) => {
    recognised = undefined;
    throw error;
  });
  recheck();
  return (await Promise.all([load(), recognised]))[0];
}

function isLocked() {
  return serverInfo.hasPassword && !serverPassword();
}

/** Safari empties a site's storage after a week without a visit, but keeps the server's cookies. */
async function recognise() {
  if (serverInfo.hasProxySignIn) {
    checkedAt = performance.now();
    await checkSession().catch((error) => {
      if (error.code === "sign_in_again") throw error;
    });
  }
  if (identity().token) return;
  const emptied = browserStorage.get("identity") === null;
  const known =
    emptied && document.cookie.match(`stackfeud_known_${location.port || 0}=(\\w+)`)?.[1];
  if (known === "account") changeIdentity({ type: "forgotten" });
  if (known === "guest") {
    /** @type {import("./types/api.js").SignedIn | null} */
    const kept = await api("sessions/restore", { body: {} });
    if (kept) changeIdentity({ type: "offered", ...kept });
  } else if (serverInfo.hasPassword) {
    // Finds out a password that has been changed, on screens that ask the server nothing.
    api("rooms").catch(() => {});
  }
}

function recheck() {
  if (performance.now() - checkedAt > RECHECK_MS && !isLocked()) check();
}

function check() {
  checkedAt = performance.now();
  // A refusal has been acted on already, and any other failure says nothing about the session.
  checkSession().catch(() => {});
}
