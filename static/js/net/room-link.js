// This tab's place in one room. It feeds the engine's session from the socket, and takes the place
// back after a dropped connection or a reload.

import { tabStorage } from "../storage.js";
import { Connection } from "./connection.js";
import { identity } from "./identity.js";
import { siteConnection } from "./site.js";

/**
 * @import { Session } from "../../pkg/stackfeud.js"
 * @import { ServerMessage } from "../types/engine.js"
 * @import { Guest, Trouble } from "./connection.js"
 * @import { Command, Entry, News, Restored } from "../types/room.js"
 */

/** @typedef {{ code: string, seat_token: string }} Place */

/** Hidden tabs get no frames, and the session must still step. */
const STEP_MS = 100;
/** About a minute of asking again. */
const MAX_DETOURS = 20;
/** Refusals that pass while a server restarts, or another of the site takes its rooms over. */
const PASSING = ["wrong_node", "shutting_down", "store_unavailable", "rate_limited"];

/** @type {string | undefined} a named room's, until it has been accepted or refused */
let password;

export class RoomLink {
  #tell;
  #guest;
  #everEntered = false;
  /** @type {Place & { page: string } | null} */
  #place;
  /** @type {Entry} */
  #entry;
  #entering = false;
  #detours = 0;
  #connection;

  /**
   * @param {Session} session
   * @param {Entry} entry how to get in the first time
   * @param {(news: News) => void} tell
   * @param {AbortSignal} signal
   * @param {Guest} [guest] whose place it is, if not the browser's own player's
   */
  constructor(session, entry, tell, signal, guest) {
    this.#tell = tell;
    this.#guest = guest;
    this.session = session;
    this.#entry = entry;
    const kept = tabStorage.get(placeKey(guest));
    this.#place = kept?.page === thisPage() && kept.player === identity().id ? kept : null;
    // A tournament's wall shows one room after another at one address.
    if (entry.display && "code" in entry && entry.code !== kept?.code) this.#place = null;

    const stepper = setInterval(() => {
      session.advance(performance.now());
      this.flush();
    }, STEP_MS);
    signal.addEventListener("abort", () => {
      clearInterval(stepper);
      // The same page is drawn afresh after a change of language, and keeps its place.
      if (this.#place?.page !== thisPage()) this.leave();
    });
    /** @type {import("./connection.js").Owner} */
    const owner = {
      signal,
      guest,
      roomCode: () => this.#place?.code ?? ("code" in this.#entry ? this.#entry.code : undefined),
      onMessage: (message, text) => this.#receive(message, text),
      onStatus: (status) => this.#tell({ type: "status", ...status }),
    };
    // Neither a further guest nor a projector can answer a challenge.
    this.#connection =
      guest || entry.display
        ? new Connection({ ...owner, hello: { unlisted: true } })
        : siteConnection(owner);
  }

  /** @param {Command | Entry} message */
  send(message) {
    this.#connection.send(JSON.stringify(message));
  }

  /** Gives up the place. */
  leave() {
    // A pause sends the last moves, so that a solo game is saved with all of its score.
    this.session.pause(performance.now());
    this.flush();
    this.send({ type: "leave_room" });
    tabStorage.set(placeKey(this.#guest), null);
  }

  /** Sends what the session has to say. */
  flush() {
    for (let text = this.session.poll_outgoing(); text; text = this.session.poll_outgoing()) {
      // Until the place is taken back, the server would refuse input.
      if (!this.#entering || JSON.parse(text).type === "ping") this.#connection.send(text);
    }
  }

  #enter() {
    this.#entering = true;
    const joining = this.#entry.type === "join_room" && { ...this.#entry, password };
    if (!this.#place) return this.send(joining || this.#entry);
    const { code, seat_token } = this.#place;
    this.send({ ...joining, type: "join_room", code, seat_token });
  }

  /**
   * @param {ServerMessage | Restored} message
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
    // The engine would go on waiting for a round that no longer exists.
    if (message.type === "restored") this.session.receive('{"type":"left"}', performance.now());
    if (message.type === "left" && message.reason?.code === "wrong_node")
      return this.#connection.reopen();
    if (message.type === "left" && message.reason) return this.#shutOut(message.reason);
    this.#tell(message);
    if (message.type === "room" && this.#entering) {
      [this.#entering, this.#everEntered, this.#detours] = [false, true, 0];
      password = undefined;
      this.#tell({ type: "entered" });
      // After the screen has heard, since it may change the address.
      const place = { code: message.code, seat_token: message.seat_token ?? "" };
      this.#place = keepPlace(place, this.#guest);
    }
    this.flush();
  }

  /** @param {Trouble & { room?: string }} refusal */
  #refused(refusal) {
    const { code, room } = refusal;
    // It names the room's present code, which changes when another server takes the room over.
    if (room && this.#place) this.#place.code = room;
    else if (room && this.#entry.type === "join_room") this.#entry = { ...this.#entry, code: room };
    const passes = this.#place ? PASSING.includes(code) : code === "wrong_node";
    if (passes && ++this.#detours <= MAX_DETOURS) return this.#connection.retry(this.#detours);
    const unasked = code === "room_password" && password === undefined;
    password = undefined;
    if (unasked) return this.#shutOut({ code: "room_locked" });
    if (!this.#place) return this.#shutOut(refusal);
    if (this.#everEntered || this.#entry.type === "join_room") {
      return this.#shutOut(refusal.code === "no_such_room" ? { code: "room_gone" } : refusal);
    }
    // The place kept over a reload has lapsed, so this page makes a new room.
    this.#place = null;
    this.#enter();
  }

  /** @param {Trouble} trouble */
  #shutOut(trouble) {
    tabStorage.set(placeKey(this.#guest), null);
    this.#tell({ type: "shut_out", trouble });
  }
}

/**
 * The next link that joins a room gives this as its password. It is stored nowhere.
 * @param {string} text
 */
export function tryRoomPassword(text) {
  password = text;
}

/**
 * Notes a place for the present address and player. A link that is opened there returns to it.
 * @param {Place} place
 * @param {Guest} [guest]
 */
export function keepPlace({ code, seat_token }, guest) {
  const place = { page: thisPage(), player: identity().id, code, seat_token };
  tabStorage.set(placeKey(guest), place);
  return place;
}

/** @param {Guest} [guest] */
function placeKey(guest) {
  return guest ? `place-${guest.number}` : "place";
}

function thisPage() {
  return location.pathname + location.search;
}
