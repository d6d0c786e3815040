// This tab's place in one room. It feeds the engine's session from the socket, and takes the place
// back after a dropped connection or a reload.

import { tabStorage } from "../storage.js";
import { Connection } from "./connection.js";

/**
 * @import { Session } from "../../pkg/stackfeud.js"
 * @import { ClientMessage, Member, RoomView, ServerMessage } from "../types/engine.js"
 * @import { Status, Trouble } from "./connection.js"
 *
 * @typedef {ServerMessage | { type: "status" } & Status | { type: "shut_out" } & Trouble} News
 *   `shut_out`: there is no place in the room, and there will be none
 * @typedef {Extract<ClientMessage, { type: "create_room" | "join_room" }>} Entry
 * @typedef {{ page: string, code: string, seat_token: string }} Place
 */

/** Hidden tabs get no frames, and the session must still step. */
const STEP_MS = 100;
const MAX_DETOURS = 6;

export class RoomLink {
  /** @type {RoomView | undefined} */
  room;
  /** @type {((news: News) => void)[]} */
  #listeners = [];
  /** @type {Place | null} */
  #place;
  /** @type {Entry} */
  #entry;
  #entering = false;
  #detours = 0;
  #connection;

  /**
   * @param {Session} session
   * @param {Entry} entry how to get in the first time
   * @param {AbortSignal} signal
   */
  constructor(session, entry, signal) {
    this.session = session;
    this.#entry = entry;
    const kept = tabStorage.get("place");
    this.#place = kept?.page === thisPage() ? kept : null;

    const stepper = setInterval(() => {
      session.advance(performance.now());
      this.flush();
    }, STEP_MS);
    signal.addEventListener("abort", () => {
      clearInterval(stepper);
      // The same page is drawn afresh after a change of language, and keeps its place.
      if (this.#place?.page === thisPage()) return;
      this.send({ type: "leave_room" });
      this.forgetPlace();
    });
    this.#connection = new Connection({
      signal,
      roomCode: () => this.#place?.code ?? ("code" in this.#entry ? this.#entry.code : undefined),
      onMessage: (message, text) => this.#receive(message, text),
      onStatus: (status) => this.#tell({ type: "status", ...status }),
    });
  }

  /** @returns {Member | undefined} absent for a spectator beyond those that the room lists */
  get me() {
    return this.members.find(({ member }) => member === this.room?.you);
  }

  get members() {
    return this.room ? [...this.room.players, ...this.room.queue, ...this.room.spectators] : [];
  }

  /** @returns {"player" | "queued" | "spectator"} */
  get role() {
    const { me, room } = this;
    if (me && room?.players.includes(me)) return "player";
    return me && room?.queue.includes(me) ? "queued" : "spectator";
  }

  /**
   * @template {News["type"]} Type
   * @param {Type} type
   * @param {(news: Extract<News, { type: Type }>) => unknown} listener
   */
  on(type, listener) {
    this.#listeners.push((news) => news.type === type && listener(/** @type {any} */ (news)));
  }

  /** @param {ClientMessage} message */
  send(message) {
    this.#connection.send(message);
  }

  /** Sends what the session has to say. */
  flush() {
    for (let text = this.session.poll_outgoing(); text; text = this.session.poll_outgoing()) {
      // Until the place is taken back, the server would refuse input.
      if (!this.#entering || JSON.parse(text).type === "ping") this.#connection.send(text);
    }
  }

  /** Notes the place under the present address, for a reload. */
  keepPlace() {
    if (!this.room) return;
    this.#place = {
      page: thisPage(),
      code: this.room.code,
      seat_token: this.room.seat_token ?? "",
    };
    tabStorage.set("place", this.#place);
  }

  /** After this, a reload starts anew. */
  forgetPlace() {
    tabStorage.set("place", null);
  }

  #enter() {
    this.#entering = true;
    if (!this.#place) return this.send(this.#entry);
    const { code, seat_token } = this.#place;
    const watch = this.#entry.type === "join_room" && this.#entry.watch;
    this.send({ type: "join_room", code, seat_token, watch });
  }

  /**
   * @param {ServerMessage} message
   * @param {string} text
   */
  #receive(message, text) {
    this.session.receive(text, performance.now());
    if (message.type === "welcome") this.#enter();
    if (message.type === "matched" && this.#entering) {
      // The room for this link's key is on another server of the site.
      this.#entry = { type: "join_room", code: message.code };
      return this.#connection.reopen();
    }
    if (message.type === "error" && this.#entering) return this.#refused(message);
    if (message.type === "left" && message.reason) return this.#shutOut(message.reason);
    if (message.type === "room") this.room = message;
    this.#tell(message);
    if (message.type === "room" && this.#entering) {
      this.#entering = false;
      this.#detours = 0;
      this.keepPlace();
    }
    this.flush();
  }

  /** @param {Trouble} refusal */
  #refused(refusal) {
    // While a server of the site goes down, a proxy may send us to another for a few seconds.
    if (refusal.code === "wrong_node" && ++this.#detours <= MAX_DETOURS) {
      return this.#connection.retry(this.#detours);
    }
    if (this.room) {
      return this.#shutOut(refusal.code === "no_such_room" ? { code: "room_gone" } : refusal);
    }
    if (!this.#place) return this.#shutOut(refusal);
    // The place kept over a reload has lapsed.
    this.#place = null;
    this.#enter();
  }

  /** @param {Trouble} reason */
  #shutOut({ code, message }) {
    this.forgetPlace();
    this.#tell({ type: "shut_out", code, message });
  }

  /** @param {News} news */
  #tell(news) {
    for (const listener of this.#listeners) listener(news);
  }
}

function thisPage() {
  return location.pathname + location.search;
}
