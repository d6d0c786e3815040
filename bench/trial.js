// One trial: a fresh server on one core, its load on another, and readings at both ends of the measured span.

import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { createServer } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { setTimeout as sleep } from "node:timers/promises";
import { lateness, read, scrape } from "./metrics.js";
import { coreSeconds, cpuSeconds, LOAD_CORE, pinned, residentKib, SERVER_CORE } from "./proc.js";

const BINARY = process.env.STACKFEUD_BINARY ?? "stackfeud";
/** All the load comes from one address. */
const RAISED_LIMITS = ["connections", "rooms", "new-guests"].flatMap((limit) => [
  `--max-${limit}-per-address`,
  30_000,
]);

/**
 * @typedef {object} Server
 * @property {number} pid
 * @property {number} port
 * @property {number} idleKib Resident memory before anyone connected.
 * @property {() => Promise<import("./metrics.js").Metrics>} [metrics]
 * @property {() => Promise<void>} stop
 *
 * @typedef {object} Trial
 * @property {any} summary As `stackfeud load --json` prints it.
 * @property {{ median_ms: number, p99_ms: number }} [pings] The round trips that the players saw.
 * @property {number} core The share of its core that the server used.
 * @property {number} loadCore The same for the load.
 * @property {number} others The share of a core that all other processes and virtual machines used.
 * @property {number} stolen The share of the server's core that went to other virtual machines.
 * @property {number} cpuMicros For each second that a player spent in play.
 * @property {number} kib Memory above idle, for each connection.
 * @property {{ p99Ms: number, over5Ms: number }} [late]
 * @property {number} [ticks] The share of ticks that were run in their own sixtieth of a second.
 */

/** @returns {Promise<Server>} */
export async function startStackfeud() {
  const data = mkdtempSync(join(tmpdir(), "stackfeud-bench-"));
  const [port, metricsPort] = await freePorts(2);
  const child = pinned(SERVER_CORE, [
    ...[BINARY, "serve", "--data", data, "--log-level", "warn", ...RAISED_LIMITS],
    ...["--api-rate", 30_000],
    ...["--listen", `127.0.0.1:${port}`, "--metrics-listen", `127.0.0.1:${metricsPort}`],
  ]);
  while (!(await fetch(`http://127.0.0.1:${port}/healthz`).catch(() => null))?.ok) {
    if (child.exitCode !== null) throw new Error("the server did not start");
    await sleep(50);
  }
  const stop = async () => {
    await kill(child);
    rmSync(data, { recursive: true });
  };
  return { ...(await settled(child)), port, metrics: () => scrape(metricsPort), stop };
}

/**
 * @param {number} patchMs
 * @returns {Promise<Server>}
 */
export async function startBaseline(patchMs) {
  const child = pinned(SERVER_CORE, [
    "env",
    "NODE_ENV=production",
    "node",
    "baseline/server.js",
    patchMs,
  ]);
  for await (const line of createInterface(child.stdout)) {
    return { ...(await settled(child)), port: JSON.parse(line).port, stop: () => kill(child) };
  }
  throw new Error("the baseline did not start");
}

/**
 * @param {Server} server
 * @param {Record<string, number>} flags
 */
export function stackfeudLoad(server, flags) {
  const words = Object.entries(flags).flatMap(([flag, value]) => [`--${flag}`, value]);
  return [BINARY, "load", `http://127.0.0.1:${server.port}`, "--json", ...words];
}

/**
 * @param {Server} server
 * @param {(string | number)[]} command A load that prints a line as measuring starts, and then its summary.
 * @returns {Promise<Trial>}
 */
export async function measure(server, command) {
  const load = pinned(LOAD_CORE, command);
  const exited = once(load, "exit");
  const take = async () => ({
    server: cpuSeconds(server.pid),
    load: cpuSeconds(Number(load.pid)),
    cores: [SERVER_CORE, LOAD_CORE].map(coreSeconds),
    kib: residentKib(server.pid),
    metrics: await server.metrics?.(),
  });
  const readings = [];
  let summary;
  let pings;
  for await (const line of createInterface(load.stdout)) {
    readings.push(await take());
    ({ summary, pings } = JSON.parse(line));
  }
  await exited;
  if (!summary) throw new Error("the load ended without a summary");

  const [before, after] = readings;
  const [used, loadUsed] = [after.server - before.server, after.load - before.load];
  const busy = (/** @type {typeof before} */ { cores }) =>
    cores.reduce((sum, { given, stolen }) => sum + given + stolen, 0);
  const stolen = (after.cores[0].stolen - before.cores[0].stolen) / summary.seconds;
  const connections = [summary.players, summary.spectators, summary.visitors];
  return {
    summary,
    pings,
    core: used / summary.seconds,
    loadCore: loadUsed / summary.seconds,
    // A process's time includes the interrupts that it ran and a core's does not, so this difference errs low.
    others: Math.max(stolen, (busy(after) - busy(before) - used - loadUsed) / summary.seconds),
    stolen,
    cpuMicros: (used * 1e6) / summary.seconds_in_play,
    kib: (after.kib - server.idleKib) / connections.reduce((sum, of) => sum + (of?.count ?? 0), 0),
    ...(before.metrics && after.metrics && timeliness(before.metrics, after.metrics)),
  };
}

/**
 * @param {import("./metrics.js").Metrics} before
 * @param {import("./metrics.js").Metrics} after
 */
function timeliness(before, after) {
  const since = (/** @type {string} */ name) => read(after, name) - (before.get(name) ?? 0);
  const [run, skipped] = [since("stackfeud_ticks_total"), since("stackfeud_ticks_skipped_total")];
  // Under a load of visitors alone, no game is on.
  if (run + skipped === 0) return {};
  return { late: lateness(before, after), ticks: run / (run + skipped) };
}

/** @param {import("node:child_process").ChildProcess} child */
async function settled(child) {
  await sleep(1000);
  return { pid: Number(child.pid), idleKib: residentKib(Number(child.pid)) };
}

/** @param {import("node:child_process").ChildProcess} child */
async function kill(child) {
  if (child.kill("SIGKILL")) await once(child, "exit");
}

/** @param {number} count */
async function freePorts(count) {
  const servers = Array.from({ length: count }, () => createServer().listen(0, "127.0.0.1"));
  await Promise.all(servers.map((server) => once(server, "listening")));
  const ports = servers.map((server) => Object(server.address()).port);
  await Promise.all(servers.map((server) => once(server.close(), "close")));
  return ports;
}
