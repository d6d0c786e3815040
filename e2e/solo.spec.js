import { hideTab, showTab } from "./harness/devices.js";
import {
  dropPiece,
  expectState,
  finishGame,
  playUntil,
  presetSettings,
  startGame,
  stat,
  watchEngine,
} from "./harness/play.js";
import { expect, test } from "./harness/test.js";

test("one click starts a game, and its score is in the table after a restart", async ({
  page,
  server,
}) => {
  await page.goto(".");
  await page.getByRole("link", { name: /^Marathon/ }).click();
  await expectState(page, "countdown");
  await expect(page.getByRole("list", { name: "Controls" })).toContainText("Hard drop");
  await expectState(page, "playing");
  await playUntil(page, { lines: 2 });
  await finishGame(page);

  const score = Number(await stat(page, "score").textContent()).toLocaleString("en-GB");
  await expect(page.locator(".result h2")).toHaveText(score);
  await expect(page.locator(".reason")).toHaveText(/No room for the next piece|locked too high/);
  await expect(page.locator(".well canvas")).toBeVisible();
  await expect(page.locator("#announcer")).toContainText("Personal best");

  await page.goto("about:blank");
  await server.stop();
  await server.start();
  await page.goto(".");
  await expect(page.getByRole("link", { name: /^Marathon/ })).toContainText(`Best ${score}`);
  await page.getByRole("link", { name: "Scores" }).click();
  await expect(page.locator("tbody tr").first()).toContainText(score);
});

for (const mode of ["endless", "sprint", "ultra", "dig", "daily"]) {
  test(`${mode} starts from its card and takes pieces`, async ({ page }) => {
    await page.goto(".");
    await page.locator(`a[href="play/${mode}"]`).click();
    await expectState(page, "playing");
    await dropPiece(page);
    await dropPiece(page);
    await expect(page.locator(".tray.next")).toHaveAttribute("data-pieces", /^[IOTLJSZ]{5}$/);
  });
}

for (const mode of ["classic", "arcade", "stages", "nudge", "pivot"]) {
  test(`${mode} starts from the Classic card and takes pieces`, async ({ page }) => {
    await page.goto(".");
    await page.getByRole("button", { name: /^Classic/ }).click();
    await page.locator(`dialog a[href="play/${mode}"]`).click();
    await expectState(page, "playing");
    await page.keyboard.down("ArrowDown");
    await expect
      .poll(async () => Number(await stat(page, "pieces").textContent()))
      .toBeGreaterThan(1);
    await expect(page.locator(".tray.hold")).toBeHidden();
    await expect(page.locator(".tray.next")).toHaveAttribute("data-pieces", /^[IOTLJSZ]$/);
  });
}

test("R restarts at once, and Enter plays again after the result", async ({ page }) => {
  await startGame(page, "sprint");
  await dropPiece(page);
  await page.keyboard.press("r");
  await expect(stat(page, "pieces")).toHaveText("0");
  await expectState(page, "playing");
  await finishGame(page);
  await expect(page.locator(".result h2")).toHaveText("Game over");

  await page.keyboard.press("Space");
  await expect(page.locator(".result")).toBeFocused();
  await page.keyboard.press("Enter");
  await expectState(page, "playing");
  await expect(stat(page, "left")).toHaveText("40");
  await expect(page.locator(".key-hints")).toHaveCount(0);
});

test("a pause hides the board and keeps it, also over a reload", async ({ page }) => {
  await startGame(page);
  await dropPiece(page);
  await page.keyboard.press("Escape");
  await expectState(page, "paused");
  await expect(page.locator(".well canvas")).toBeHidden();
  const score = await stat(page, "score").textContent();

  await page.reload();
  await page.getByRole("button", { name: "Resume" }).click();
  await expectState(page, "playing");
  await expect(stat(page, "score")).toHaveText(score);
  await dropPiece(page);
});

test("Back and the Restart button ask first, and a result outlasts a reload and its replay", async ({
  page,
}) => {
  await page.goto(".");
  await page.getByRole("link", { name: /^Endless/ }).click();
  await expectState(page, "playing");
  await dropPiece(page);
  await page.locator(".arena-bar").getByRole("button", { name: "Restart" }).click();
  await page.getByRole("button", { name: "Cancel" }).click();
  await page.evaluate(() => history.back());
  await expect(page.getByRole("dialog", { name: "Leave this game?" })).toBeVisible();
  await page.getByRole("button", { name: "Cancel" }).click();
  await page.getByRole("button", { name: "Resume" }).click();
  await expectState(page, "playing");
  await expect(stat(page, "pieces")).not.toHaveText("0");

  await finishGame(page);
  const score = await page.locator(".result h2").textContent();
  await page.reload();
  await expect(page.locator(".result h2")).toHaveText(score);
  await page.getByRole("link", { name: "Watch replay" }).click();
  await expect(page.locator(".well")).toBeVisible();
  await page.goBack();
  await expect(page.locator(".result h2")).toHaveText(score);
  await page.getByRole("button", { name: "Again" }).click();
  await expectState(page, "playing");
  await finishGame(page);
  await page.evaluate(() => history.back());
  await expect(page.getByRole("link", { name: /^Endless/ })).toBeVisible();
});

test("with Enter as hard drop, late taps leave the result, and its address starts anew", async ({
  page,
}) => {
  await presetSettings(page, { keyboard: { hard_drop: ["Enter"] } });
  await startGame(page);
  await page.evaluate(async () => {
    for (let late = 0; late < 3; late += document.querySelectorAll(".result").length) {
      if (document.querySelector("[data-state=countdown]")) return;
      for (const type of ["keydown", "keyup"]) {
        dispatchEvent(new KeyboardEvent(type, { code: "Enter", key: "Enter" }));
      }
      await new Promise((resolve) => setTimeout(resolve, 70));
    }
  });
  await expect(page.getByRole("link", { name: "Watch replay" })).toBeVisible();
  await startGame(page);
});

test("Home offers a paused game whose tab was closed", async ({ page, context }) => {
  await startGame(page);
  await dropPiece(page);
  await hideTab(page);
  await expectState(page, "paused");
  const score = await stat(page, "score").textContent();
  const later = await context.newPage();
  await page.close();
  await later.goto(".");
  await later.getByRole("link", { name: "Resume your paused Marathon" }).click();
  await later.getByRole("button", { name: "Resume" }).click();
  await expectState(later, "playing");
  await expect(stat(later, "score")).toHaveText(score);
});

test("a hidden tab pauses marathon, but nothing pauses a sprint", async ({ page }) => {
  await startGame(page);
  await hideTab(page);
  await showTab(page);
  await expectState(page, "paused");

  await startGame(page, "sprint");
  await page.keyboard.press("Escape");
  await dropPiece(page);
  await expectState(page, "playing");
});

test("the piece answers in the next frame", async ({ page }) => {
  await startGame(page);
  await watchEngine(page);
  const moved = await page.evaluate(async () => {
    const before = seen.board.piece.cells[0][0];
    for (const type of ["keydown", "keyup"])
      dispatchEvent(new KeyboardEvent(type, { code: "ArrowLeft" }));
    await new Promise(requestAnimationFrame);
    return seen.board.piece.cells[0][0] - before;
  });
  expect(moved).toBe(-1);
});

test("an unknown address or mode says so", async ({ page, consoleErrors }) => {
  consoleErrors.allow(/404/);
  for (const path of ["nowhere", "play/chess"]) {
    await page.goto(path);
    await expect(page.getByRole("heading", { name: "Nothing here" })).toBeVisible();
  }
});
