// One WebSocket to the server. It says hello, notices silence, and reconnects with back-off.
// It is only ever online as the browser's present identity, or as the guest that it is given.

import { language } from "../i18n.js";
import { serverInfo } from "../server-info.js";
import { tabStorage } from "../storage.js";
import { asksToSignIn } from "./api.js";
import { changeIdentity, identity, onIdentity, serverPassword, tokenRefused } from "./identity.js";

/**
 * @import { ClientMessage, Refusal, ServerMessage } from "../types/engine.js"
 *
 * @typedef {{ code: string, message?: string, retry_after?: number }} Trouble
 * @typedef {object} Status
 * @property {"connecting" | "online" | "retrying" | "failed"} state `failed` is final
 * @property {Trouble} [trouble] why it is not online, once that is known
 *
 * @typedef {object} Owner
 * @property {AbortSignal} signal closes the connection
 * @property {(message: ServerMessage, text: string) => void} onMessage
 * @property {(status: Status) => void} onStatus
 * @property {() => string | undefined} [roomCode] lets a proxy route to the room's server
 * @property {Guest} [guest]
 * @property {Record<string, unknown>} [hello] further fields for it
 * @property {boolean} [idle] no game depends on it: it pings seldom, and never disturbs the screen
 *
 * @typedef {object} Guest A further player at this device, who leaves the browser's identity alone.
 * @property {number} number tells them from the others
 * @property {string} [token] without one that the server knows, `welcome` brings a new one
 */

const PROTOCOL = 1;
/** Which rules the WebAssembly module can predict under. */
const ENGINE = 2;

// Silence is counted in beats of a timer, not by the clock: a tab that was frozen has messages
// waiting, and its socket is sound.
const BEAT_MS = 500;
const PING_AFTER_BEATS = 5;
const SILENT_AFTER_BEATS = 12;
/** An idle connection waits this much longer for both. */
const IDLE_BEATS = 60;

const FIRST_RETRY_MS = 250;
/** Well inside the 15 s for which a seat is kept. */
const LAST_RETRY_MS = 4000;

/** Refusals of a hello that asking again would not change. */
const FINAL = ["banned", "bad_name", "address_banned", "accounts_only"];

export class Connection {
  /** @type {Status} */
  status = { state: "connecting" };
  /** @type {WebSocket | undefined} */
  #socket;
  #owner;
  #failures = 0;
  #quietBeats = 0;
  #retry = 0;
  /** @type {Refusal | undefined} */
  #refusal;
  /** @type {string | undefined} the one that this connection speaks with */
  #token;

  /** @param {Owner} owner */
  constructor(owner) {
    this.#owner = owner;
    const { signal } = owner;
    const heart = setInterval(() => this.#beat(), BEAT_MS);
    signal.addEventListener("abort", () => {
      clearInterval(heart);
      this.#close();
    });
    addEventListener("online", () => this.status.state === "retrying" && this.reopen(), { signal });
    if (!owner.guest) onIdentity((now, before) => this.#follow(now, before), signal);
    // Not at once: the owner must be whole before it hears of a failure.
    if (!owner.guest && identity().ended) queueMicrotask(() => this.#playerLost());
    else this.reopen();
  }

  /** @param {ClientMessage | string} message dropped while offline */
  send(message) {
    if (this.status.state !== "online" || this.#socket?.readyState !== WebSocket.OPEN) return;
    this.#socket.send(typeof message === "string" ? message : JSON.stringify(message));
  }

  reopen() {
    this.#close();
    if (this.#owner.signal.aborted) return;
    const url = new URL("ws", document.baseURI);
    url.protocol = url.protocol.replace("http", "ws");
    const room = this.#owner.roomCode?.();
    if (room) url.searchParams.set("room", room);

    const socket = new WebSocket(url);
    let opened = false;
    socket.onopen = () => {
      opened = true;
      const { guest, idle } = this.#owner;
      this.#token = (guest ?? identity()).token;
      const secrets = { token: this.#token, password: serverPassword() ?? undefined };
      const hello = {
        type: "hello",
        protocol: PROTOCOL,
        predict: true,
        engine: ENGINE,
        language: language(),
      };
      const passing = idle && (!this.#token || identity().passing);
      const kind = { passing, ...this.#owner.hello };
      socket.send(JSON.stringify({ ...hello, ...secrets, ...kind }));
    };
    socket.onmessage = ({ data }) => this.#receive(data);
    socket.onclose = () => this.#lost(opened);
    this.#socket = socket;
    this.#refusal = undefined;
    this.#quietBeats = 0;
    if (this.status.state === "online") this.#report({ state: "connecting" });
  }

  /**
   * Gives up a socket that reached the wrong server.
   * @param {number} attempt from 1; each waits longer
   */
  retry(attempt) {
    this.#failures = attempt;
    this.#lost(true);
  }

  /**
   * @param {import("./identity-state.js").Identity} now
   * @param {import("./identity-state.js").Identity} before
   */
  #follow(now, before) {
    if (now.token === this.#token || this.status.state === "failed") return;
    if (before.token && !before.passing && now.id !== before.id) this.#playerLost();
    else this.reopen();
  }

  /** The screen is drawn afresh, which closes a connection that belongs to it. */
  #playerLost() {
    if (!this.#owner.idle) dispatchEvent(new Event("playerlost"));
    if (this.#owner.signal.aborted) return;
    if (identity().token) this.reopen();
    else this.#fail({ code: "signed_out" });
  }

  /** @param {string} token */
  #refused(token) {
    this.#close();
    this.#report({ state: "connecting" });
    tokenRefused(token);
  }

  #close() {
    clearTimeout(this.#retry);
    if (this.#socket) Object.assign(this.#socket, { onopen: null, onmessage: null, onclose: null });
    this.#socket?.close();
    this.#socket = undefined;
  }

  /** @param {string} text */
  #receive(text) {
    this.#quietBeats = 0;
    /** @type {ServerMessage} */
    const message = JSON.parse(text);
    const { idle } = this.#owner;
    // If the server closes the socket now, this was why.
    this.#refusal = message.type === "error" ? message : undefined;
    const ownToken = !this.#owner.guest && this.#token;
    if (this.#refusal?.code === "signed_out" && ownToken) return this.#refused(ownToken);
    if (message.type === "error" && this.status.state !== "online") {
      if (message.code === "bad_password" && !idle) dispatchEvent(new Event("passwordrequired"));
      else if (message.code === "accounts_only" && !idle && !this.#owner.guest)
        dispatchEvent(new Event("accountrequired"));
      else if (message.code === "unsupported_protocol") this.#outdated("protocol");
      else if (FINAL.includes(message.code)) this.#fail(message);
      else this.#lost(true);
      return;
    }
    if (message.type === "welcome") {
      if (!this.#owner.guest && !this.#adopt(message)) return;
      if (message.build !== serverInfo.build && !idle) return this.#outdated(message.build);
      this.#failures = 0;
      this.#report({ state: "online" });
    }
    if (message.type === "renamed" && ownToken) {
      changeIdentity({ type: "described", token: ownToken, player: message.player });
    }
    this.#owner.onMessage(message, text);
  }

  /**
   * @param {Extract<ServerMessage, { type: "welcome" }>} welcome
   * @returns {boolean} whether it is the browser's identity that was welcomed
   */
  #adopt({ token, player }) {
    // Only the site's proxy turns another token, or none, into an account.
    if (player.claimed && token !== this.#token) {
      this.#token = token;
      changeIdentity({ type: "signed_in", token, player });
    }
    // The server answers a token that it does not know with a new guest.
    if (this.#token && this.#token !== token) {
      this.#refused(this.#token);
      return false;
    }
    const type = this.#token ? "described" : "offered";
    this.#token = token;
    changeIdentity({ type, token, player, passing: this.#owner.idle });
    if (!this.#owner.idle) changeIdentity({ type: "stayed" });
    if (identity().token === token) return true;
    // Another tab was first to get a guest.
    if (identity().ended) this.#playerLost();
    else this.reopen();
    return false;
  }

  /**
   * Reloads, once: a cache on the way may hand out the old page again.
   * @param {string} wanted
   */
  #outdated(wanted) {
    const upgrade = `${serverInfo.build} ${wanted}`;
    const tried = tabStorage.get("reloaded-for") === upgrade;
    if (tried || this.#owner.idle) return this.#fail({ code: "outdated" });
    tabStorage.set("reloaded-for", upgrade);
    this.#close();
    location.reload();
  }

  #beat() {
    if (!this.#socket) return;
    this.#quietBeats += 1;
    const resting = this.#owner.idle && this.status.state === "online";
    const quiet = this.#quietBeats - (resting ? IDLE_BEATS : 0);
    if (quiet === PING_AFTER_BEATS) {
      this.send({ type: "ping", at: Math.floor(performance.now()) >>> 0 });
    }
    if (quiet >= SILENT_AFTER_BEATS) this.#lost(true);
  }

  /** @param {boolean} opened false if the socket was never accepted */
  async #lost(opened) {
    this.#close();
    const wait = Math.min(LAST_RETRY_MS, FIRST_RETRY_MS * 2 ** this.#failures);
    this.#failures += 1;
    // Jitter, so that a restarted server is not met by everyone at once.
    this.#retry = setTimeout(() => this.reopen(), wait * (0.5 + Math.random() / 2));
    this.#report({ state: "retrying", trouble: this.#refusal ?? this.status.trouble });
    if (opened || this.#failures < 2 || this.#owner.idle) return;

    // A page is not told why a socket failed, so it asks whether plain HTTP gets through.
    const answer = await fetch("api/v1/server", { cache: "no-store", redirect: "manual" }).catch(
      () => undefined,
    );
    if (this.status.state !== "retrying" || this.#owner.signal.aborted) return;
    if (answer && asksToSignIn(answer)) return this.#fail({ code: "sign_in_again" });
    const code = answer?.ok ? "upgrade_refused" : "unreachable";
    this.#report({ state: "retrying", trouble: { code } });
  }

  /** @param {Trouble} trouble */
  #fail(trouble) {
    this.#close();
    this.#report({ state: "failed", trouble });
  }

  /** @param {Status} status */
  #report(status) {
    this.status = status;
    this.#owner.onStatus(status);
  }
}
