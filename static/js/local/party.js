// The people who share this device in a room. The browser's own player speaks for them all: the
// others are ready when that player is, and leave with them.

import { playerName } from "../format.js";
import { everyone, inPlay, isSteering, me, screenOf } from "../game/state.js";
import { errorText, t } from "../i18n.js";
import { isTyping } from "../input/controls.js";
import { soleProfile } from "../settings/store.js";
import { browserStorage, tabStorage } from "../storage.js";
import { isDialogOpen } from "../ui/dialog.js";
import { toast } from "../ui/toast.js";
import { Guest } from "./guest.js";
import { clash, ownKeys } from "./keys.js";
import { LocalProfile, memorise, recall } from "./profile.js";
import { keyAreaOf, NUMBERS, numberFor, OWNER, readStations, withDevice } from "./stations.js";

/**
 * @import { Arena } from "../game/arena.js"
 * @import { Trouble } from "../net/connection.js"
 * @import { Frame } from "../types/engine.js"
 * @import { Command, Event, State } from "../types/room.js"
 * @import { Device, Station } from "./stations.js"
 */

const MAX_SEATS = 100;

export class Party {
  /** From left to right. Empty while one person has the device. @type {Station[]} */
  stations = [];
  /** By number. @type {Map<number, Guest>} */
  guests = new Map();
  /** By number. @type {LocalProfile[]} */
  profiles;
  #page = "";

  /** @param {Arena} arena */
  constructor(arena) {
    const { signal } = arena;
    this.arena = arena;
    this.profiles = NUMBERS.map((number) => {
      const others = () => this.profiles.filter((_, other) => other !== number);
      return new LocalProfile(number, () => this.station(number), others, signal);
    });
    addEventListener("focusin", (event) => this.#keepKeys(event), { capture: true, signal });
    signal.addEventListener("abort", () => this.#end());
  }

  /** @param {number} number */
  station(number) {
    return this.stations.find((station) => station.number === number);
  }

  /**
   * A player as the room lists them.
   * @param {number} number
   */
  member(number) {
    return everyone(this.arena.state).find(({ member }) => member === this.#memberId(number));
  }

  /** @param {number} number */
  #memberId(number) {
    return number === OWNER ? this.arena.state.room?.you : this.guests.get(number)?.member;
  }

  /** @param {number} number */
  name(number) {
    const member = this.member(number);
    if (member) return playerName(member);
    return this.guests.get(number)?.name || t("local.player", { number: number + 1 });
  }

  /** Those who have a seat. The first decides whether they are ready. */
  get seated() {
    const players = this.arena.state.room?.players ?? [];
    return NUMBERS.filter((number) => players.some((player) => player === this.member(number)));
  }

  /**
   * @param {number} number
   * @param {Command} message
   */
  send(number, message) {
    if (number === OWNER) this.arena.send(message);
    else if (message.type === "leave_room") this.remove(number);
    else this.guests.get(number)?.send(message);
  }

  /**
   * @param {number} member
   * @param {Command} message
   */
  sendAs(member, message) {
    const number = NUMBERS.find((number) => this.member(number)?.member === member);
    if (number !== undefined) this.send(number, message);
  }

  /** @param {boolean} ready */
  setReady(ready) {
    const [first] = this.seated;
    if (first === undefined || this.member(first)?.ready === ready) return;
    this.send(first, { type: ready ? "ready" : "unready" });
  }

  /** @param {Device} device one that nobody has */
  join(device) {
    const number = numberFor(this.stations, device, (number) => recall(number).kind);
    if (number === undefined) return toast(t("local.full"));
    if (number !== OWNER) {
      this.#addGuest(number, true);
      this.#makeRoom();
    }
    this.assign(number, device);
  }

  /**
   * @param {number} number
   * @param {Device} device
   */
  assign(number, device) {
    this.arrange(withDevice(this.stations, number, device));
  }

  /** @param {number} number a guest's */
  remove(number) {
    this.guests.get(number)?.leave();
    this.guests.delete(number);
    this.arrange(this.stations.filter((station) => station.number !== number));
  }

  /** @param {Station[]} stations */
  arrange(stations) {
    const shared = stations.length > 1;
    this.stations = shared || this.arena.state.joining ? stations : [];
    for (const [number, guest] of this.guests) {
      if (this.station(number)) continue;
      guest.leave();
      this.guests.delete(number);
    }
    for (const { number, device } of shared ? stations : [])
      memorise(number, { kind: device.kind });
    for (const profile of this.profiles) profile.refresh();
    this.arena.steerBy(shared ? this.profiles[OWNER] : soleProfile);
    this.#keep();
    this.redraw();
  }

  redraw() {
    const members = this.stations.flatMap(({ number }) => this.#memberId(number) ?? []);
    this.arena.dispatch({ type: "locals", members: this.stations.length > 1 ? members : [] });
  }

  /**
   * Warnings about one of a player's keys.
   * @param {number} number
   * @param {string} code
   */
  clashes(number, code) {
    return this.stations.flatMap(({ number: other }) => {
      const kind = other !== number && clash(code, this.profiles[other].settings().keyboard);
      return kind ? [{ kind, name: this.name(other) }] : [];
    });
  }

  /**
   * Whether somebody plays with a key.
   * @param {string} code
   */
  playsWith(code) {
    return this.profiles.some(({ settings }) => ownKeys(settings().keyboard).includes(code));
  }

  /**
   * @param {Frame} frame of the browser's own player
   * @param {number} now
   */
  joinFrames(frame, now) {
    const { round } = this.arena.state;
    return [...this.guests.values()].reduce(
      (all, guest) => guest.joinFrame(all, round, now),
      frame,
    );
  }

  pause() {
    for (const guest of this.guests.values()) guest.pause();
  }

  /**
   * @param {Event} event
   * @param {State} before
   */
  react(event, before) {
    const { state } = this.arena;
    if (event.type === "entered" && !this.#page) this.#restore();
    if (state.joining !== before.joining || event.type === "entered") this.arrange(this.stations);
    if (event.type === "room" || event.type === "locals") this.#follow();
    if (event.type !== "sent") return;
    const { type } = event.message;
    // Asking for a seat is for everyone here, and only someone with a board can end a pause.
    if (type === "sit" || (type === "resume" && typeof state.round?.start.seat !== "number")) {
      for (const guest of this.guests.values()) guest.send({ type });
    }
  }

  /** Brings the guests in line with the first player, and hands the host's role to the owner. */
  #follow() {
    const { room, inside } = this.arena.state;
    if (!room?.you || !inside) return;
    const [first, ...others] = this.seated;
    const ready = this.member(first)?.ready;
    for (const number of room.state === "lobby" ? others : []) {
      if (this.member(number)?.ready !== ready)
        this.send(number, { type: ready ? "ready" : "unready" });
    }
    for (const [number, guest] of this.guests) {
      if (this.member(number)?.host) guest.send({ type: "make_host", member: room.you });
    }
  }

  /**
   * @param {number} number
   * @param {boolean} asksForSeat
   */
  #addGuest(number, asksForSeat) {
    const guest = new Guest(number, {
      arena: this.arena,
      profile: this.profiles[number],
      asksForSeat,
      onChange: () => this.redraw(),
      onShutOut: (trouble) => this.#shutOut(number, trouble),
    });
    this.guests.set(number, guest);
  }

  /** A host's room grows to seat those whom they add, unless its point is to take turns. */
  #makeRoom() {
    const { state, send } = this.arena;
    const { room } = state;
    if (!room?.settings || room.settings.winner_stays || !me(state)?.host) return;
    const arriving = [...this.guests.keys()].filter((number) => !this.member(number));
    const seats = Math.min(MAX_SEATS, room.players.length + room.queue.length + arriving.length);
    if (seats > room.settings.seats) send({ type: "configure", seats });
  }

  /**
   * @param {number} number
   * @param {Trouble} trouble
   */
  #shutOut(number, trouble) {
    // Another tab has taken the places over, or the room has gone. The owner hears the same.
    if (["replaced", "room_gone", "room_idle"].includes(trouble.code)) return;
    const name = this.name(number);
    if (trouble.code === "kicked") toast(t("local.kicked", { name }));
    else toast(t("local.refused", { name, reason: errorText(trouble) }));
    this.remove(number);
  }

  /**
   * One person's typing would take the keys from whoever is playing with them.
   * @param {FocusEvent} event
   */
  #keepKeys(event) {
    const { state } = this.arena;
    const { round } = state;
    if (!isSteering(state) || !round || !isTyping(event.target) || isDialogOpen()) return;
    const player = this.stations.find(({ number, device }) => {
      const member = this.member(number)?.member;
      const seat = round.local.find((seat) => round.start.seats[seat].member === member);
      return keyAreaOf(device) && inPlay(round, seat);
    });
    if (!player || !(event.target instanceof HTMLElement)) return;
    event.stopPropagation();
    event.target.blur();
    toast(t("local.keys_in_use", { name: this.name(player.number) }));
  }

  /** Notes who is here, for a reload of this tab and for a new tab in place of a closed one. */
  #keep() {
    if (!this.arena.state.inside) return;
    this.#page = location.pathname;
    const kept = this.stations.length > 1 ? { page: this.#page, stations: this.stations } : null;
    const hadOne = tabStorage.get("party");
    tabStorage.set("party", kept);
    if (kept || hadOne) browserStorage.set("party", kept);
  }

  #restore() {
    const { state } = this.arena;
    const [own, latest] = [tabStorage, browserStorage].map((shelf) => {
      const kept = shelf.get("party");
      return kept?.page === location.pathname ? readStations(kept.stations) : [];
    });
    // A second tab must not take the players of a first that is still open.
    /** @param {Station} station */
    const hasDroppedOut = ({ number }) =>
      number === OWNER ||
      everyone(state).some((one) => !one.connected && one.id === recall(number).id);
    this.stations = own.length > 0 ? own : latest.filter(hasDroppedOut);
    for (const { number } of this.stations) if (number !== OWNER) this.#addGuest(number, false);
  }

  #end() {
    const { state } = this.arena;
    const replaced = state.shutOut?.code === "replaced";
    // The same page is drawn afresh after a change of language, and finds everyone again.
    const leaves = screenOf(state) === "shut_out" ? !replaced : location.pathname !== this.#page;
    for (const guest of this.guests.values()) leaves ? guest.leave() : guest.close();
    if (leaves && this.guests.size > 0) browserStorage.set("party", null);
    if (leaves || replaced) tabStorage.set("party", null);
  }
}
