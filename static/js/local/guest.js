// A further player at this device. To the server they are a guest like any other, with a socket of
// their own, and their board is predicted by a session of their own.

import { Session } from "../../pkg/stackfeud.js";
import { isHarmless, isSteering, nextTargeting } from "../game/state.js";
import { errorText } from "../i18n.js";
import { attachControls } from "../input/controls.js";
import { RoomLink } from "../net/room-link.js";
import { toast } from "../ui/toast.js";
import { memorise, recall } from "./profile.js";

/**
 * @import { Arena } from "../game/arena.js"
 * @import { Trouble } from "../net/connection.js"
 * @import { Profile } from "../settings/store.js"
 * @import { BoardFrame, Frame, Pressure, Targeting } from "../types/engine.js"
 * @import { Command, News, RoundState } from "../types/room.js"
 *
 * @typedef {object} Host
 * @property {Arena} arena
 * @property {Profile} profile
 * @property {boolean} asksForSeat if they arrive to find none
 * @property {() => void} onChange
 * @property {(trouble: Trouble) => void} onShutOut
 */

export class Guest {
  /** Their number in the room, once they have had one. @type {number | undefined} */
  member;
  /** Their present connection has its place in the room. */
  inside = false;
  /** @type {Targeting} */
  targeting = "random";
  /** As the server last said it. */
  name = "";

  #life = new AbortController();
  #roundIsOver = false;
  /** @type {BoardFrame | undefined} */
  #board;
  /** @type {{ board?: BoardFrame, start?: RoundState["start"] }} */
  #shown = {};
  #host;
  #link;

  /**
   * @param {number} number
   * @param {Host} host
   */
  constructor(number, host) {
    const { arena, profile } = host;
    const { signal } = this.#life;
    const { token, name } = recall(number);
    this.number = number;
    this.name = name ?? "";
    this.token = token;
    this.#host = host;
    const entry = {
      type: /** @type {const} */ ("join_room"),
      code: arena.state.room?.code ?? "",
      one_seat: true,
      get beside() {
        return arena.state.room?.seat_token;
      },
    };
    const session = new Session();
    this.#link = new RoomLink(session, entry, (news) => this.#hear(news), signal, this);
    attachControls(session, {
      signal,
      profile,
      active: () => isSteering(arena.state),
      onAction: (action) => (action === "target" ? this.#retarget() : arena.act(action)),
    });
  }

  /** @param {Command} message */
  send(message) {
    if (this.inside) this.#link.send(message);
  }

  pause() {
    this.#link.session.pause(performance.now());
    this.#link.flush();
  }

  /** Gives up their place in the room. */
  leave() {
    this.#link.leave();
    this.close();
  }

  /** On the same page their place is kept, as it is over a reload. */
  close() {
    this.#life.abort();
  }

  /**
   * Puts their predicted board, in place of its mirror, into the frame of the browser's own player.
   * @param {Frame & Pressure} frame
   * @param {RoundState | undefined} round as that player knows it
   * @param {number} now
   * @returns {Frame & Pressure}
   */
  joinFrame(frame, round, now) {
    /** @type {Frame & Pressure} */
    const own = JSON.parse(this.#link.session.frame(now));
    this.#link.flush();
    /** @param {{ seat: number }} part */
    const isOwn = ({ seat }) => seat === own.seat;
    this.#board = own.boards.find(isOwn) ?? this.#board;
    if (!round?.local.includes(own.seat ?? -1)) return frame;

    // Two sockets do not hear of a round at the same moment, and a board is reported only when it
    // changes. So it is held until both are in one round.
    const inStep = this.#roundIsOver === Boolean(round.over);
    const isNews = this.#board !== this.#shown.board || round.start !== this.#shown.start;
    const boards = inStep && isNews && this.#board ? [this.#board] : [];
    if (inStep) this.#shown = { board: this.#board, start: round.start };
    /** @type {<Part extends { seat: number }>(theirs: Part[], parts: Part[]) => Part[]} */
    const replace = (theirs, parts) => [
      ...theirs.filter((part) => !isOwn(part)),
      ...parts.filter(isOwn),
    ];
    return {
      ...frame,
      boards: replace(frame.boards, boards),
      events: replace(frame.events, own.events),
      charges: replace(frame.charges ?? [], own.charges ?? []),
    };
  }

  /**
   * Both team-mates hear of it, and it is shown once.
   * @param {Extract<News, { type: "relief" }>} relief
   */
  #showRelief(relief) {
    const { state, roundView } = this.#host.arena;
    if (!state.round || relief.from === state.round.start.seat) return;
    const receives = state.round.start.seats[relief.seat]?.member === this.member;
    if (receives || !state.round.local.includes(relief.seat)) roundView?.showRelief(relief);
  }

  #retarget() {
    if (this.#host.arena.state.round?.layout !== "crowd") return;
    this.targeting = nextTargeting(this.targeting);
    this.send({ type: "target", rule: this.targeting });
    this.#host.onChange();
  }

  /** @param {News} news */
  #hear(news) {
    const { onChange, onShutOut } = this.#host;
    switch (news.type) {
      case "welcome":
        return this.#welcomed(news);
      case "renamed":
        this.name = news.player.name;
        return memorise(this.number, { name: this.name });
      case "room": {
        this.member = news.you;
        const seated = [...news.players, ...news.queue].some(({ member }) => member === news.you);
        if (this.#host.asksForSeat && !seated) this.#link.send({ type: "sit" });
        this.#host.asksForSeat = false;
        return;
      }
      case "entered":
        this.inside = true;
        return onChange();
      case "start":
        [this.#roundIsOver, this.#board] = [false, undefined];
        if (news.seats.length > 2) this.send({ type: "target", rule: this.targeting });
        return;
      case "relief":
        return this.#showRelief(news);
      case "round_over":
        this.#roundIsOver = true;
        return;
      case "status":
        this.inside = false;
        return news.state === "failed"
          ? onShutOut(news.trouble ?? { code: "unknown" })
          : this.#waits(news);
      case "shut_out":
        return onShutOut(news.trouble);
      case "error":
        // The host's role may be handed on twice, before the room has told of the first time.
        return isHarmless(news) || news.code === "not_host" || toast(errorText(news));
    }
  }

  /**
   * A newcomer whom the server turns away, as at its limit on connections or guests, is told why
   * and not left waiting. Someone who has a place keeps trying.
   * @param {import("../net/connection.js").Status} status
   */
  #waits({ trouble }) {
    if (trouble && this.#host.asksForSeat) this.#host.onShutOut(trouble);
    else this.#host.onChange();
  }

  /** @param {Extract<News, { type: "welcome" }>} welcome */
  #welcomed({ token, player }) {
    // The server sweeps guests that stay away for long. The new one takes the name that they chose.
    const { name } = recall(this.number);
    if (token !== this.token && name) this.#link.send({ type: "rename", name });
    [this.token, this.name] = [token, player.name];
    memorise(this.number, { token, id: player.id ?? undefined });
  }
}
