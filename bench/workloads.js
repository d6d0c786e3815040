// The workloads, each with the targets that it decides.

import { setTimeout as sleep } from "node:timers/promises";
import { read } from "./metrics.js";
import { openSockets, residentKib } from "./proc.js";
import { isDisturbed, percent } from "./report.js";
import { measure, stackfeudLoad, startBaseline, startStackfeud } from "./trial.js";

/**
 * @typedef {import("./report.js").Report} Report
 * @typedef {import("./trial.js").Server} Server
 * @typedef {{ warmUp: number, seconds: number, soakSeconds: number, visitors: number }} Spans
 */

/** A trial that others disturbed is run again, whatever its figures, up to this many times in all. */
const ATTEMPTS = 3;

/**
 * @param {() => Promise<Server>} start
 * @param {(server: Server) => (string | number)[]} load
 */
async function undisturbed(start, load) {
  for (let attempt = 1; ; attempt++) {
    const server = await start();
    const trial = await measure(server, load(server)).finally(server.stop);
    if (!isDisturbed(trial) || attempt === ATTEMPTS) return trial;
    console.error(`Others used ${percent(trial.others, 1)} of a core; running that trial again`);
  }
}

/**
 * @param {Record<string, number>} flags
 * @param {{ warmUp: number, seconds: number }} spans
 */
function ours(flags, { warmUp, seconds }) {
  const all = { ...flags, "warm-up": warmUp, seconds };
  return undisturbed(startStackfeud, (server) => stackfeudLoad(server, all));
}

/**
 * @param {{ players: number, patchMs: number, batchMs: number }} setup
 * @param {Spans} spans
 */
function baseline({ players, patchMs, batchMs }, { warmUp, seconds }) {
  return undisturbed(
    () => startBaseline(patchMs),
    ({ port }) => ["node", "baseline/load.js", port, players, warmUp, seconds, batchMs],
  );
}

/** @type {Record<string, (report: Report, spans: Spans) => Promise<void>>} */
export const WORKLOADS = {
  async compare(report, spans) {
    const players = 500;
    const us = report.trial("Stackfeud, 500 players", await ours({ players }, spans));
    const them = await baseline({ players, patchMs: 50, batchMs: 0 }, spans);
    report.trial("Colyseus at its defaults, 500", them);
    const { messages_up, messages_down, bytes_down } = us.summary.players;
    // The baseline's players never rest between matches.
    const inPlay = us.summary.seconds_in_play / us.summary.seconds / players;
    const [patchMs, batchMs] = [messages_down, messages_up].map((rate) => (1000 * inPlay) / rate);
    const ourRates = { players, patchMs, batchMs };
    report.trial("Colyseus at our message rates, 500", await baseline(ourRates, spans));

    const ratio = us.cpuMicros / them.cpuMicros;
    report.target("CPU at most half of the baseline's", ratio.toFixed(3), ratio <= 1 / 2, [
      us,
      them,
    ]);
    report.target("48 KiB a player", `${us.kib.toFixed(1)} KiB`, us.kib <= 48, [us]);
    const bytes = bytes_down / inPlay;
    report.target("1,500 bytes down a second in play", bytes.toFixed(0), bytes <= 1500, [us]);
  },

  async scale(report, spans) {
    const few = report.trial("200 players", await ours({ players: 200, visitors: 10 }, spans));
    const many = report.trial("2,000 players", await ours({ players: 2000, visitors: 10 }, spans));
    const late = many.late?.p99Ms ?? Number.NaN;
    report.target("2,000 players, p99 at most 5 ms late", `≤ ${late} ms`, late <= 5, [many]);
    report.target("48 KiB a player at 2,000", `${many.kib.toFixed(1)} KiB`, many.kib <= 48, [many]);
    const costs = `${many.cpuMicros.toFixed(0)} µs against ${few.cpuMicros.toFixed(0)}`;
    const flat = many.cpuMicros <= few.cpuMicros;
    report.target("CPU a player no higher at 2,000 than at 200", costs, flat, [few, many]);
    const [quiet, busy] = [few, many].map((trial) => trial.summary.visitors.bytes_down);
    const idle = `${busy.toFixed(0)} bytes a second against ${quiet.toFixed(0)}`;
    // A ping more or less in the span, or a digit more in its stamp, is not growth.
    report.target("An idle visitor's traffic does not grow", idle, busy <= 1.2 * quiet, [
      few,
      many,
    ]);
  },

  async visitors(report, { warmUp, seconds, visitors }) {
    for (const kind of ["pages", "scripts"]) {
      /** @param {number} count of whom one in a hundred is replaced each second */
      const run = async (count) => {
        const words = [kind, count, count / 100, warmUp, seconds];
        const load = (/** @type {Server} */ { port }) => ["node", "visitors.js", port, ...words];
        return report.trial(`${count} idle ${kind}`, await undisturbed(startStackfeud, load));
      };
      const [few, many] = [await run(visitors / 5), await run(visitors)];
      const name = `${visitors} idle ${kind}`;
      report.target(`${name}: under 25% of a core`, percent(many.core, 1), many.core < 0.25, [
        many,
      ]);
      const costs = `${many.cpuMicros.toFixed(0)} µs against ${few.cpuMicros.toFixed(0)}`;
      // A cost that grew with the square of their number would be five times as high.
      const flat = many.cpuMicros <= 1.25 * few.cpuMicros;
      report.target(`${name}: each costs as among a fifth as many`, costs, flat, [few, many]);
    }
  },

  async crowd(report, spans) {
    // Early in the round, while everyone is still in it.
    const early = { warmUp: 6, seconds: Math.min(spans.seconds, 20) };
    const trial = report.trial("100 in one room", await ours({ players: 100, seats: 100 }, early));
    roomTargets(report, "100-player room", trial, trial.summary.players);
  },

  async spectators(report, spans) {
    const trial = await ours({ players: 2, spectators: 1000 }, spans);
    report.trial("1v1 with 1,000 spectators", trial);
    roomTargets(report, "1,000 spectators", trial, trial.summary.spectators);
  },

  async soak(report, { soakSeconds: seconds }) {
    const server = await startStackfeud();
    const open = async () => {
      const metrics = (await server.metrics?.()) ?? new Map();
      const gauge = (/** @type {string} */ name) => read(metrics, `stackfeud_${name}`);
      return { tasks: gauge("tasks"), rooms: gauge("rooms"), sockets: openSockets(server.pid) };
    };
    const before = await open();
    /** @type {number[]} */
    const memory = [];
    const sampler = setInterval(() => memory.push(residentKib(server.pid)), (seconds * 1000) / 40);
    const load = stackfeudLoad(server, { players: 500, stay: 45, "warm-up": 0, seconds });
    const trial = await measure(server, load).finally(() => clearInterval(sampler));
    report.trial(`500 coming and going, ${trial.summary.arrivals} arrivals`, trial);

    // The first quarter is for caches and the allocator to fill.
    const mib = (/** @type {number} */ from) => Math.max(...memory.slice(from, from + 10)) / 1024;
    const level = `${mib(10).toFixed(1)} MiB in the second quarter, ${mib(30).toFixed(1)} in the last`;
    report.target("Memory is level, within 5%", level, mib(30) <= 1.05 * mib(10), [trial]);

    // The seats of those who vanished are kept for five minutes where nobody else was in the room.
    const left = async () => {
      const now = await open();
      return Object.entries(now).map(([name, count]) => ({
        name,
        count: count - Object(before)[name],
      }));
    };
    const isClean = async () => (await left()).every(({ count }) => count <= 0);
    for (let waited = 0; waited < 330 && !(await isClean()); waited++) await sleep(1000);
    const leftOver = (await left()).map(({ name, count }) => `${count} ${name}`).join(", ");
    report.target("Nothing is left over", leftOver, await isClean(), [trial]);
    await server.stop();
  },
};

/**
 * @param {Report} report
 * @param {string} name
 * @param {import("./trial.js").Trial} trial
 * @param {{ most_bytes_down: number }} clients
 */
function roomTargets(report, name, trial, { most_bytes_down: bytes }) {
  const kb = `${(bytes / 1000).toFixed(1)} KB`;
  report.target(`${name}: 25 KB a second to each`, kb, bytes <= 25_000, [trial]);
  report.target(`${name}: under 25% of a core`, percent(trial.core), trial.core < 0.25, [trial]);
}
