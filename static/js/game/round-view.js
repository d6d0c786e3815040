// One round on screen: which boards are large and which small, the countdown, attacks in flight,
// and who is out.

import { statsFor } from "../board/figures.js";
import { whenSpare } from "../board/stage.js";
import { BoardView } from "../board/view.js";
import { playerName } from "../format.js";
import { t } from "../i18n.js";
import { effectsLevel } from "../settings/appearance.js";
import { cues } from "../sound/cues.js";
import { fill, h } from "../ui/dom.js";
import { patch } from "../ui/patch.js";
import { resourcesLoaded } from "../ui/resources.js";
import { teamMark } from "../ui/team-mark.js";
import { announce } from "../ui/toast.js";
import { handicapBadge, handicapPhrases } from "./handicaps.js";
import { hasTeams, sideOf, sidesInOrder } from "./sides.js";
import { everyone, hasBoard, placesShown, seatOrder, went } from "./state.js";
import { placeText, verdict } from "./verdict.js";

/**
 * @import { Crowd } from "../board/crowd.js"
 * @import { BoardFrame, ClientMessage, Effect, Figures, Out, RoundOver } from "../types/engine.js"
 * @import { Frame, RoundState, State } from "../types/room.js"
 */

const upright = matchMedia("(orientation: portrait) and (width < 700px)");
const wide = matchMedia("(width >= 1100px)");
const low = matchMedia("(height < 500px)");

/** How long a board that was knocked out stays on show, before another takes its place. */
const KNOCKED_OUT_MS = 2500;
const GO_MS = 500;
/** The server sends this many boards in full detail. */
const MOST_IN_FULL = 4;

/** Fetched by the first round that has small wells. @type {typeof Crowd | undefined} */
let LoadedCrowd;
/** Fetched once a round with opponents is under way. @type {typeof import("./flight.js") | undefined} */
let flight;

export class RoundView {
  /** The element that holds the large boards. */
  boards = h("div", { class: "boards" });
  element = h("div", { class: "round" }, this.boards);
  /** By seat, the figures after each piece. @type {Map<number, Figures[]>} */
  history = new Map();

  /** @type {Map<number, BoardView>} */
  #views = new Map();
  /** @type {Map<number, BoardFrame>} */
  #latest = new Map();
  /** @type {Crowd | undefined} */
  #crowd;
  #life = new AbortController();
  #layout;
  #state;
  #round;
  #send;
  /** Another's board that is on show in a crowd, in place of this device's. @type {number | undefined} */
  #watched;
  /** The large boards as last laid out, to tell whether they must be made anew. */
  #laidOut = "";
  #count = "";
  #goUntil = 0;
  #othersWait = false;

  /**
   * @param {State} state
   * @param {RoundState} round
   * @param {(message: ClientMessage) => void} send
   */
  constructor(state, round, send) {
    this.start = round.start;
    this.#layout = round.layout;
    this.#state = state;
    this.#round = round;
    this.#send = send;
    for (const shape of [upright, low, wide]) {
      shape.addEventListener("change", () => this.#arrange(), { signal: this.#life.signal });
    }
    this.#watch(round.local.length > 0 ? undefined : 0);
    // The last result is no longer true.
    announce("");
  }

  /**
   * @param {State} state
   * @param {RoundState} round the same round, later
   */
  show(state, round) {
    const before = { ...this.#state, round: this.#round };
    [this.#state, this.#round] = [state, round];
    if (round.local !== before.round.local) this.#followLocals();
    for (const out of round.outs.slice(before.round.outs.length)) this.#knockOut(out);
    if (this.#layout !== "solo" && went(before, state, "playing")) fetchFlight();
    if (round.over && !before.round.over) this.#finish(round.over);
    if (state.room !== before.room) this.#showMembers();
    if (state.result !== before.result) this.#showOutcomes();
  }

  /**
   * @param {Frame} frame
   * @param {number} now
   */
  draw(frame, now) {
    if (effectsLevel() === "full") for (const event of frame.events) this.#fly(event);
    for (const board of frame.boards) {
      this.#latest.set(board.seat, board);
      this.#views.get(board.seat)?.update(board);
      this.#crowd?.wells.get(board.seat)?.update(board);
      this.#record(board);
    }
    for (const event of frame.events) this.#views.get(event.seat)?.handle(event);
    for (const view of this.#views.values()) view.showPressure(frame);
    this.#crowd?.mark(this.#playing ? frame.target : (this.#watched ?? this.#local[0]));
    this.#countDown(frame, now);
    // A frame in which the player's piece locks is the busiest, so it skips the other boards.
    const locked = frame.events.some(({ type, seat }) => type === "locked" && this.#isLocal(seat));
    this.#othersWait = locked && !this.#othersWait;
    for (const [seat, view] of this.#views) {
      if (this.#isLocal(seat) || !this.#othersWait) view.draw(now);
    }
    if (!this.#othersWait) this.#crowd?.draw();
  }

  /** @param {{ seat: number, from: number, lines: number }} relief a team-mate's, for `seat` */
  showRelief({ seat, from, lines }) {
    for (const each of [seat, from])
      this.#views.get(each)?.say(t("callout.covered", { count: lines }));
    if (effectsLevel() === "full") this.#sendBolt(from, seat, lines, this.#teamOf(from));
  }

  /** @param {Out} out */
  #knockOut(out) {
    if (this.#layout !== "crowd" || out.ending === "finished") return;
    this.#showOutcomes();
    if (this.#isLocal(out.by)) cues.knockOut();
    if (this.#isLocal(out.seat)) {
      const who = this.#local.length > 1 ? `${playerName(this.start.seats[out.seat])}: ` : "";
      announce(who + placeText(this.start.seats, placesShown(this.#state, this.#round)[out.seat]));
    }
    if (!this.#largeSeats().includes(out.seat)) return;
    // Someone who has just arrived did not see the fall.
    setTimeout(() => this.#watchOn(out), this.#latest.has(out.seat) ? KNOCKED_OUT_MS : 0);
  }

  /** @param {RoundOver} over */
  #finish(over) {
    for (const [seat, samples] of this.history) {
      const last = this.#latest.get(seat);
      if (last) samples.push(last.figures);
    }
    if (this.#layout === "solo") return;
    const plays = this.#local.length > 0;
    this.#watched = plays ? undefined : over.places.indexOf(1);
    this.#arrange();
    if (plays) (this.#local.some((seat) => over.places[seat] === 1) ? cues.win : cues.lose)();
  }

  /** Someone at this device has come back to their board, or has left it. */
  #followLocals() {
    if (hasBoard(this.#round)) this.#watch(undefined);
    else this.#watch(this.#watched ?? this.#nextToWatch() ?? 0);
  }

  /** Names, handicaps, and who has lost their connection. */
  #showMembers() {
    if (this.#layout === "solo") return;
    const away = everyone(this.#state).filter(({ connected }) => !connected);
    /** @param {number} seat */
    const isAway = (seat) => away.some(({ member }) => member === this.start.seats[seat].member);
    for (const [seat, well] of this.#crowd?.wells ?? []) well.showAway(isAway(seat));
    for (const [seat, view] of this.#views) patch(view.plate, this.#plate(seat, isAway(seat)));
  }

  /**
   * @param {number} seat
   * @param {boolean} away
   */
  #plate(seat, away) {
    const { name, bot } = this.start.seats[seat];
    const you = this.#local.length === 1 && seat === this.start.seat;
    return [
      teamMark(this.#teamOf(seat)),
      h("span", { class: "name" }, playerName({ name, bot })),
      you && h("span", { class: "badge accent" }, t("common.you")),
      bot && h("span", { class: "badge" }, t("common.bot")),
      handicapBadge(this.start.seats[seat]),
      away && h("span", { class: "badge" }, t("lobby.away")),
    ];
  }

  dispose() {
    this.#life.abort();
    this.#disposeViews();
    this.#crowd?.dispose();
  }

  /** The large boards, by seat. */
  get views() {
    return this.#views;
  }

  get #local() {
    return this.#round.local;
  }

  /** @param {number | null | undefined} seat */
  #isLocal(seat) {
    return this.#local.includes(seat ?? -1);
  }

  /** Whether the large boards are this device's, and there is still one to steer. */
  get #playing() {
    return hasBoard(this.#round) && this.#watched === undefined;
  }

  /** @param {number} seat */
  #teamOf(seat) {
    return hasTeams(this.start.seats) ? this.start.seats[seat].team : undefined;
  }

  /** Every seat, with team-mates side by side and this device's team first. */
  get #byTeam() {
    return sidesInOrder(this.start.seats, this.#local).flat();
  }

  /** @param {number} seat */
  #outOf(seat) {
    return this.#round.outs.find((out) => out.seat === seat);
  }

  /** @param {number | undefined} seat none for this device's own */
  #watch(seat) {
    this.#watched = this.#isLocal(seat) ? undefined : seat;
    const other = seat !== undefined && seat !== this.start.seat;
    if (other && this.#layout === "crowd") this.#send({ type: "focus", seat });
    this.#arrange();
  }

  /** @param {Out} out of a board that was on show */
  #watchOn(out) {
    if (this.#life.signal.aborted || this.#round.over || this.#playing) return;
    const next = this.#nextToWatch(out);
    if (next !== undefined && this.#largeSeats().includes(out.seat)) this.#watch(next);
  }

  /**
   * A team-mate, or else whoever made the knock-out.
   * @param {Out} [out]
   */
  #nextToWatch(out) {
    const { seats } = this.start;
    const mates = [...this.#local, out?.seat ?? -1].flatMap((seat) => sideOf(seats, seat));
    const by = typeof out?.by === "number" ? [out.by] : [];
    return [...mates, ...by, ...seats.keys()].find((seat) => !this.#outOf(seat));
  }

  /** Whether a duel's two boards stand side by side. */
  get #paired() {
    const fits = !upright.matches && !low.matches;
    return this.#layout === "duel" && (fits || this.#local.length === 2);
  }

  /** Whether a spectator has room to see all of a small match of teams at once. */
  get #overview() {
    const { seats } = this.start;
    const fits = seats.length <= MOST_IN_FULL && wide.matches && !low.matches;
    return fits && this.#local.length === 0 && hasTeams(seats);
  }

  /** From left to right. */
  #largeSeats() {
    if (this.#paired) return seatOrder(this.#round);
    if (this.#overview) return this.#byTeam;
    return this.#watched === undefined ? this.#local : [this.#watched];
  }

  /** @param {number} seat */
  #newView(seat) {
    const { mode, rules } = this.start;
    return new BoardView({
      stats: statsFor(mode, rules.extras?.most_attack_wins),
      own: this.#isLocal(seat),
      hold: rules.hold,
      league: rules.extras?.league,
      team: this.#teamOf(seat),
    });
  }

  /** @param {number[]} seats */
  #showLarge(seats) {
    const shared = this.#overview || seats.filter((seat) => this.#isLocal(seat)).length > 1;
    const layout = String(seats.map((seat) => [seat, this.#isLocal(seat)]));
    if (layout === this.#laidOut) return;
    this.#laidOut = layout;
    this.#disposeViews();
    this.#views = new Map(seats.map((seat) => [seat, this.#newView(seat)]));
    // People who share a screen get an equal part of it each, in which a board fits itself.
    const elements = [...this.#views.values()].map(({ element }) =>
      shared ? h("div", { class: "boards" }, element) : element,
    );
    this.boards.prepend(...elements);
    if (shared) this.element.dataset.shared = String(seats.length);
    else delete this.element.dataset.shared;
    this.#count = "";
  }

  #disposeViews() {
    for (const view of this.#views.values()) view.dispose();
    for (const part of this.boards.querySelectorAll(".boards")) part.remove();
  }

  #arrange() {
    const { seats } = this.start;
    const large = this.#largeSeats();
    const playing = this.#playing;
    const allLarge = large.length === seats.length;
    const small = this.#byTeam.filter(
      (seat) => !allLarge && !((playing || large.length > 1) && large.includes(seat)),
    );
    this.#showLarge(large);

    this.#crowd?.dispose();
    this.#crowd = undefined;
    // On a phone, a player sees only their target, in the corner of their own board.
    const tucked = upright.matches && playing && large.length === 1;
    if (small.length > 0 && !LoadedCrowd) this.#fetchCrowd();
    if (small.length > 0 && LoadedCrowd) {
      const labels = new Map(small.map((seat) => [seat, this.#smallLabel(seat)]));
      this.#crowd = new LoadedCrowd(labels, (seat) => playing || this.#watch(seat), tucked);
      (tucked ? this.#views.get(large[0])?.element : this.element)?.append(this.#crowd.element);
    }
    this.element.classList.toggle("crowded", small.length > 0 && !tucked);

    for (const [seat, board] of this.#latest) {
      this.#views.get(seat)?.update(board);
      this.#crowd?.wells.get(seat)?.update(board);
    }
    this.#showMembers();
    this.#showOutcomes();
  }

  /** @param {number} seat */
  #smallLabel(seat) {
    const entrant = this.start.seats[seat];
    const note = handicapPhrases(entrant).join(" · ");
    return { name: playerName(entrant), bot: entrant.bot, team: this.#teamOf(seat), note };
  }

  async #fetchCrowd() {
    const { Crowd } = await import("../board/crowd.js");
    await resourcesLoaded();
    LoadedCrowd = Crowd;
    if (!this.#life.signal.aborted) this.#arrange();
  }

  #showOutcomes() {
    const places = placesShown(this.#state, this.#round);
    for (const [seat, well] of this.#layout === "crowd" ? (this.#crowd?.wells ?? []) : []) {
      if (places[seat]) well.fall(places[seat]);
    }
    for (const [seat, view] of this.#layout === "solo" ? [] : this.#views) {
      if (places[seat]) patch(view.overlay, verdict(this.#round, seat, places));
    }
  }

  /**
   * @param {Frame} frame
   * @param {number} now
   */
  #countDown({ phase, countdown_ms }, now) {
    if (phase === "countdown") this.#goUntil = now + GO_MS;
    const go = phase === "playing" && now < this.#goUntil ? t("round.go") : "";
    const count = phase === "countdown" ? String(Math.max(1, Math.ceil(countdown_ms / 1000))) : go;
    if (count === this.#count) return;
    this.#count = count;
    if (count) (go ? cues.go : cues.count)();
    const { round, seats } = this.start;
    for (const [seat, view] of this.#views) {
      fill(
        view.overlay,
        count && !go && round > 1 && h("p", { class: "eyebrow" }, t("round.number", { round })),
        count && h("p", { class: go ? "count go" : "count" }, count),
        count && !go && handicapPhrases(seats[seat]).map((text) => h("p", { class: "term" }, text)),
      );
    }
    this.#showOutcomes();
  }

  /** @param {Effect} event */
  #fly(event) {
    // An attack on the player flies when their own engine has it, so that it meets the meter.
    const incoming = event.type === "garbage_queued";
    if (!incoming && (event.type !== "attacked" || this.#isLocal(event.to))) return;
    if (incoming) this.#sendBolt(event.from, event.seat, event.lines);
    else this.#sendBolt(event.seat, event.to ?? -1, event.lines);
  }

  /**
   * @param {number} source a seat
   * @param {number} target
   * @param {number} lines
   * @param {number} [team]
   */
  #sendBolt(source, target, lines, team) {
    const [from, to] = [source, target].map(
      (seat) => this.#views.get(seat) ?? this.#crowd?.wells.get(seat),
    );
    if (from && to)
      whenSpare(() => flight?.flyAttack(from.element, to.meter, lines, this.element, team));
  }

  /** @param {BoardFrame} board */
  #record({ seat, figures }) {
    if (!this.#isLocal(seat) && this.#layout === "crowd") return;
    const samples = this.history.get(seat) ?? [];
    if (figures.pieces !== samples.at(-1)?.pieces) samples.push(figures);
    this.history.set(seat, samples);
  }
}

/** Without it attacks only show on the meter, so a failure needs no word. */
async function fetchFlight() {
  flight ??= await import("./flight.js").catch(() => undefined);
}
