import { hideTab, showTab } from "./harness/devices.js";
import {
  dropPiece,
  expectState,
  finishGame,
  playUntil,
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
