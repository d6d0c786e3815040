// Follows an arena frame by frame, and gives its game an opening, moments, a last look and a mood
// for the music. It only reads the game, and is fetched once a countdown has begun.

import { whenSpare } from "../board/stage.js";
import { playerName } from "../format.js";
import { hasTeams } from "../game/sides.js";
import { placesShown, screenOf } from "../game/state.js";
import { t } from "../i18n.js";
import { mood } from "../music/mood.js";
import { effectsLevel } from "../settings/appearance.js";
import { useStrings, useStyles } from "../ui/resources.js";
import { teamName } from "../ui/team-mark.js";
import { announce } from "../ui/toast.js";
import { fanfares } from "./fanfares.js";
import { LastSeconds } from "./last-seconds.js";
import { Opening } from "./opening.js";
import { Show } from "./show.js";
import {
  achievement,
  atMatchPoint,
  fullness,
  knockOut,
  matchComeback,
  Spotter,
} from "./spotter.js";

/**
 * @import { BoardView } from "../board/view.js"
 * @import { Arena } from "../game/arena.js"
 * @import { Frame, RoundState } from "../types/room.js"
 * @import { Moment } from "./spotter.js"
 * @typedef {ReadonlyMap<number, BoardView>} Views
 */

useStyles("moments");
useStrings("moments");

/** The opening leaves the wells this long before play. */
const CLEAR_WELL_MS = 400;
/** The music is calm up to this share of the well, and at its tensest from the second. */
const TENSE = [0.25, 0.8];

/** @type {WeakMap<Arena, Director>} */
const directors = new WeakMap();

/**
 * Call it after each frame is drawn.
 * @param {Arena} arena
 * @param {Frame} frame
 * @param {number} now
 */
export function direct(arena, frame, now) {
  const director = directors.get(arena) ?? new Director(arena);
  directors.set(arena, director);
  director.follow(frame, now);
}

class Director {
  #arena;
  #show;
  /** The round as of the frame before. @type {RoundState | undefined} */
  #round;
  /** The rounds won by seat, as each round of this match began. @type {number[][]} */
  #scores = [];
  #spotter = new Spotter();
  #lastSeconds = new LastSeconds();
  /** @type {Opening | undefined} */
  #opening;
  /** Whether this round's countdown has had its opening or its match point. */
  #introduced = false;
  /** Whether this round has been seen in play. A result that comes back with a reload is old news. */
  #seenInPlay = false;
  #celebrated = false;
  /** What happened while the tab was hidden is not shown late. */
  #behind = false;

  /** @param {Arena} arena */
  constructor(arena) {
    const { signal } = arena;
    this.#arena = arena;
    this.#show = new Show(arena.bar.element);
    const fallBehind = () => {
      this.#behind = true;
    };
    document.addEventListener("visibilitychange", fallBehind, { signal });
    signal.addEventListener("abort", () => {
      this.#opening?.close();
      Object.assign(mood, { piece: "menu", tension: 0 });
    });
  }

  /**
   * @param {Frame} frame
   * @param {number} now
   */
  follow(frame, now) {
    const { state, roundView } = this.#arena;
    const { round } = state;
    if (round?.start !== this.#round?.start) this.#begin(round);
    const views = roundView?.views ?? new Map();
    this.#setMood(frame, views);
    if (!round) return;

    this.#introduce(frame, round, views);
    const moments = [...this.#spotter.watch(frame), ...this.#news(round)];
    if (!this.#behind) for (const moment of moments) this.#stage(moment, round, views);
    [this.#round, this.#behind] = [round, false];
    this.#seenInPlay ||= frame.phase === "playing";

    if (effectsLevel() !== "full") this.#lastSeconds.stop();
    else if (this.#seenInPlay) {
      // Others' boards trail the room, so their end arrives after the result.
      this.#lastSeconds.record(frame, now, views);
      if (state.result) this.#lastSeconds.play(now, views);
    }
    if (this.#show.isDue(now)) whenSpare(this.#runShow);
  }

  #runShow = () => this.#show.run(performance.now());

  /** @param {RoundState | undefined} round */
  #begin(round) {
    this.#show.clear();
    this.#opening?.close();
    this.#lastSeconds.stop();
    this.#round = round;
    this.#spotter = new Spotter();
    this.#lastSeconds = new LastSeconds();
    this.#opening = undefined;
    this.#introduced = this.#seenInPlay = this.#celebrated = false;
    if (round?.start.round === 1) this.#scores = [];
    if (round) this.#scores.push(round.start.seats.map(({ wins }) => wins));
  }

  /**
   * @param {Frame} frame
   * @param {Views} views
   */
  #setMood({ phase }, views) {
    const { state } = this.#arena;
    const { round } = state;
    if (!round || screenOf(state) !== "round" || phase === "paused") {
      mood.piece = "menu";
      mood.tension = 0;
      return;
    }
    // One's own stack, or for a spectator the highest on show.
    const plays = round.local.some((seat) => views.has(seat));
    let highest = 0;
    for (const [seat, { board }] of views) {
      if (!board || board.ending || (plays && !round.local.includes(seat))) continue;
      highest = Math.max(highest, fullness(board));
    }
    mood.piece = round.layout === "solo" ? "solo" : "versus";
    mood.tension = Math.min(1, Math.max(0, (highest - TENSE[0]) / (TENSE[1] - TENSE[0])));
  }

  /**
   * @param {Frame} frame
   * @param {RoundState} round
   * @param {Views} views
   */
  #introduce({ phase, countdown_ms }, round, views) {
    if (phase !== "countdown" || countdown_ms < CLEAR_WELL_MS) {
      this.#opening?.close();
      this.#opening = undefined;
      return;
    }
    // The countdown after a pause introduces nothing.
    const { start, layout } = round;
    if (this.#introduced || this.#seenInPlay || start.tick > 0 || layout === "solo") return;
    this.#introduced = true;
    const { state } = this.#arena;
    if (start.round === 1 && effectsLevel() !== "off") {
      this.#opening = new Opening(state, round, views);
    }
    const format = state.terms?.settings ?? state.room?.settings;
    const seats = format ? atMatchPoint(start.seats, format) : [];
    if (seats.length > 0) this.#stage({ kind: "match_point", seats }, round, views);
  }

  /**
   * The moments in what the room has said since the frame before.
   * @param {RoundState} round
   */
  #news(round) {
    if (!this.#seenInPlay) return [];
    const moments = round.outs.slice(this.#round?.outs.length).map(knockOut);
    const { state } = this.#arena;
    const { result } = state;
    // A best is known once the game is saved.
    if (result?.game.saved && !this.#celebrated) {
      this.#celebrated = true;
      const { mode, standings } = result.game;
      moments.push(
        mode === "versus"
          ? matchComeback(round.start.seats, placesShown(state, round), this.#scores)
          : achievement(mode, standings[0]),
      );
    }
    return moments.filter((moment) => moment !== undefined);
  }

  /**
   * A player in a crowd is shown only what concerns a large board. A spectator sees every knock-out.
   * @param {Moment} moment
   * @param {RoundState} round
   * @param {Views} views
   */
  #stage(moment, round, views) {
    const { kind, seats, fallen = -1 } = moment;
    const { local, layout } = round;
    const boards = seats.flatMap((seat) => views.get(seat)?.element ?? []);
    const forAll = kind === "match_point" || (kind === "knock_out" && local.length === 0);
    const concerns = boards.length > 0 || views.has(fallen) || layout === "duel";
    if (!concerns && !forAll) return;
    const { title, detail } = wordsFor(moment, round);
    const own = seats.some((seat) => local.includes(seat));
    const audible = own || kind === "match_point" || (concerns && kind === "knock_out");
    const sound = audible || (local.length === 0 && concerns) ? fanfares[kind] : undefined;
    if (kind === "match_point") announce([title, detail].filter(Boolean).join(": "));
    this.#show.add({ kind, title, detail, boards, sound });
  }
}

/**
 * @param {Moment} moment
 * @param {RoundState} round
 */
function wordsFor({ kind, seats, fallen, lines = 0 }, { start, layout }) {
  const title = t(`moment.${kind}`, { count: lines });
  if (layout === "solo" || (kind === "match_point" && seats.length > 1)) return { title };
  const entrant = start.seats[seats[0]];
  const ofTeam = hasTeams(start.seats) && (kind === "match_point" || seats.length > 1);
  const name = ofTeam ? teamName(entrant.team ?? 0) : playerName(entrant);
  if (fallen === undefined) return { title, detail: name };
  return { title, detail: t("moment.beats", { name, fallen: playerName(start.seats[fallen]) }) };
}
