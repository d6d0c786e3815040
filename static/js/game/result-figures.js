// The figures on a result: tiles for one player, a table for more, and a chart.

import { TERMS } from "../board/figures.js";
import { formatNumber, formatTime, playerName } from "../format.js";
import { t } from "../i18n.js";
import { rankedByTime } from "../modes.js";
import { personButton } from "../people/open.js";
import { lineChart } from "../ui/chart.js";
import { h } from "../ui/dom.js";
import { teamLabel } from "../ui/team-mark.js";
import { hasTeams, sidesOf } from "./sides.js";
import { layoutOf } from "./state.js";

/**
 * @import { Figures } from "../types/engine.js"
 * @import { GameResult, Standing } from "../types/room.js"
 * @import { RoundView } from "./round-view.js"
 */

const CHART_POINTS = 120;
/** Pace is averaged over this many pieces. */
const PACE_WINDOW = 8;

/** @type {(count: number, base: number) => number} */
const per = (count, base) => (base > 0 ? count / base : 0);

/** @satisfies {Record<string, (standing: Standing) => string | number>} */
export const TOTALS = {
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

/**
 * @typedef {(keyof typeof TOTALS)[]} Totals
 * @typedef {{ own?: Standing, settings?: object | null }} Reader their standing, and their room's settings
 */

/**
 * @param {GameResult} result
 * @param {Standing | undefined} own
 * @param {object | null} [settings] the room's, to offer in a challenge
 */
export function figures({ mode, standings }, own, settings) {
  const reader = { own, settings };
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
      h("div", null, h("dt", null, label(stat)), h("dd", null, TOTALS[stat](standings[0]))),
    );
    return h("dl", { class: "tiles" }, tiles);
  }
  if (hasTeams(standings)) return byTeam(standings, reader);
  return layout === "duel" ? sideBySide(standings, reader) : places(standings, reader);
}

/**
 * One that a newcomer would not know explains itself.
 * @param {string} stat
 */
function label(stat) {
  const text = t(`stat.${stat}`);
  if (!TERMS.includes(stat) && stat !== "knockouts") return text;
  return h("span", { class: "explained", "data-term": stat, tabindex: 0 }, text);
}

/**
 * Another player's name opens their card. A built-in bot has none.
 * @param {Standing} standing
 * @param {Reader} reader
 */
function nameOf(standing, { own, settings }) {
  const [{ id, name }, text] = [standing, h("bdi", null, playerName(standing))];
  if (!id || id === own?.id) return text;
  return personButton({ id, name }, text, { class: "opponent", settings });
}

/**
 * @param {Standing[]} standings
 * @param {Reader} reader
 */
function sideBySide(standings, reader) {
  const { own } = reader;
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
      h("th", { scope: "row" }, label(stat)),
      h("td", null, TOTALS[stat](right)),
    ),
  );
  const names = h(
    "tr",
    null,
    h("th", null, nameOf(left, reader)),
    h("td"),
    h("th", null, nameOf(right, reader)),
  );
  return h("table", { class: "duel" }, h("thead", null, names), h("tbody", null, rows));
}

/**
 * @param {Standing[]} standings
 * @param {Reader} reader
 */
function places(standings, reader) {
  const rounds = standings.reduce((sum, { wins }) => sum + wins, 0);
  /** @type {Totals} */
  const stats = rounds > 1 ? ["rounds", "knockouts", "attack"] : ["knockouts", "attack"];
  const rows = standings.map((standing) => playerRow(standing, reader, stats, standing.place));
  return table(stats, h("tbody", null, rows));
}

/**
 * @param {Standing[]} standings
 * @param {Reader} reader
 */
function byTeam(standings, reader) {
  /** @type {Totals} */
  const stats = ["knockouts", "attack", "pps"];
  const teams = sidesOf(standings).map((side) => {
    const { team = 0, place, wins } = standings[side[0]];
    const rounds = h("span", { class: "muted" }, `${t("stat.rounds")} ${wins}`);
    const heading = h("div", { class: "row spread" }, teamLabel(team), rounds);
    return h(
      "tbody",
      { "data-team": team },
      h(
        "tr",
        { class: "team-row" },
        h("td", null, place),
        h("th", { scope: "rowgroup", colspan: stats.length + 1 }, heading),
      ),
      side.map((index) => playerRow(standings[index], reader, stats)),
    );
  });
  return table(stats, teams);
}

/**
 * @param {Totals} stats
 * @param {HTMLElement | HTMLElement[]} bodies
 */
function table(stats, bodies) {
  const head = [
    h("th", null, "#"),
    h("th", null, t("common.player")),
    stats.map((stat) => h("th", { class: "number" }, label(stat))),
  ];
  return h("table", { class: "table" }, h("thead", null, h("tr", null, head)), bodies);
}

/**
 * @param {Standing} standing
 * @param {Reader} reader
 * @param {Totals} stats
 * @param {number} [place] none under a team's heading, which has it
 */
function playerRow(standing, reader, stats, place) {
  return h(
    "tr",
    { class: standing === reader.own && "own" },
    h("td", null, place),
    h(
      "td",
      { class: "who", title: playerName(standing) },
      nameOf(standing, reader),
      " ",
      standing.bot && h("span", { class: "badge" }, t("common.bot")),
    ),
    stats.map((stat) => h("td", { class: "number" }, TOTALS[stat](standing))),
  );
}

/**
 * Attack in a match, pace alone.
 * @param {RoundView | undefined} round
 * @param {GameResult} result
 */
export function chart(round, { mode, standings }) {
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
