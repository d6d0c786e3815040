// The panel that ends a game: the outcome, why, the figures, a chart, and what to do next.

import { formatNumber, formatTime, playerName } from "../format.js";
import { t } from "../i18n.js";
import { formatRecord, rankedByTime } from "../modes.js";
import { absolute } from "../router.js";
import { GAME_KEYS } from "../settings/schema.js";
import { settings } from "../settings/store.js";
import { cues } from "../sound/cues.js";
import { lineChart } from "../ui/chart.js";
import { h } from "../ui/dom.js";
import { icon } from "../ui/icons.js";
import { embed } from "../ui/patch.js";
import { useStyles } from "../ui/resources.js";
import { copyText } from "../ui/share.js";
import { announce } from "../ui/toast.js";
import { claimHint } from "./claim-hint.js";
import { noteGamePlayed } from "./key-hints.js";
import { layoutOf } from "./state.js";

/**
 * @import { Figures, GameResult, Standing } from "../types/engine.js"
 * @import { Arena } from "./arena.js"
 * @import { RoundView } from "./round-view.js"
 * @import { Result, ResultParts } from "../types/room.js"
 */

useStyles("result");

const CHART_POINTS = 120;
/** Pace is averaged over this many pieces. */
const PACE_WINDOW = 8;
const CONFETTI = Array.from({ length: 28 }, () => [Math.random(), Math.random()]);
/** After a gap this long, a key or a tap is meant for the result and not for the game. */
const HANDS_REST_MS = 600;

/** The hint follows who is signed in, so each arena keeps one. @type {WeakMap<Arena, Element>} */
const claimHints = new WeakMap();

/**
 * @param {Arena} arena
 * @param {Result} result
 * @param {ResultParts} parts
 */
export function resultPanel(arena, { game, seat, shared }, { actions, news, verdict }) {
  const own = game.standings.find((standing) => standing.seat === seat);
  const { headline, reason, tone } = outcome(game, shared ? undefined : own);
  const hint = claimHints.get(arena) ?? claimHint(arena.signal);
  claimHints.set(arena, hint);
  // The panel takes the focus, and not its Again button, which a late hard drop would press.
  const panel = { tabindex: -1, "data-focus": true, "aria-label": t("result.title") };
  return h(
    "section",
    { class: "result panel", "data-key": game.replay, ...panel },
    h(
      "div",
      { class: "summary" },
      h("p", { class: "eyebrow" }, t(`mode.${game.mode}`)),
      h("h2", { class: tone }, headline),
      h("p", { class: "reason muted" }, reason),
      verdict && h("p", { class: "race-verdict" }, verdict),
      own && h("div", { class: "row" }, honours(game, own)),
    ),
    h(
      "div",
      { class: "details", tabindex: 0 },
      figures(game, own),
      (own?.personal_best || own?.rating_change) && embed(hint),
      chart(arena.roundView, game),
    ),
    actions && [
      h(
        "div",
        { class: "actions" },
        news !== undefined && h("div", { class: "news", role: "status" }, news),
        actions,
      ),
      sharing(game),
    ],
    own?.personal_best && confetti(),
  );
}

/**
 * Says the outcome to screen readers, and sounds a personal best.
 * @param {Result} result
 * @param {ResultParts} parts
 */
export function announceResult({ game, seat, shared }, { verdict }) {
  const own = game.standings.find((standing) => standing.seat === seat);
  const { headline, reason } = outcome(game, shared ? undefined : own);
  announce(
    [headline, reason, verdict, own?.personal_best && bestText(game)].filter(Boolean).join(". "),
  );
  if (own?.personal_best) cues.win();
  if (own) noteGamePlayed();
}

/**
 * Makes Enter play again, and keeps keys and taps that were meant for the game off the panel.
 * @param {Arena} arena
 * @param {() => void} again
 * @param {AbortSignal} signal aborts when the panel goes
 */
export function takeResultInput({ element, party }, again, signal) {
  let [last, late] = [performance.now(), true];
  /** @type {(event: Event, playing: boolean) => void} */
  const note = ({ timeStamp }, playing) => {
    late &&= playing && timeStamp - last < HANDS_REST_MS;
    last = timeStamp;
  };
  /** @type {(event: Event, selector: string) => boolean} */
  const within = ({ target }, selector) => target instanceof Element && !!target.closest(selector);

  /** @param {KeyboardEvent} event */
  const keydown = (event) => {
    if (within(event, "a, button, input, dialog")) return;
    const steers =
      party?.playsWith(event.code) ||
      GAME_KEYS.some((key) => settings().keyboard[key].includes(event.code));
    note(event, steers);
    if (event.code === "Space" || event.key === "Enter") event.preventDefault();
    if (event.key === "Enter" && !event.repeat && !late) again();
  };
  // On a phone the panel's buttons appear where the thumb controls were.
  /** @param {MouseEvent} click */
  const swallow = (click) => {
    // A click that comes from a key has no count.
    if (!late || click.detail === 0 || !within(click, ".result")) return;
    click.preventDefault();
    click.stopPropagation();
  };
  addEventListener("keydown", keydown, { signal });
  element.addEventListener("pointerdown", (event) => note(event, event.pointerType === "touch"), {
    signal,
  });
  element.addEventListener("click", swallow, { capture: true, signal });
}

/** @param {GameResult} game */
function sharing({ replay, mode, saved }) {
  const href = `replay/${replay}`;
  // A match's replay opens in a new tab, so that the player keeps their seat.
  const target = mode === "versus" && "_blank";
  const onclick = () => copyText(absolute(href));
  const spinner = h("span", { class: "spinner" });
  return h(
    "div",
    { class: "sharing" },
    saved
      ? [
          h("a", { class: "button", href, target }, icon("play"), t("result.watch")),
          h("button", { class: "button", onclick }, icon("link"), t("common.copy_link")),
        ]
      : h("p", { class: "hint", role: "status" }, spinner, t("result.unsaved")),
  );
}

function confetti() {
  const bits = CONFETTI.map(([across, late], index) =>
    h("i", {
      "--colour": `var(--piece-${"iotljsz"[index % 7]})`,
      "--across": across,
      "--late": late,
    }),
  );
  return h("div", { class: "confetti" }, bits);
}

/**
 * Daily's table, and so a best in it, starts anew each day.
 * @param {GameResult} game
 */
function bestText({ mode }) {
  return t(mode === "daily" ? "result.best_today" : "result.best");
}

/**
 * @param {GameResult} result
 * @param {Standing | undefined} own
 */
function outcome({ mode, standings }, own) {
  const [first, second] = standings;
  if (mode !== "versus") {
    const failed = rankedByTime(mode) && first.ending !== "finished";
    return {
      headline: failed ? t("result.unfinished") : formatRecord(mode, first),
      reason: t(`ending.${first.ending ?? "finished"}`),
      tone: failed ? "lost" : "won",
    };
  }
  const draw = second?.place === 1;
  const won = own?.place === 1;
  // The reason is the player's own fall, or else the last one's.
  const fallen = own && !won ? own : second;
  const ending = fallen?.ending ? t(`ending.${fallen.ending}`) : "";
  const reason =
    ending && fallen !== own ? t("result.reason", { name: playerName(fallen), ending }) : ending;
  let headline = t("result.winner", { name: playerName(first) });
  if (draw && (won || !own)) headline = t("result.draw");
  else if (won) headline = t("result.victory");
  else if (own)
    headline =
      layoutOf(standings) === "crowd" ? t("round.place", { place: own.place }) : t("result.defeat");
  return { headline, reason, tone: own ? (won && !draw ? "won" : "lost") : "named" };
}

/**
 * @param {GameResult} result
 * @param {Standing} own
 */
function honours(result, { personal_best, rank, rating_change: rating }) {
  const { mode } = result;
  const gain = rating ? rating.after - rating.before : 0;
  return [
    personal_best && h("span", { class: "badge best" }, icon("crown"), bestText(result)),
    rank
      ? h(
          "a",
          { class: "badge", href: `scores?mode=${mode}` },
          t(mode === "daily" ? "result.rank_today" : "result.rank", { rank }),
        )
      : null,
    rating &&
      h(
        "span",
        { class: "badge rating" },
        t("result.rating", { rating: `${rating.after}${rating.provisional ? "?" : ""}` }),
        h("b", { class: gain < 0 ? "bad" : "good" }, `${gain < 0 ? "−" : "+"}${Math.abs(gain)}`),
      ),
  ];
}

/** @type {(count: number, base: number) => number} */
const per = (count, base) => (base > 0 ? count / base : 0);

/** @satisfies {Record<string, (standing: Standing) => string | number>} */
const TOTALS = {
  rounds: ({ wins }) => wins,
  score: ({ score }) => formatNumber(score),
  time: ({ ms }) => formatTime(ms),
  lines: ({ lines }) => lines,
  level: ({ level }) => level,
  pieces: ({ pieces }) => pieces,
  attack: ({ attack }) => attack,
  knockouts: ({ knockouts }) => knockouts,
  pps: ({ pieces, ms }) => formatNumber(per(pieces, ms / 1000), 2),
  apm: ({ attack, ms }) => formatNumber(per(attack, ms / 60_000), 1),
  vs: ({ attack, dug, ms }) => formatNumber(per(attack + dug, ms / 100_000), 1),
  kpp: ({ keys, pieces }) => formatNumber(per(keys, pieces), 2),
  faults: ({ faults }) => faults,
};

/** @typedef {(keyof typeof TOTALS)[]} Totals */

/**
 * @param {GameResult} result
 * @param {Standing | undefined} own
 */
function figures({ mode, standings }, own) {
  const layout = layoutOf(standings);
  if (layout === "solo") {
    /** @type {Totals} */
    const stats = [
      rankedByTime(mode) ? "score" : "time",
      "lines",
      "pieces",
      "pps",
      "kpp",
      "faults",
    ];
    const tiles = stats.map((stat) =>
      h("div", null, h("dt", null, t(`stat.${stat}`)), h("dd", null, TOTALS[stat](standings[0]))),
    );
    return h("dl", { class: "tiles" }, tiles);
  }
  return layout === "duel" ? sideBySide(standings, own) : places(standings, own);
}

/**
 * @param {Standing[]} standings
 * @param {Standing | undefined} own
 */
function sideBySide(standings, own) {
  const [left, right] = standings.toSorted(
    (a, b) => Number(b === own) - Number(a === own) || a.seat - b.seat,
  );
  /** @type {Totals} */
  const stats = ["rounds", "attack", "apm", "pps", "vs", "score"];
  const rows = stats.map((stat) =>
    h(
      "tr",
      null,
      h("td", null, TOTALS[stat](left)),
      h("th", { scope: "row" }, t(`stat.${stat}`)),
      h("td", null, TOTALS[stat](right)),
    ),
  );
  const names = h(
    "tr",
    null,
    h("th", null, playerName(left)),
    h("td"),
    h("th", null, playerName(right)),
  );
  return h("table", { class: "duel" }, h("thead", null, names), h("tbody", null, rows));
}

/**
 * @param {Standing[]} standings
 * @param {Standing | undefined} own
 */
function places(standings, own) {
  const rounds = standings.reduce((sum, { wins }) => sum + wins, 0);
  /** @type {Totals} */
  const stats = rounds > 1 ? ["rounds", "knockouts", "attack"] : ["knockouts", "attack"];
  const head = [
    h("th", null, "#"),
    h("th", null, t("common.player")),
    stats.map((stat) => h("th", { class: "number" }, t(`stat.${stat}`))),
  ];
  const rows = standings.map((standing) =>
    h(
      "tr",
      { class: standing === own && "own" },
      h("td", null, standing.place),
      h(
        "td",
        { class: "who", title: playerName(standing) },
        h("bdi", null, playerName(standing)),
        " ",
        standing.bot && h("span", { class: "badge" }, t("common.bot")),
      ),
      stats.map((stat) => h("td", { class: "number" }, TOTALS[stat](standing))),
    ),
  );
  return h(
    "table",
    { class: "table" },
    h("thead", null, h("tr", null, head)),
    h("tbody", null, rows),
  );
}

/**
 * Attack in a match, pace alone.
 * @param {RoundView | undefined} round
 * @param {GameResult} result
 */
function chart(round, { mode, standings }) {
  if (!round || layoutOf(standings) === "crowd") return null;
  const versus = mode === "versus";
  /** @type {(figures: Figures, index: number, samples: Figures[]) => number[]} */
  const point = ({ ms, attack, pieces }, index, samples) => {
    const earlier = samples[Math.max(0, index - PACE_WINDOW)];
    return [ms, versus ? attack : per(pieces - earlier.pieces, (ms - earlier.ms) / 1000)];
  };
  const series = [...round.history]
    .sort(([a], [b]) => Number(b === round.start.seat) - Number(a === round.start.seat) || a - b)
    .map(([seat, samples]) => {
      const stride = Math.ceil(samples.length / CHART_POINTS);
      const points = samples
        .map(point)
        .filter((_, index) => (samples.length - 1 - index) % stride === 0);
      return {
        name: playerName(round.start.seats[seat]),
        points: versus ? points : points.slice(1),
      };
    });
  if (!series.some(({ points }) => points.length > 2)) return null;
  return lineChart({
    series,
    label: t(versus ? (round.start.round > 1 ? "result.last_attack" : "stat.attack") : "stat.pps"),
    formatX: (ms) => formatTime(ms, 0),
    formatY: (value) => formatNumber(value, versus ? 0 : 1),
  });
}
