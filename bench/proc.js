// Pinned processes, and what Linux knows of them.

import { execFileSync, spawn } from "node:child_process";
import { readdirSync, readFileSync, readlinkSync } from "node:fs";

const TICKS_PER_SECOND = Number(execFileSync("getconf", ["CLK_TCK"]));

/** The first two cores that this process may use: the server's, and the load's. */
export const [SERVER_CORE, LOAD_CORE] = status("self", "Cpus_allowed_list")
  .split(",")
  .flatMap((range) => {
    const [first, last = first] = range.split("-").map(Number);
    return Array.from({ length: last - first + 1 }, (_, n) => first + n);
  });

/** @type {Set<import("node:child_process").ChildProcess>} */
const children = new Set();
process.on("exit", () => {
  for (const child of children) child.kill("SIGKILL");
});
for (const signal of ["SIGINT", "SIGTERM"]) process.on(signal, () => process.exit(1));

/**
 * @param {number} core
 * @param {(string | number)[]} command
 */
export function pinned(core, command) {
  const env = Object.entries(process.env).filter(([name]) => !name.startsWith("STACKFEUD_"));
  const child = spawn("taskset", ["-c", core, ...command].map(String), {
    env: Object.fromEntries(env),
    stdio: ["ignore", "pipe", "inherit"],
  });
  children.add(child);
  child.on("exit", () => children.delete(child));
  return child;
}

/**
 * @param {number | string} pid
 * @param {string} field
 */
function status(pid, field) {
  const lines = readFileSync(`/proc/${pid}/status`, "utf8").split("\n");
  return (lines.find((line) => line.startsWith(`${field}:`)) ?? "").split(/\s+/)[1];
}

/**
 * User and system time, of all threads.
 * @param {number} pid
 */
export function cpuSeconds(pid) {
  const fields = readFileSync(`/proc/${pid}/stat`, "utf8").split(") ")[1].split(" ");
  return (Number(fields[11]) + Number(fields[12])) / TICKS_PER_SECOND;
}

/** @param {number} pid */
export function residentKib(pid) {
  return Number(status(pid, "VmRSS"));
}

/** @param {number} pid */
export function openSockets(pid) {
  const isSocket = (/** @type {string} */ fd) => {
    try {
      return readlinkSync(`/proc/${pid}/fd/${fd}`).startsWith("socket:");
    } catch {
      return false;
    }
  };
  return readdirSync(`/proc/${pid}/fd`).filter(isSocket).length;
}

/**
 * The seconds that a core has given to any process, and those that the host of this virtual machine took from it.
 * @param {number} core
 */
export function coreSeconds(core) {
  const lines = readFileSync("/proc/stat", "utf8").split("\n");
  const line = lines.find((line) => line.startsWith(`cpu${core} `)) ?? "";
  const [user, nice, system, , , , , steal] = line.split(" ").slice(1).map(Number);
  return { given: (user + nice + system) / TICKS_PER_SECOND, stolen: steal / TICKS_PER_SECOND };
}
