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
import { announce } from "../ui/toast.js";
import { handicapBadge } from "./scoreboard.js";
import { everyone, hasBoard, placesShown, went } from "./state.js";

/**
 * @import { Crowd } from "../board/crowd.js"
 * @import { BoardFrame, ClientMessage, Effect, Entrant, Figures, Frame, Out, RoundOver } from "../types/engine.js"
 * @import { RoundState, State } from "../types/room.js"
 */

const upright = matchMedia("(orientation: portrait) and (width < 700px)");
const low = matchMedia("(height < 500px)");

/** How long a board that was knocked out stays on show, before another takes its place. */
const KNOCKED_OUT_MS = 2500;
const GO_MS = 500;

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
  #own;
  /** The one large board, where there is room for only one. */
  #featured;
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
    this.#own = round.start.seat ?? undefined;
    this.#featured = this.#own ?? 0;
    for (const shape of [upright, low]) {
      shape.addEventListener("change", () => this.#arrange(), { signal: this.#life.signal });
    }
    this.#feature(this.#featured);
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
    this.#crowd?.mark(this.#playing ? frame.target : this.#featured);
    this.#countDown(frame, now);
    // A frame in which the player's piece locks is the busiest, so it skips the other boards.
    const locked = frame.events.some(({ type, seat }) => type === "locked" && seat === this.#own);
    this.#othersWait = locked && !this.#othersWait;
    for (const [seat, view] of this.#views) {
      if (seat === this.#own || !this.#othersWait) view.draw(now);
    }
    if (!this.#othersWait) this.#crowd?.draw();
  }

  /** @param {Out} out */
  #knockOut(out) {
    if (this.#layout !== "crowd") return;
    this.#showOutcomes();
    if (out.by === this.#own && this.#own !== undefined) cues.knockOut();
    if (out.seat === this.#own) announce(t("round.place", { place: out.place }));
    if (out.seat !== this.#featured) return;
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
    this.#featured = this.#own ?? over.places.indexOf(1);
    this.#arrange();
    if (this.#own !== undefined) (over.places[this.#own] === 1 ? cues.win : cues.lose)();
  }

  /** Names, handicaps, and who has lost their connection. */
  #showMembers() {
    if (this.#layout === "solo") return;
    const away = everyone(this.#state).filter(({ connected }) => !connected);
    /** @param {number} seat */
    const isAway = (seat) => away.some(({ member }) => member === this.start.seats[seat].member);
    for (const [seat, well] of this.#crowd?.wells ?? []) well.showAway(isAway(seat));
    for (const [seat, view] of this.#views) {
      const { name, bot, handicap } = this.start.seats[seat];
      patch(
        view.plate,
        h("span", { class: "name" }, playerName({ name, bot })),
        seat === this.#own && h("span", { class: "badge accent" }, t("common.you")),
        bot && h("span", { class: "badge" }, t("common.bot")),
        handicapBadge(handicap),
        isAway(seat) && h("span", { class: "badge" }, t("lobby.away")),
      );
    }
  }

  dispose() {
    this.#life.abort();
    for (const view of this.#views.values()) view.dispose();
    this.#crowd?.dispose();
  }

  /** Whether the large board is the player's own, and theirs to steer. */
  get #playing() {
    return hasBoard(this.#round) && this.#featured === this.#own;
  }

  /** @param {number} seat */
  #outOf(seat) {
    return this.#round.outs.find((out) => out.seat === seat);
  }

  /** @param {number} seat */
  #feature(seat) {
    this.#featured = seat;
    if (seat !== this.#own && this.#layout === "crowd") this.#send({ type: "focus", seat });
    this.#arrange();
  }

  /** @param {Out} out of the board that was on show */
  #watchOn({ seat, by }) {
    if (this.#life.signal.aborted || this.#round.over || this.#featured !== seat) return;
    const standing = [by ?? seat, ...this.start.seats.keys()].find((other) => !this.#outOf(other));
    if (standing !== undefined) this.#feature(standing);
  }

  #arrange() {
    const { seats, mode, rules } = this.start;
    const all = [...seats.keys()];
    const pair = this.#layout === "duel" && !upright.matches && !low.matches;
    const large = pair ? (this.#own === 1 ? [1, 0] : all) : [this.#featured];
    const playing = this.#playing;
    const small = all.filter(
      (seat) => !pair && this.#layout !== "solo" && !(playing && seat === this.#own),
    );

    if (String(large) !== String([...this.#views.keys()])) {
      for (const view of this.#views.values()) view.dispose();
      const stats = statsFor(mode);
      this.#views = new Map(
        large.map((seat) => [
          seat,
          new BoardView({ stats, own: seat === this.#own, hold: rules.hold }),
        ]),
      );
      this.boards.prepend(...[...this.#views.values()].map((view) => view.element));
      this.#count = "";
    }

    this.#crowd?.dispose();
    this.#crowd = undefined;
    // On a phone, a player sees only their target, in the corner of their own board.
    const tucked = upright.matches && playing;
    if (small.length > 0 && !LoadedCrowd) this.#fetchCrowd();
    if (small.length > 0 && LoadedCrowd) {
      const labels = new Map(small.map((seat) => [seat, smallLabel(seats[seat])]));
      this.#crowd = new LoadedCrowd(labels, (seat) => playing || this.#feature(seat), tucked);
      (tucked ? this.#views.get(this.#featured)?.element : this.element)?.append(
        this.#crowd.element,
      );
    }
    this.element.classList.toggle("crowded", small.length > 0 && !tucked);

    for (const [seat, board] of this.#latest) {
      this.#views.get(seat)?.update(board);
      this.#crowd?.wells.get(seat)?.update(board);
    }
    this.#showMembers();
    this.#showOutcomes();
  }

  async #fetchCrowd() {
    const { Crowd } = await import("../board/crowd.js");
    await resourcesLoaded();
    LoadedCrowd = Crowd;
    if (!this.#life.signal.aborted) this.#arrange();
  }

  #showOutcomes() {
    const { seats } = this.start;
    const places = placesShown(this.#state, this.#round);
    const draw = places.filter((place) => place === 1).length > 1;
    for (const [seat, well] of this.#layout === "crowd" ? (this.#crowd?.wells ?? []) : []) {
      if (places[seat]) well.fall(places[seat]);
    }
    for (const [seat, view] of this.#views) {
      const place = places[seat];
      // How the last round ended does not explain another place in the whole match.
      const explains = place === (this.#round.over?.places[seat] ?? place);
      const out = explains ? this.#outOf(seat) : undefined;
      if (!place || this.#layout === "solo") continue;
      const lost = this.#layout === "crowd" ? t("round.place", { place }) : t("round.lost");
      const word = place === 1 ? t(draw ? "result.draw" : "round.won") : lost;
      const by =
        this.#layout === "crowd" && typeof out?.by === "number" && playerName(seats[out.by]);
      const reason = by ? t("round.out_by", { name: by }) : out && t(`ending.${out.ending}`);
      const classes = place === 1 ? "verdict won" : "verdict";
      patch(view.overlay, h("p", { class: classes }, h("b", null, word), reason));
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
    const { round } = this.start;
    for (const view of this.#views.values()) {
      fill(
        view.overlay,
        count && !go && round > 1 && h("p", { class: "eyebrow" }, t("round.number", { round })),
        count && h("p", { class: go ? "count go" : "count" }, count),
      );
    }
    this.#showOutcomes();
  }

  /** @param {Effect} event */
  #fly(event) {
    // An attack on the player flies when their own engine has it, so that it meets the meter.
    const incoming = event.type === "garbage_queued";
    if (!incoming && (event.type !== "attacked" || event.to === this.#own)) return;
    const [from, to] = (incoming ? [event.from, event.seat] : [event.seat, event.to]).map(
      (seat) => this.#views.get(seat ?? -1) ?? this.#crowd?.wells.get(seat ?? -1),
    );
    if (from && to)
      whenSpare(() => flight?.flyAttack(from.element, to.meter, event.lines, this.element));
  }

  /** @param {BoardFrame} board */
  #record({ seat, figures }) {
    if (seat !== this.#own && this.#layout === "crowd") return;
    const samples = this.history.get(seat) ?? [];
    if (figures.pieces !== samples.at(-1)?.pieces) samples.push(figures);
    this.history.set(seat, samples);
  }
}

/** Without it attacks only show on the meter, so a failure needs no word. */
async function fetchFlight() {
  flight ??= await import("./flight.js").catch(() => undefined);
}

/** @param {Entrant} entrant */
function smallLabel(entrant) {
  const { bot, handicap } = entrant;
  const name = playerName(entrant);
  return { name: handicap === 100 ? name : `×${handicap / 100} ${name}`, bot };
}
