// One round on screen: which boards are large and which small, the countdown, attacks in flight,
// and who is out.

import { Crowd } from "../board/crowd.js";
import { statsFor } from "../board/figures.js";
import { whenSpare } from "../board/stage.js";
import { BoardView } from "../board/view.js";
import { t } from "../i18n.js";
import { effectsLevel } from "../settings/appearance.js";
import { cues } from "../sound/cues.js";
import { fill, h } from "../ui/dom.js";
import { announce } from "../ui/toast.js";
import { flyAttack } from "./flight.js";
import { handicapBadge, Scoreboard } from "./scoreboard.js";

/**
 * @import { RoomLink } from "../net/room-link.js"
 * @import { BoardFrame, Effect, Entrant, Figures, Frame, Out, RoundOver, Start } from "../types/engine.js"
 */

const upright = matchMedia("(orientation: portrait) and (width < 700px)");
const low = matchMedia("(height < 500px)");

/** How long the fallen see their own board before they watch on. */
const MOURNING_MS = 2500;
const GO_MS = 500;

export class Round {
  /** The element that holds the large boards. */
  boards = h("div", { class: "boards" });
  element = h("div", { class: "round" }, this.boards);
  /** By seat, the figures after each piece. @type {Map<number, Figures[]>} */
  history = new Map();

  /** @type {Map<number, BoardView>} */
  #views = new Map();
  /** @type {Map<number, BoardFrame>} */
  #latest = new Map();
  /** @type {Map<number, Out>} */
  #outs = new Map();
  /** @type {Crowd | undefined} */
  #crowd;
  /** @type {RoundOver | undefined} */
  #over;
  #life = new AbortController();
  #link;
  #own;
  /** The one large board, where there is room for only one. */
  #featured;
  #count = "";
  #goUntil = 0;
  #othersWait = false;

  /**
   * @param {Start} start
   * @param {RoomLink} link
   */
  constructor(start, link) {
    this.start = start;
    this.#link = link;
    this.#own = start.seat ?? undefined;
    this.#featured = this.#own ?? 0;
    this.scoreboard = new Scoreboard(start, link);
    for (const shape of [upright, low]) {
      shape.addEventListener("change", () => this.#arrange(), { signal: this.#life.signal });
    }
    this.#feature(this.#featured);
  }

  /** Whether the player has a board in this round, or will in the next. */
  get steerable() {
    return this.#own !== undefined && (this.start.seats.length <= 2 || !this.#outs.has(this.#own));
  }

  nextRule() {
    this.scoreboard.nextRule();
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
    this.#crowd?.mark(
      this.steerable && this.#featured === this.#own ? frame.target : this.#featured,
    );
    this.#countDown(frame, now);
    // The player's lock is the most that a frame has to draw, so others' boards wait for the next.
    const locked = frame.events.some(({ type, seat }) => type === "locked" && seat === this.#own);
    this.#othersWait = locked && !this.#othersWait;
    for (const [seat, view] of this.#views) {
      if (seat === this.#own || !this.#othersWait) view.draw(now);
    }
    if (!this.#othersWait) this.#crowd?.draw();
  }

  /** @param {Out} out */
  knockOut(out) {
    if (this.#outs.has(out.seat)) return;
    this.#outs.set(out.seat, out);
    this.scoreboard.knockOut(out);
    if (this.start.seats.length <= 2) return;
    this.#crowd?.wells.get(out.seat)?.fall(out.place);
    this.#showOutcomes();
    if (out.by === this.#own && this.#own !== undefined) cues.knockOut();
    if (out.seat === this.#own) announce(t("round.place", { place: out.place }));
    if (out.seat !== this.#featured) return;
    // Someone who has just arrived did not see the fall.
    setTimeout(() => this.#watchOn(out), this.#latest.has(out.seat) ? MOURNING_MS : 0);
  }

  /** @param {RoundOver} over */
  finish(over) {
    this.#over = over;
    for (const [seat, samples] of this.history) {
      const last = this.#latest.get(seat);
      if (last) samples.push(last.figures);
    }
    this.scoreboard.showWins(over.wins);
    if (this.start.seats.length === 1) return;
    this.#featured = this.#own ?? over.places.indexOf(1);
    this.#arrange();
    if (this.#own !== undefined) (over.places[this.#own] === 1 ? cues.win : cues.lose)();
  }

  /** Names, handicaps, and who has lost their connection. */
  showMembers() {
    if (this.start.seats.length === 1) return;
    const away = this.#link.members.filter(({ connected }) => !connected);
    /** @param {number} seat */
    const isAway = (seat) => away.some(({ member }) => member === this.start.seats[seat].member);
    for (const [seat, well] of this.#crowd?.wells ?? []) well.showAway(isAway(seat));
    for (const [seat, view] of this.#views) {
      const { name, bot, handicap } = this.start.seats[seat];
      fill(
        view.plate,
        h("span", { class: "name" }, name),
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

  /** @param {number} seat */
  #feature(seat) {
    this.#featured = seat;
    if (seat !== this.#own && this.start.seats.length > 2) this.#link.send({ type: "focus", seat });
    this.#arrange();
  }

  /** @param {Out} out of the board that was on show */
  #watchOn({ seat, by }) {
    if (this.#life.signal.aborted || this.#over || this.#featured !== seat) return;
    const standing = [by ?? seat, ...this.start.seats.keys()].find(
      (other) => !this.#outs.has(other),
    );
    if (standing !== undefined) this.#feature(standing);
  }

  #arrange() {
    const { seats, mode, rules } = this.start;
    const all = [...seats.keys()];
    const pair = seats.length === 2 && !upright.matches && !low.matches;
    const large = pair ? (this.#own === 1 ? [1, 0] : all) : [this.#featured];
    const playing = this.steerable && this.#featured === this.#own;
    const small = all.filter(
      (seat) => !pair && seats.length > 1 && !(playing && seat === this.#own),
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
    if (small.length > 0) {
      const labels = new Map(small.map((seat) => [seat, smallLabel(seats[seat])]));
      this.#crowd = new Crowd(labels, (seat) => playing || this.#feature(seat), tucked);
      (tucked ? this.#views.get(this.#featured)?.element : this.element)?.append(
        this.#crowd.element,
      );
    }
    this.element.classList.toggle("crowded", small.length > 0 && !tucked);

    for (const [seat, board] of this.#latest) {
      this.#views.get(seat)?.update(board);
      this.#crowd?.wells.get(seat)?.update(board);
    }
    for (const seat of seats.length > 2 ? small : []) {
      const place = this.#over?.places[seat] ?? this.#outs.get(seat)?.place;
      if (place) this.#crowd?.wells.get(seat)?.fall(place);
    }
    this.showMembers();
    this.#showOutcomes();
  }

  #showOutcomes() {
    const { seats } = this.start;
    const draw = (this.#over?.places ?? []).filter((place) => place === 1).length > 1;
    for (const [seat, view] of this.#views) {
      const out = this.#outs.get(seat);
      const place = this.#over?.places[seat] ?? out?.place;
      if (!place || seats.length === 1) continue;
      const lost = seats.length > 2 ? t("round.place", { place }) : t("round.lost");
      const word = place === 1 ? t(draw ? "result.draw" : "round.won") : lost;
      const by = seats.length > 2 && typeof out?.by === "number" && seats[out.by].name;
      const reason = by ? t("round.out_by", { name: by }) : out && t(`ending.${out.ending}`);
      const classes = place === 1 ? "verdict won" : "verdict";
      fill(view.overlay, h("p", { class: classes }, h("b", null, word), reason));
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
    if (from && to) whenSpare(() => flyAttack(from.element, to.meter, event.lines, this.element));
  }

  /** @param {BoardFrame} board */
  #record({ seat, figures }) {
    if (seat !== this.#own && this.start.seats.length > 2) return;
    const samples = this.history.get(seat) ?? [];
    if (figures.pieces !== samples.at(-1)?.pieces) samples.push(figures);
    this.history.set(seat, samples);
  }
}

/** @param {Entrant} entrant */
function smallLabel({ name, bot, handicap }) {
  return { name: handicap === 100 ? name : `×${handicap / 100} ${name}`, bot };
}
