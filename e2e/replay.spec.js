// The replay viewer, playing on from a moment, files, and the race.

import { execFile } from "node:child_process";
import { readFileSync } from "node:fs";
import { promisify } from "node:util";
import { dropPiece, expectState, finishGame, stat } from "./harness/play.js";
import { playSolo, position, recorded, watchBoards, watchCopies } from "./harness/records.js";
import { BINARY } from "./harness/server.js";
import { expect, expectAccessible, test } from "./harness/test.js";

const button = (page, name) => page.getByRole("button", { name, exact: true });
const figure = (page, name) => page.locator(`[data-figure="${name}"]`);
const slider = (page) => page.getByRole("slider");

/** Resolves to whether the page kept the file from the browser, which would open it. */
function drop(page, text) {
  return page.evaluate((text) => {
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File([text], "game.json"));
    return ["dragover", "drop"].every(
      (type) =>
        !document.body.dispatchEvent(
          new DragEvent(type, { dataTransfer, bubbles: true, cancelable: true }),
        ),
    );
  }, text);
}

/** Opens a recorded game, paused at its start. */
async function watch(page, name) {
  await page.goto("scores");
  await expect(page.getByRole("heading", { name: "Scores" })).toBeVisible();
  await drop(page, recorded(name));
  await expect(page.getByText("Verified")).toBeVisible();
  await press(page, "Period", "Home");
}

async function press(page, ...keys) {
  for (const key of keys) await page.keyboard.press(key);
}

test.beforeEach(async ({ page }) => {
  await watchBoards(page);
  await watchCopies(page);
});

test("from the table to a replay, to a moment in it, and on from there in practice", async ({
  page,
}) => {
  await page.goto("scores");
  const [{ result }] = await playSolo(page, [{ name: "Ada", spread: true }]);
  const [{ score, pieces }] = result.standings;
  await page.reload();
  await page.getByRole("link", { name: "Watch the replay: Ada" }).click();
  await expect(figure(page, "score")).toHaveText(String(score));
  await expect(page.getByText(`Piece ${pieces} / ${pieces}`)).toBeVisible();
  await expectAccessible(page);

  await slider(page).click({ position: { x: 0, y: 10 } });
  await expect(figure(page, "pieces")).toHaveText("0");
  await press(page, ...Array(7).fill("ArrowRight"), "ArrowLeft");
  await expect(figure(page, "pieces")).toHaveText("6");
  const watched = await position(page);

  await button(page, "Link to this moment").click();
  await page.goto(await page.evaluate(() => window.copied));
  await expect(button(page, "Play")).toBeVisible();
  expect(await position(page)).toEqual(watched);

  await button(page, "Play from here").click();
  await expectState(page, "playing");
  expect(await position(page)).toEqual(watched);
  await dropPiece(page);
  await page.goBack();
  await expect(figure(page, "pieces")).toHaveText("6");

  const download = page.waitForEvent("download");
  await button(page, "Download").click();
  const file = await (await download).path();
  expect(JSON.parse(readFileSync(file, "utf8")).players[0].score).toBe(score);
  expect((await promisify(execFile)(BINARY, ["verify", file])).stdout).toContain("Ada");
});

test("playing from piece 40 has that board, hold and queue, and is not ranked", async ({
  page,
}) => {
  await watch(page, "sprint");
  await press(page, ...Array(40).fill("ArrowRight"));
  await expect(figure(page, "pieces")).toHaveText("40");
  const watched = await position(page);
  await button(page, "Copy fumen").click();
  await expect.poll(() => page.evaluate(() => window.copied)).toMatch(/^v115@/);

  // Space plays and pauses after a click on any button, and presses one that Tab reached.
  await button(page, "Next piece").click();
  await press(page, "Space");
  await button(page, "Pause").click();
  await press(page, "Tab", "Home", "Space");
  await expect(figure(page, "pieces")).toHaveText("1");
  await press(page, ...Array(39).fill("ArrowRight"));

  const sockets = [];
  page.on("websocket", (socket) => sockets.push(socket.url()));
  await button(page, "Play from here").click();
  await expect(page.getByText("Not ranked")).toBeVisible();
  expect(await position(page)).toEqual(watched);
  await dropPiece(page);
  expect(sockets).toEqual([]);
});

test("a match plays through its rounds at ten times the speed to the state that seeking gives", async ({
  page,
}) => {
  const { rounds, players } = JSON.parse(recorded("versus"));
  await watch(page, "versus");
  await expectAccessible(page);
  await press(page, ...Array(rounds.length).fill("PageDown"), "End");
  const sought = [await position(page, 0), await position(page, 1)];

  await press(page, ...Array(rounds.length).fill("PageUp"), ...Array(5).fill("ArrowUp"), "Space");
  await expect(page.getByLabel("Speed").locator(":checked")).toHaveText("10×");
  await expect(button(page, "Play")).toBeVisible({ timeout: 150_000 });
  expect([await position(page, 0), await position(page, 1)]).toEqual(sought);
  const winner = page.locator(".board").nth(players.findIndex(({ place }) => place === 1));
  await expect(winner).toContainText("2 wins");
  await expect(winner).toContainText("Won");
});

test("in a crowd any board can be followed, and the timeline is that board's", async ({ page }) => {
  await watch(page, "crowd");
  await press(page, "End");
  const chart = page.locator(".timeline .height");
  const before = await chart.getAttribute("d");
  await page.locator(".small-well").first().click();
  await expect(page.locator(".board")).toContainText("Left the game");
  await expect(chart).not.toHaveAttribute("d", before);
  await expect(page.locator(".small-well.fallen")).toHaveCount(4);
  await expectAccessible(page);
  await press(page, "Home");
  await expect(page.locator(".small-well.fallen")).toHaveCount(0);
});

test("a file that cannot be played says why, and an altered one is marked", async ({ page }) => {
  const file = recorded("sprint");
  await page.goto("replay");
  await expect(button(page, "Choose a file")).toBeVisible();
  for (const [text, words] of [
    ["hello", "not a Stackfeud replay"],
    [file.slice(0, 900), "cut off"],
    [file.replace('"version":1', '"version":3'), "newer release"],
    [file.replace(/"ticks":\d+,"ending"/, '"ticks":9000000,"ending"'), "larger or longer"],
    [file.replace(/"score":\d+/, '"score":1'), "Altered"],
    [file.replace('"mode":"sprint"', '"mode":"marathon"'), "Other rules"],
  ]) {
    await drop(page, text);
    await expect(page.getByText(words)).toBeVisible();
  }
  await expect(page.getByText("Verified")).toHaveCount(0);
  await page.goto("replay");
  const buffer = Buffer.from(`\ufeff${file}\r\n`, "utf16le");
  await page
    .locator("input[type=file]")
    .setInputFiles({ name: "game.json", mimeType: "text/plain", buffer });
  await expect(page.getByText("Verified")).toBeVisible();
});

test("a link to a replay that never was, or has expired, says which", async ({
  page,
  consoleErrors,
}) => {
  consoleErrors.allow(/status of (404|410)/);
  await page.goto("replay/nothing");
  await expect(page.getByText("There is no such replay.")).toBeVisible();
  await page.route("**/api/v1/replays/old", (route) =>
    route.fulfill({ status: 410, json: { code: "replay_expired" } }),
  );
  await page.goto("replay/old");
  await expect(page.getByRole("heading", { name: "This replay has expired" })).toBeVisible();
  await page.goto("play/sprint?race=old");
  await expect(page.getByText("its replay is no longer kept")).toBeVisible();
  await expect(button(page, "Try again")).toHaveCount(0);
  await page.getByRole("link", { name: "Play Sprint alone" }).click();
  await expectState(page, "playing");

  expect(await drop(page, recorded("sprint"))).toBe(true);
  await expect(page.getByText("Leave the game first")).toBeVisible();
  await expectState(page, "playing");
});

test("a sprint replay races beside one's own well, and starts again with it", async ({ page }) => {
  await page.route("**/api/v1/replays/best", (route) =>
    route.fulfill({ body: recorded("sprint") }),
  );
  await page.goto("replay/best");
  await button(page, "Race").click();
  const left = page.locator('.race-ghost [data-figure="left"]');
  await expectState(page, "playing");
  await expect(left).not.toHaveText("40");
  await dropPiece(page);
  await expect(stat(page, "left")).toHaveText("40");
  await expectAccessible(page);
  await page.keyboard.press("KeyR");
  await expect(left).toHaveText("40");

  await expectState(page, "playing");
  await finishGame(page);
  await expect(page.locator(".result")).toContainText("ghost won: you did not finish");
  const verdicts = await page.evaluate(
    async (ms) => {
      const main = document.querySelector("script[type=module]").src;
      const { mountRace } = await import(new URL("screens/race.js", main));
      const race = await mountRace("best", { signal: new AbortController().signal });
      return [-2310, 0, 17].map((gap) => race.verdict({ ms: ms + gap, ending: "finished" }));
    },
    JSON.parse(recorded("sprint")).players[0].ms,
  );
  expect(verdicts).toEqual([
    "You beat Bot level 4’s ghost by 2.31 s",
    "A dead heat with Bot level 4’s ghost",
    "Bot level 4’s ghost won by 0.02 s",
  ]);
});

test("a sprint that topped out shows no time, and cannot be raced", async ({ page }) => {
  await page.goto("scores");
  const [{ result }] = await playSolo(page, [{ name: "Ada", mode: "sprint" }]);
  await page.goto(`replay/${result.replay}`);
  await expect(page.locator(".detail")).toContainText("Not finished0 lines");
  await expect(button(page, "Race")).toHaveCount(0);
  await page.goto(`play/sprint?race=${result.replay}`);
  await expect(page.getByText("it has no time to beat")).toBeVisible();
});
