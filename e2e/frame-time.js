// Measures the script time of each frame in a duel and among 100 boards. Not a test: the figures
// depend on the machine. Run `node e2e/frame-time.js`, with STACKFEUD_BIN as for the tests.

import { spawn } from "node:child_process";
import { chromium } from "@playwright/test";
import { hostRoom, playUntil } from "./harness/play.js";
import { BINARY, Server } from "./harness/server.js";
import config from "./playwright.config.js";

const PIECES = 80;

/** Runs in the page: times the game's frame callback, and its handling of the messages before it. */
function installStopwatch() {
  window.frameTimes = [];
  let spent = 0;
  const timed = (callback, endsFrame) => (argument) => {
    const start = performance.now();
    callback(argument);
    spent += performance.now() - start;
    if (!endsFrame) return;
    frameTimes.push(spent);
    spent = 0;
  };
  const request = window.requestAnimationFrame;
  window.requestAnimationFrame = (callback) =>
    request(callback.name === "frame" ? timed(callback, true) : callback);
  const { set } = Object.getOwnPropertyDescriptor(WebSocket.prototype, "onmessage");
  Object.defineProperty(WebSocket.prototype, "onmessage", {
    set(callback) {
      set.call(this, callback && timed(callback, false));
    },
  });
}

async function measure(browser, server, seats) {
  const viewport = { width: 1920, height: 1080 };
  const page = await browser.newPage({ baseURL: server.url, viewport, colorScheme: "dark" });
  await page.addInitScript(installStopwatch);
  const code = (await hostRoom(page, `seats=${seats}`)).split("/").pop();
  const flags = ["--room", code, "--players", String(seats - 1), "--seconds", "120"];
  const opponents = spawn(BINARY, ["load", server.directUrl, ...flags], { stdio: "ignore" });
  try {
    await page.getByText(`Players · ${seats} of ${seats}`).waitFor();
    await page.getByRole("button", { name: "I'm ready" }).click();
    await page.locator('[data-state="playing"]').waitFor();
    await page.evaluate(() => frameTimes.splice(0));
    await playUntil(page, { pieces: PIECES }, { pause: 250 });
    const times = (await page.evaluate(() => frameTimes)).sort((a, b) => a - b);
    const at = (share) => times[Math.floor(share * (times.length - 1))].toFixed(1);
    console.log(
      `${seats} boards: median ${at(0.5)} ms, p99 ${at(0.99)} ms, ${times.length} frames`,
    );
  } finally {
    opponents.kill();
    await page.close();
  }
}

const server = await new Server().start();
const browser = await chromium.launch(config.use.launchOptions);
try {
  for (const seats of [2, 100]) await measure(browser, server, seats);
} finally {
  await browser.close();
  await server.dispose();
}
