// The panel that ends a game: the outcome, why, the figures, a chart, and what to do next.

import { formatNumber, formatTime } from "../format.js";
import { t } from "../i18n.js";
import { isTyping } from "../input/controls.js";
import { formatRecord, rankedByTime } from "../modes.js";
import { absolute } from "../router.js";
import { cues } from "../sound/cues.js";
import { lineChart } from "../ui/chart.js";
import { fill, h } from "../ui/dom.js";
import { icon } from "../ui/icons.js";
import { copyText } from "../ui/share.js";
import { useStyles } from "../ui/styles.js";
import { announce } from "../ui/toast.js";
import { noteGamePlayed } from "./key-hints.js";

/**
 * @import { Figures, GameResult, Standing } from "../types/engine.js"
 * @import { Arena } from "./arena.js"
 */

useStyles("result");

const CHART_POINTS = 120;
/** Pace is averaged over this many pieces. */
const PACE_WINDOW = 8;
const CONFETTI = 28;
/** A pause this long shows that the thumbs have stopped playing. */
const THUMBS_REST_MS = 600;

export class ResultPanel {
  /** For the screen's own buttons. Enter presses the primary one. */
  actions = h("div", { class: "actions" });
  #summary = h("div", { class: "summary" });
  #sharing = h("div", { class: "sharing" });
  #celebrated = false;
  #you;

  /**
   * Shows itself beside the boards.
   * @param {Arena} arena
   * @param {GameResult} result
   */
  constructor(arena, result) {
    this.#you = arena.link.room?.you;
    this.replay = result.replay;
    this.element = h(
      "section",
      { class: "result panel", tabindex: -1, "aria-label": t("result.title") },
      this.#summary,
      h("div", { class: "details", tabindex: 0 }, figures(result, this.#you), chart(arena, result)),
      this.actions,
      this.#sharing,
    );
    ignoreLateTaps(this.element);
    this.update(result);
    arena.showBeside(this.element);
    if (result.standings.some(({ member }) => member === this.#you)) noteGamePlayed();
    // Not the Again button: a last, late hard drop would press it.
    if (!isTyping(document.activeElement)) this.element.focus();
    addEventListener("keydown", (event) => this.#keydown(event), { signal: arena.signal });
  }

  again() {
    /** @type {HTMLElement | null} */ (this.actions.querySelector(".primary"))?.click();
  }

  /** @param {GameResult} result again, once it is saved */
  update(result) {
    const own = result.standings.find(({ member }) => member === this.#you);
    const { headline, reason, tone } = outcome(result, own);
    const words = [headline, reason, own?.personal_best && t("result.best")];
    announce(words.filter(Boolean).join(". "));
    fill(
      this.#summary,
      h("p", { class: "eyebrow" }, t(`mode.${result.mode}`)),
      h("h2", { class: tone }, headline),
      h("p", { class: "reason muted" }, reason),
      own && h("div", { class: "row" }, honours(result, own)),
    );

    const href = `replay/${result.replay}`;
    // A match's replay opens in a new tab, so that the player keeps their seat.
    const target = result.mode === "versus" && "_blank";
    const onclick = () => copyText(absolute(href));
    fill(
      this.#sharing,
      result.saved
        ? [
            h("a", { class: "button", href, target }, icon("play"), t("result.watch")),
            h("button", { class: "button", onclick }, icon("link"), t("common.copy_link")),
          ]
        : h(
            "p",
            { class: "hint", role: "status" },
            h("span", { class: "spinner" }),
            t("result.unsaved"),
          ),
    );
    if (own?.personal_best && !this.#celebrated) this.#celebrate();
  }

  #celebrate() {
    this.#celebrated = true;
    cues.win();
    const bits = Array.from({ length: CONFETTI }, (_, index) =>
      h("i", {
        "--colour": `var(--piece-${"iotljsz"[index % 7]})`,
        "--across": Math.random(),
        "--late": Math.random(),
      }),
    );
    this.element.append(h("div", { class: "confetti" }, bits));
  }

  /** @param {KeyboardEvent} event */
  #keydown(event) {
    // A late hard drop must not scroll the panel.
    if (event.code === "Space" && event.target === this.element) event.preventDefault();
    const onControl =
      event.target instanceof Element && event.target.closest("a, button, input, dialog");
    if (event.key !== "Enter" || event.repeat || onControl || !this.element.isConnected) return;
    event.preventDefault();
    this.again();
  }
}

/**
 * On a phone the panel's buttons appear where the thumb controls were.
 * @param {HTMLElement} panel
 */
function ignoreLateTaps(panel) {
  let [last, late] = [performance.now(), true];
  panel.addEventListener("pointerdown", ({ pointerType, timeStamp }) => {
    late &&= pointerType === "touch" && timeStamp - last < THUMBS_REST_MS;
    last = timeStamp;
  });
  /** @param {MouseEvent} click */
  const swallow = (click) => {
    // A click that comes from a key has no count.
    if (!late || click.detail === 0) return;
    click.preventDefault();
    click.stopPropagation();
  };
  panel.addEventListener("click", swallow, { capture: true });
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
    ending && fallen !== own ? t("result.reason", { name: fallen.name, ending }) : ending;
  let headline = t("result.winner", { name: first.name });
  if (draw && (won || !own)) headline = t("result.draw");
  else if (won) headline = t("result.victory");
  else if (own)
    headline = standings.length > 2 ? t("round.place", { place: own.place }) : t("result.defeat");
  return { headline, reason, tone: own ? (won && !draw ? "won" : "lost") : "named" };
}

/**
 * @param {GameResult} result
 * @param {Standing} own
 */
function honours({ mode }, { personal_best, rank, rating_change: rating }) {
  const gain = rating ? rating.after - rating.before : 0;
  return [
    personal_best && h("span", { class: "badge best" }, icon("crown"), t("result.best")),
    rank
      ? h("a", { class: "badge", href: `scores?mode=${mode}` }, t("result.rank", { rank }))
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
 * @param {number | undefined} you
 */
function figures({ mode, standings }, you) {
  if (standings.length === 1) {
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
  return standings.length === 2 ? sideBySide(standings, you) : places(standings, you);
}

/**
 * @param {Standing[]} standings
 * @param {number | undefined} you
 */
function sideBySide(standings, you) {
  const [left, right] = standings.toSorted(
    (a, b) => Number(b.member === you) - Number(a.member === you) || a.seat - b.seat,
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
  const names = h("tr", null, h("th", null, left.name), h("td"), h("th", null, right.name));
  return h("table", { class: "duel" }, h("thead", null, names), h("tbody", null, rows));
}

/**
 * @param {Standing[]} standings
 * @param {number | undefined} you
 */
function places(standings, you) {
  /** @type {Totals} */
  const stats = ["knockouts", "attack"];
  const head = [
    h("th", null, "#"),
    h("th", null, t("common.player")),
    stats.map((stat) => h("th", { class: "number" }, t(`stat.${stat}`))),
  ];
  const rows = standings.map((standing) =>
    h(
      "tr",
      { class: standing.member === you && "own" },
      h("td", null, standing.place),
      h(
        "td",
        null,
        standing.name,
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
 * @param {Arena} arena
 * @param {GameResult} result
 */
function chart({ round }, { mode, standings }) {
  if (!round || standings.length > 2) return null;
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
      return { name: round.start.seats[seat].name, points: versus ? points : points.slice(1) };
    });
  if (!series.some(({ points }) => points.length > 2)) return null;
  return lineChart({
    series,
    label: t(versus ? (round.start.round > 1 ? "result.last_attack" : "stat.attack") : "stat.pps"),
    formatX: (ms) => formatTime(ms, 0),
    formatY: (value) => formatNumber(value, versus ? 0 : 1),
  });
}
