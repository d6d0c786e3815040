// This tab's line to the site as a whole: challenges, who is online, a tournament's call. A room's
// connection carries it while one is open, and an idle connection does otherwise.

import { Connection } from "./connection.js";
import { changeIdentity, identity, onIdentity } from "./identity.js";

/**
 * @import { Social } from "../types/api.js"
 * @import { Owner } from "./connection.js"
 * @typedef {{ type: string } & Record<string, any>} SiteMessage
 */

/** Between two rooms there is no need for an idle connection. */
const IDLE_AFTER_MS = 500;
const MAX_WAITING = 20;

/** @type {Set<(message: SiteMessage) => void>} */
const listeners = new Set();
/** Messages for when the line is up. @type {object[]} */
const waiting = [];
/** @type {Connection | undefined} */
let carrier;
/** Ends the carrier, if it is an idle connection. @type {AbortController | undefined} */
let idle;
/** @type {string | undefined} */
let nearRoom;
/** Fails the latest `enterSite`. @type {((trouble: unknown) => void) | undefined} */
let onRefusal;
/** @type {Social} */
const NOTHING_SET = { appear_offline: false, solo_watchable: false, follows: [], blocks: [] };
let ownSocial = NOTHING_SET;

setTimeout(connectIfKnown, IDLE_AFTER_MS);
onIdentity((now, before) => {
  if (now.id !== before.id) ownSocial = NOTHING_SET;
  // The next hello tells the server to keep the guest.
  const stayed = before.passing && !now.passing;
  const had = before.token || carrier?.status.state === "failed";
  if (now.token !== before.token ? had : stayed) idle?.abort();
  if (!carrier) setTimeout(connectIfKnown);
});

/**
 * @param {(message: SiteMessage) => void} listener hears all but diffs. `welcome` follows each new
 *   connection, and whatever was sent in between is lost
 * @param {AbortSignal} [signal]
 */
export function onSite(listener, signal) {
  if (signal?.aborted) return;
  listeners.add(listener);
  signal?.addEventListener("abort", () => listeners.delete(listener));
}

/** Whom the player follows and blocks, and how they show themselves. */
export function social() {
  return ownSocial;
}

/**
 * @param {object} message waits for the line, which makes a guest if the browser has no player
 * @param {{ onlyNow?: boolean }} [options] drops it instead, while the line is down
 */
export function sendToSite(message, { onlyNow = false } = {}) {
  if (onlyNow || carrier?.status.state === "online") return carrier?.send(JSON.stringify(message));
  if (waiting.length < MAX_WAITING) waiting.push(message);
  connect();
}

/**
 * Settles once the browser has a player, and makes a guest if need be. It fails for a player whose
 * session has ended, and who has yet to choose between signing in and a new guest, and
 * where the server admits no guest.
 * @returns {Promise<void>}
 */
export function enterSite() {
  if (identity().ended) return Promise.reject({ code: "signed_out" });
  connect();
  return new Promise((resolve, reject) => {
    if (identity().token) return resolve();
    if (carrier?.status.state === "failed") return reject(carrier.status.trouble);
    const wait = new AbortController();
    wait.signal.addEventListener("abort", () => resolve());
    onIdentity(({ token }) => token && wait.abort(), wait.signal);
    onRefusal = reject;
  });
}

/**
 * Moves an idle connection to the server of the site that holds a room or a game.
 * @param {string} code
 */
export function moveSiteTo(code) {
  nearRoom = code;
  if (idle) carrier?.reopen();
}

/**
 * A connection that carries the site's messages too, until it is closed.
 * @param {Owner} owner
 */
export function siteConnection(owner) {
  idle?.abort();
  const connection = new Connection({
    ...owner,
    hello: { ...owner.hello, site: true },
    onMessage(message, text) {
      if (!isForSite(message)) owner.onMessage(message, text);
      if (carrier === connection && message.type !== "diff") hear(message);
    },
  });
  carrier = connection;
  owner.signal.addEventListener("abort", () => {
    if (carrier !== connection) return;
    [carrier, idle] = [undefined, undefined];
    setTimeout(connectIfKnown, IDLE_AFTER_MS);
  });
  return connection;
}

/**
 * Whether a message looks like one about a room or a search, and is not.
 * @param {SiteMessage} message
 */
export function isForSite({ type, about, challenge, tournament }) {
  return Boolean(type === "error" ? about : type === "matched" && (challenge || tournament));
}

function connectIfKnown() {
  if (identity().token) connect();
}

function connect() {
  if (carrier || identity().ended) return;
  const life = new AbortController();
  const ignore = () => {};
  const roomCode = () => nearRoom;
  siteConnection({
    signal: life.signal,
    idle: true,
    roomCode,
    onMessage: ignore,
    onStatus: ({ state, trouble }) => state === "failed" && onRefusal?.(trouble),
  });
  idle = life;
}

/** @param {SiteMessage} message */
function hear(message) {
  if (message.type === "social") {
    const { type: _, ...set } = message;
    ownSocial = /** @type {Social} */ (set);
    const hasSet = Object.values(set).some((value) => value === true || value.length > 0);
    if (hasSet && identity().passing) changeIdentity({ type: "stayed" });
  }
  if (message.type === "welcome") for (const each of waiting.splice(0)) sendToSite(each);
  for (const listener of [...listeners]) listener(message);
}
