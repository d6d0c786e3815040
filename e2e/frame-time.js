// Measures the script time of each frame in a duel and among 100 boards, with every effect and the
// music on. Not a test: the figures depend on the machine.
// Run `node e2e/frame-time.js`, with STACKFEUD_BIN as for the tests.

import { spawn } from "node:child_process";
import { chromium } from "@playwright/test";
import { stagePerfectClears } from "./harness/moments.js";
import { hostRoom, playUntil, presetSettings, watchEngine } from "./harness/play.js";
import { BINARY, Server } from "./harness/server.js";
import config from "./playwright.config.js";

const PIECES = 80;
/** About as often as moments can follow each other. */
const MOMENT_EVERY_MS = 700;
/** By the number of boards, the milliseconds that 99 frames in 100 should stay under. */
const TARGETS = { 2: 4, 100: 8 };

/** The browser's calls into the game's scripts, in order. */
function callsIn(trace) {
  return JSON.parse(trace)
    .traceEvents.filter(
      ({ name, args }) => name === "FunctionCall" && args.data?.url?.includes("/js/"),
    )
    .sort((a, b) => a.ts - b.ts);
}

/**
 * For each frame, the processor time of the game's frame callback and of all its other code since
 * the frame before: messages, timers, keys. Processor time, so that a busy machine matters little.
 */
function frameTimes(calls) {
  const times = [];
  let spent = 0;
  for (const { tdur = 0, args } of calls) {
    spent += tdur / 1000;
    if (args.data.functionName !== "frame") continue;
    times.push(spent);
    spent = 0;
  }
  return times.sort((a, b) => a - b);
}

async function measure(browser, server, seats) {
  const viewport = { width: 1920, height: 1080 };
  const page = await browser.newPage({ baseURL: server.url, viewport, colorScheme: "dark" });
  await presetSettings(page, { effects: "full", music: true });
  const code = (await hostRoom(page, `seats=${seats}`)).split("/").pop();
  const flags = ["--room", code, "--players", String(seats - 1), "--seconds", "120"];
  const opponents = spawn(BINARY, ["load", server.directUrl, ...flags], { stdio: "ignore" });
  try {
    await page.getByText(`Players · ${seats} of ${seats}`).waitFor();
    await page.getByRole("button", { name: "I'm ready" }).click();
    await page.locator("[data-state]").waitFor();
    await browser.startTracing(page, { categories: ["devtools.timeline"] });
    await page.locator('[data-state="playing"]').waitFor();
    await watchEngine(page);
    await page.evaluate(`setInterval(${stagePerfectClears}, ${MOMENT_EVERY_MS})`);
    await page.locator(".burst").first().waitFor({ state: "attached" });
    await playUntil(page, { pieces: PIECES }, { pause: 250 });
    const calls = callsIn(await browser.stopTracing());
    if (!calls.some(({ args }) => args.data.url.includes("/music/"))) {
      throw new Error("no music was playing");
    }
    const times = frameTimes(calls);
    const at = (share) => times[Math.floor(share * (times.length - 1))].toFixed(2);
    console.log(
      `${seats} boards: median ${at(0.5)} ms, p99 ${at(0.99)} ms (target ${TARGETS[seats]}), ${times.length} frames`,
    );
  } finally {
    opponents.kill();
    await page.close();
  }
}

const server = await new Server().start();
const browser = await chromium.launch(config.use.launchOptions);
try {
  for (const seats of Object.keys(TARGETS)) await measure(browser, server, Number(seats));
} finally {
  await browser.close();
  await server.dispose();
}
