// Collects trials and verdicts, and prints them as Markdown tables.

/** Other processes may use this share of a core before a trial is spoilt. */
const QUIET = 0.05;
/** The share of ticks that counts as 60 a second. */
const PUNCTUAL = 0.99;

/** @typedef {import("./trial.js").Trial} Trial */

/** @param {number} share */
export const percent = (share, digits = 0) => `${(share * 100).toFixed(digits)}%`;

/** @param {Trial} trial */
export const isDisturbed = ({ others }) => others > QUIET;

/**
 * Why a trial's figures cannot be trusted, if they cannot.
 * @param {Trial} trial
 */
function flaws(trial) {
  const { summary, others, ticks = 1 } = trial;
  return [
    summary.corrections > 0 && `${summary.corrections} corrections`,
    ...Object.entries(summary.faults ?? {}).map(([fault, count]) => `${count} times ${fault}`),
    !summary.delivered && "the workload was not delivered",
    !(ticks >= PUNCTUAL) && "ticks were skipped",
    isDisturbed(trial) && `others used ${percent(others, 1)} of a core`,
  ].filter(Boolean);
}

export class Report {
  /** @type {string[][]} */
  #trials = [];
  /** @type {string[][]} */
  #targets = [];
  allMet = true;

  /**
   * @param {string} name
   * @param {Trial} trial
   */
  trial(name, trial) {
    const { players, actions, seconds, seconds_in_play, results_saved } = trial.summary;
    this.#trials.push([
      name,
      trial.cpuMicros.toFixed(0),
      percent(trial.core),
      trial.kib.toFixed(0),
      players.bytes_down.toFixed(0),
      `${players.messages_up.toFixed(1)} + ${players.messages_down.toFixed(1)}`,
      actions.toFixed(1),
      percent(seconds_in_play / seconds / players.count),
      String(results_saved ?? ""),
      trial.ticks === undefined ? "" : (60 * trial.ticks).toFixed(1),
      trial.late ? `≤ ${trial.late.p99Ms}` : "",
      trial.late ? percent(trial.late.over5Ms, 2) : "",
      trial.pings ? `${trial.pings.median_ms} / ${trial.pings.p99_ms}` : "",
      percent(trial.stolen, 1),
      percent(trial.loadCore),
      flaws(trial).join("; ") || "yes",
    ]);
    return trial;
  }

  /**
   * @param {string} target
   * @param {string} measured
   * @param {boolean} met
   * @param {Trial[]} trials Those that the figure comes from.
   */
  target(target, measured, met, trials) {
    const counts = trials.every((trial) => flaws(trial).length === 0);
    this.allMet &&= met && counts;
    const verdict = met ? "met" : "MISSED";
    this.#targets.push([target, measured, counts ? verdict : `does not count (${verdict})`]);
  }

  print() {
    const columns = ["trial", "CPU µs", "core", "KiB", "bytes down", "messages up + down"];
    columns.push("actions", "in play", "results saved", "ticks", "p99 late, ms", "over 5 ms");
    columns.push("ping median / p99, ms", "stolen", "load's core", "counts");
    table(columns, this.#trials);
    table(["target", "measured", "verdict"], this.#targets);
  }
}

/**
 * @param {string[]} columns
 * @param {string[][]} rows
 */
function table(columns, rows) {
  console.log();
  for (const row of [columns, columns.map(() => "---"), ...rows]) {
    console.log(`| ${row.join(" | ")} |`);
  }
}
