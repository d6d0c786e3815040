import { countTones, hideTab, showTab } from "./harness/devices.js";
import {
  dropPiece,
  expectState,
  finishGame,
  hostRoom,
  playUntil,
  presetSettings,
  readyUp,
  say,
  startGame,
  stat,
  watchEngine,
} from "./harness/play.js";
import { BadNetwork } from "./harness/proxy.js";
import { test as base, expect } from "./harness/test.js";

const FAILED_CONNECTION = /WebSocket connection|net::ERR_/;

const test = base.extend({
  // Automatic, so that it is set up before the pages and outlives them.
  network: [
    async ({ server }, use) => {
      const network = await new BadNetwork(server, 200).start();
      await use(network);
      network.stop();
    },
    { auto: true },
  ],
});

/** A running match of `far`, through the bad network, against `near`. */
async function distantMatch(far, near, network, settings) {
  const invite = await hostRoom(near, settings);
  await far.goto(network.url + new URL(invite).pathname.slice(1));
  await readyUp(near, far);
}

const position = (page) => page.evaluate(() => [seen.board.rows, seen.board.hold, seen.board.next]);

test("at 200 ms a match survives a cut and a reload, with board, hold and queue", async ({
  page,
  newPlayer,
  network,
  consoleErrors,
}) => {
  consoleErrors.allow(FAILED_CONNECTION);
  const near = await newPlayer();
  await distantMatch(page, near, network);
  await expect
    .poll(async () => Number.parseInt(await page.locator(".ping").textContent(), 10))
    .toBeGreaterThanOrEqual(200);
  await page.keyboard.press("c");
  await playUntil(page, { pieces: 8 }, { pause: 200 });
  await expect(near.locator('[data-figure="pieces"]')).toHaveText(
    await stat(page, "pieces").textContent(),
  );
  const before = await position(page);
  expect(before[1]).not.toBeNull();

  network.cut();
  await expect(page.locator(".banner")).toContainText("Reconnecting");
  await expect(near.locator(".plate").getByText("Reconnecting")).toBeVisible();
  network.mend();
  await expect(near.locator(".plate").getByText("Reconnecting")).toHaveCount(0);
  await expect(page.locator(".banner")).toBeEmpty();
  expect(await position(page)).toEqual(before);

  await page.reload();
  await expectState(page, "playing");
  await watchEngine(page);
  await expect.poll(() => position(page)).toEqual(before);
  await finishGame(page);
  await expect(near.locator(".result h2")).toHaveText("Victory");
  await expect(near.locator(".reason")).toHaveText(/No room|too high/);
});

test("a stall is shown, and so are the pieces that it costs", async ({ page, network }) => {
  await page.goto(`${network.url}play/marathon`);
  await expectState(page, "playing");
  await expect(page.locator(".ping")).toHaveText(/\d+ ms/);
  await dropPiece(page);
  const replaced = page.waitForEvent("websocket");
  network.swallow();
  await dropPiece(page);
  await expect(page.locator(".banner")).toHaveText("The connection has stalled.");
  await expect(page.locator(".ping")).toHaveText("No answer");
  await replaced;
  await expect(page.locator(".toast")).toContainText("taken back");
  await expect(page.locator(".banner")).toBeEmpty();
});

test("a connection that falls silent is noticed and replaced", async ({ page, network }) => {
  await page.goto(`${network.url}new`);
  await expect(page.getByLabel("Say something")).toBeVisible();
  await expect(page.locator(".qr")).not.toHaveJSProperty("naturalWidth", 0);
  const replaced = page.waitForEvent("websocket");
  network.swallow();
  await replaced;
  await expect(page.locator(".arena")).toHaveAttribute("data-link", "online");
  await page.getByRole("button", { name: "I'm ready" }).click();
  await expect(page.locator(".member .badge.good")).toHaveText("Ready");
  await expect(page.getByText("Players · 1 of 2")).toBeVisible();
});

test("with effects off, the meter shows an attack for its whole delay before it rises", async ({
  page,
  newPlayer,
  network,
}) => {
  await presetSettings(page, { effects: "off" });
  const near = await newPlayer();
  await distantMatch(page, near, network, "garbage_delay=180");
  await watchEngine(page);
  const watching = page.evaluate(async () => {
    const frames = [];
    while (!frames.at(-1)?.red) {
      await new Promise(requestAnimationFrame);
      const [amber, red] = [...document.querySelectorAll(".own .meter i")].map(
        (bar) => bar.offsetHeight > 0,
      );
      frames.push({
        amber,
        red,
        ms: seen.board.figures.ms,
        risen: seen.board.rows.join("").includes("G"),
      });
    }
    return frames;
  });
  await playUntil(near, { attack: 1 }, { quads: true });
  const frames = await watching;

  const arrival = frames.findIndex(({ amber }) => amber);
  expect(arrival).toBeGreaterThan(0);
  expect(frames.slice(arrival, -1).every(({ amber, risen }) => amber && !risen)).toBe(true);
  // In game time, from the last frame without it.
  expect(frames.at(-1).ms - frames[arrival - 1].ms).toBeGreaterThanOrEqual(3000 - 17);
  await dropPiece(page);
  expect(await page.evaluate(() => seen.board.rows[0])).toContain("G");
});

test("a tab hidden for six minutes in a lobby keeps its seat", async ({ page, newPlayer }) => {
  await page.clock.install();
  const guest = await newPlayer();
  let sockets = 0;
  page.on("websocket", () => sockets++);
  await guest.goto(await hostRoom(page));
  await hideTab(page);
  await page.clock.pauseAt(Date.now() + 60_000);
  // The page's timers stand still for longer than the server waits for a sign of life.
  await guest.waitForTimeout(8000);
  // A hidden tab's timers fire once a minute.
  for (let minute = 0; minute < 6; minute++) await page.clock.fastForward(60_000);
  await page.clock.resume();
  await showTab(page);

  await readyUp(page, guest);
  expect(sockets).toBe(1);
});

test("a tab hidden for 20 s in a match returns with no burst of sound", async ({
  page,
  newPlayer,
}) => {
  const tones = await countTones(page);
  const guest = await newPlayer();
  await guest.goto(await hostRoom(page));
  await readyUp(page, guest);
  await dropPiece(page);
  await expect.poll(tones).toBeGreaterThan(0);

  await hideTab(page);
  await playUntil(guest, { attack: 2 }, { quads: true });
  const { ms } = await guest.evaluate(() => seen.board.figures);
  await guest.waitForFunction((until) => seen.board.figures.ms > until, ms + 20_000, {
    timeout: 60_000,
  });
  const before = await tones();
  await showTab(page);
  await expectState(page, "playing");
  // At most a lock and rising garbage that happen to fall into this very moment.
  expect((await tones()) - before).toBeLessThanOrEqual(2);
  await dropPiece(page);
});

test("a stopped server says so, and a restarted one that the game is gone", async ({
  page,
  server,
  consoleErrors,
}) => {
  consoleErrors.allow(FAILED_CONNECTION);
  await startGame(page);
  await server.stop();
  await expect(page.locator(".banner")).toContainText("The server does not answer");
  await server.start();
  await expect(page.locator(".notice")).toContainText("the server restarted");
  await page.getByRole("button", { name: "Again" }).click();
  await expectState(page, "playing");
});

test("a server that is stopping lets the game finish", async ({ page, server, consoleErrors }) => {
  consoleErrors.allow(FAILED_CONNECTION);
  await startGame(page);
  const stopped = server.stop("SIGTERM");
  await expect(page.locator(".banner")).toContainText("about to restart");
  await finishGame(page);
  await stopped;
  await expect(page.locator(".banner")).toContainText("The server is restarting");
  await server.start();
  await expect(page.locator(".banner")).toBeEmpty();
  await page.getByRole("button", { name: "Again" }).click();
  await expectState(page, "playing");
});

test("a refused upgrade names the WebSocket, and play begins once it is let through", async ({
  page,
  network,
  consoleErrors,
}) => {
  consoleErrors.allow(FAILED_CONNECTION);
  network.refuseUpgrades = true;
  await page.goto(`${network.url}play/marathon`);
  await expect(page.locator(".notice")).toContainText("the game's WebSocket is refused");
  network.refuseUpgrades = false;
  await expectState(page, "playing");
});

test("an outdated page reloads itself, and says so if that does not help", async ({ page }) => {
  // Stands in for a cache: the first load is of an old build, and so is every load from the third on.
  await page.addInitScript(() => {
    sessionStorage.loads = Number(sessionStorage.loads ?? 0) + 1;
    const build = { 1: "old", 2: null }[sessionStorage.loads];
    document.addEventListener("readystatechange", () => {
      if (build !== null) document.querySelector("meta[name=build]").content = build ?? "older";
    });
  });
  await startGame(page);
  expect(await page.evaluate(() => sessionStorage.loads)).toBe("2");

  await page.reload();
  await expect(page.getByRole("heading", { name: "The game has been updated" })).toBeVisible();
  expect(await page.evaluate(() => sessionStorage.loads)).toBe("4");
});

test("a click on a page whose server has stopped says what is wrong", async ({
  page,
  server,
  consoleErrors,
}) => {
  consoleErrors.allow(/net::ERR_|Failed to fetch/);
  await page.goto("help");
  await expect(page.locator(".topic").first()).toBeVisible();
  await server.stop();
  await page.getByRole("main").getByRole("link", { name: "Play", exact: true }).click();
  await expect(page.locator(".notice")).toContainText("The server may be stopped");
  await server.start();
  await page.getByRole("button", { name: "Try again" }).click();
  await expectState(page, "playing");
});

test("code that once failed to arrive is fetched again, for a screen and for the result", async ({
  page,
  consoleErrors,
}) => {
  consoleErrors.allow(/net::ERR_|Failed to fetch/);
  for (const file of ["screens/solo.js", "ui/chart.js"]) {
    await page.route(`**/${file}`, (route) => route.abort(), { times: 1 });
  }
  const failed = page.waitForEvent("requestfailed");
  await page.goto(".");
  await failed;
  await page.getByRole("link", { name: /^Marathon/ }).click();
  await expectState(page, "playing");
  await expect(async () => {
    await page.keyboard.press("Space");
    await expect(page.locator(".result h2")).toBeVisible({ timeout: 70 });
  }).toPass({ intervals: [0] });
});

test("chat crosses a cut in both directions", async ({
  page,
  newPlayer,
  network,
  consoleErrors,
}) => {
  consoleErrors.allow(FAILED_CONNECTION);
  const near = await newPlayer();
  await page.goto(network.url + new URL(await hostRoom(near)).pathname.slice(1));
  await expect(page.locator(".qr")).not.toHaveJSProperty("naturalWidth", 0);
  network.cut();
  await expect(page.locator(".banner")).toContainText("Reconnecting");
  await say(page, "brb");
  await expect(page.getByRole("img", { name: "Not sent yet" })).toBeVisible();
  await say(near, "hello?");
  network.mend();
  for (const each of [page, near]) {
    await expect(each.getByRole("log").locator("p")).toHaveText([/hello\?$/, /brb$/]);
  }
  await expect(page.getByRole("img", { name: "Not sent yet" })).toHaveCount(0);
});

test("a result that is not saved yet says so, and gets its replay later", async ({ page }) => {
  let save;
  // Speaks as the server does while its database fails.
  await page.routeWebSocket(/\/ws/, (socket) => {
    socket.connectToServer().onMessage((text) => {
      const message = JSON.parse(text);
      if (message.type !== "result") return socket.send(text);
      socket.send(JSON.stringify({ ...message, saved: false }));
      save = () => socket.send(JSON.stringify({ ...message, type: "saved" }));
    });
  });
  await startGame(page);
  await finishGame(page);
  await expect(page.locator(".result")).toContainText("Not saved yet");
  await expect(page.getByRole("link", { name: "Watch replay" })).toHaveCount(0);
  save();
  await expect(page.getByRole("link", { name: "Watch replay" })).toBeVisible();
});
