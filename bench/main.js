// Runs the chosen workloads and prints the figures. Exits with 1 if a target is missed or a trial does not count.

import { cpus, release } from "node:os";
import { parseArgs } from "node:util";
import { LOAD_CORE } from "./proc.js";
import { Report } from "./report.js";
import { WORKLOADS } from "./workloads.js";

const USAGE = `Usage: bench/run [WORKLOAD...] [--warm-up 30] [--seconds 60] [--soak-seconds 1200]
                 [--visitors 5000]

  compare     500 players, beside Colyseus at its defaults and at our message rates
  scale       200 and 2,000 players
  visitors    5,000 idle visitors and a fifth as many, 1% of them coming and going each second
  crowd       100 players in one room
  spectators  a 1v1 with 1,000 spectators
  soak        20 minutes of joining, playing and leaving; only when named

STACKFEUD_BINARY is the absolute path of a binary to measure, in place of a fresh release build.`;

/** @param {string} reason */
function refuse(reason) {
  console.error(`${reason}\n\n${USAGE}`);
  return process.exit(2);
}

function readArguments() {
  try {
    return parseArgs({
      allowPositionals: true,
      options: {
        help: { type: "boolean" },
        "warm-up": { type: "string", default: "30" },
        seconds: { type: "string", default: "60" },
        "soak-seconds": { type: "string", default: "1200" },
        visitors: { type: "string", default: "5000" },
      },
    });
  } catch (error) {
    return refuse(String(error));
  }
}

const { values, positionals } = readArguments();
if (values.help) {
  console.log(USAGE);
  process.exit(0);
}
const chosen =
  positionals.length > 0 ? positionals : ["compare", "scale", "visitors", "crowd", "spectators"];
const spans = {
  warmUp: Number(values["warm-up"]),
  seconds: Number(values.seconds),
  soakSeconds: Number(values["soak-seconds"]),
};
if (!chosen.every((name) => Object.hasOwn(WORKLOADS, name))) refuse("There is no such workload.");
if (!Object.values(spans).every((span) => Number.isInteger(span) && span > 0)) {
  refuse("Times are whole seconds, from 1.");
}
const visitors = Number(values.visitors);
if (!(visitors > 0 && visitors % 500 === 0)) refuse("Visitors are a multiple of 500.");
if (LOAD_CORE === undefined) refuse("The benchmark needs two cores.");

console.log(
  `${cpus()[0].model}, ${cpus().length} cores, Linux ${release()}, Node ${process.version}`,
);
const report = new Report();
for (const name of chosen) {
  console.error(`Running ${name}`);
  await WORKLOADS[name](report, { ...spans, visitors });
}
report.print();
process.exitCode = report.allMet ? 0 : 1;
