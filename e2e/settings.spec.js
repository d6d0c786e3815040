import { readFileSync } from "node:fs";
import { dropPiece, expectState, hostRoom, readyUp, stat, watchEngine } from "./harness/play.js";
import { expect, test } from "./harness/test.js";

const button = (page, name) => page.getByRole("button", { name, exact: true });
const saved = (page) =>
  page.evaluate(() => JSON.parse(localStorage.getItem("stackfeud:/:settings")));

function importFile(page, buffer) {
  return page
    .locator("[type=file]")
    .setInputFiles({ name: "settings.json", mimeType: "application/json", buffer });
}

test("handling applies at once in the test well, and lasts", async ({ page }) => {
  await page.goto("settings");
  await watchEngine(page);
  await button(page, "Expert").click();
  await expect(page.getByRole("slider", { name: "Repeat delay" })).toHaveAttribute(
    "aria-valuetext",
    "83 ms · 5.0 frames",
  );
  await page.getByRole("region", { name: "Test well" }).click();

  // With DAS 83 and ARR 0, and the events' own times deciding.
  const columnAfterHold = (ms) =>
    page.evaluate(async (ms) => {
      const at = performance.now();
      for (const [type, value] of [
        ["keydown", at],
        ["keyup", at + ms],
      ]) {
        dispatchEvent(
          Object.defineProperty(new KeyboardEvent(type, { code: "ArrowLeft" }), "timeStamp", {
            value,
          }),
        );
      }
      while (performance.now() < at + ms + 50) await new Promise(requestAnimationFrame);
      return Math.min(...seen.board.piece.cells.map(([x]) => x));
    }, ms);
  expect(await columnAfterHold(80)).toBeGreaterThanOrEqual(2);
  expect(await columnAfterHold(86)).toBe(0);

  await page.reload();
  await expect(button(page, "Expert")).toHaveAttribute("aria-pressed", "true");
  expect(await saved(page)).toMatchObject({ version: 1, das_ms: 83, arr_ms: 0, soft_drop_rate: 0 });
});

test("a key can be added, its conflict is shown, and WASD is one click", async ({ page }) => {
  await page.goto("settings");
  await button(page, "Keyboard").click();
  await button(page, "Add an input for Hard drop").click();
  await page.keyboard.press("c");
  await expect(page.getByRole("alert")).toHaveText([
    "C is also set to “Hold”.",
    "C is also set to “Hard drop”.",
  ]);
  await button(page, "Remove C from Hold").click();
  await expect(page.getByRole("alert")).toHaveCount(0);
  await page.getByRole("region", { name: "Test well" }).click();
  await page.keyboard.press("c");
  await expect(stat(page, "pieces")).toHaveText("1");

  await button(page, "WASD").click();
  await expect(page.locator('[data-action="left"] .cap').first()).toHaveText("A");
});

test("an exported file imports the same however an editor saved it", async ({ page }) => {
  await page.goto("settings");
  await button(page, "Fast").click();
  await button(page, "General").click();
  const download = page.waitForEvent("download");
  await button(page, "Export").click();
  const text = readFileSync(await (await download).path(), "utf8");
  const expected = await saved(page);

  for (const buffer of [
    Buffer.from(`\ufeff${text.replaceAll("\n", "\r\n")}`),
    Buffer.from(`\ufeff${text}`, "utf16le"),
    Buffer.from(text, "utf16le").swap16(),
    Buffer.from(
      text
        .replaceAll("  ", "\u00a0")
        .replace(/"(\w+)"/g, "“$1”")
        .replace(/\n}/, ",\n}"),
    ),
  ]) {
    await page.getByRole("switch", { name: "Mute" }).check();
    await importFile(page, buffer);
    await expect(page.getByRole("switch", { name: "Mute" })).not.toBeChecked();
    await expect(page.getByRole("alert")).toHaveText("Settings imported.");
    expect(await saved(page)).toEqual(expected);
  }
});

test("a wrong value is named and the rest kept; a wrong file changes nothing", async ({ page }) => {
  await page.goto("settings");
  await button(page, "General").click();
  const file = { das_ms: 5000, arr_ms: 10, colour: "red", keyboard: { hold: "C", left: ["KeyQ"] } };
  await importFile(page, Buffer.from(JSON.stringify(file)));
  await expect(page.getByRole("alert").getByRole("listitem")).toHaveText([
    /das_ms cannot be 5000/,
    /colour/,
    /keyboard\.hold/,
  ]);
  const kept = await saved(page);
  expect(kept).toMatchObject({ das_ms: 167, arr_ms: 10, keyboard: { left: ["KeyQ"] } });

  for (const [text, reason] of [
    ['{"arr_ms": 2', /damaged/],
    ['{"name": "something else"}', /not a settings file/],
    ['{"version": 2, "arr_ms": 2}', /newer version/],
    [" ".repeat(100_000), /too large/],
  ]) {
    await importFile(page, Buffer.from(text));
    await expect(page.getByRole("alert")).toHaveText(reason);
    expect(await saved(page)).toEqual(kept);
  }
});

test("changing the language in mid-match keeps the seat", async ({ page, newPlayer }) => {
  const guest = await newPlayer();
  await guest.goto(await hostRoom(page));
  await readyUp(page, guest);
  await dropPiece(page);
  await expect(guest.locator('[data-figure="pieces"]')).toHaveText("1");
  await button(page, "Settings").click();
  await button(page, "General").click();
  await page.getByRole("combobox").selectOption({ label: "日本語" });
  await expect(page.locator(".round .own .next")).toContainText("ネクスト");
  await expectState(page, "playing");
  await expect(stat(page, "pieces")).not.toHaveText("0");
});

test("the game plays where the browser blocks storage", async ({ page }) => {
  await page.addInitScript(() => {
    for (const name of ["localStorage", "sessionStorage"]) {
      Object.defineProperty(window, name, {
        get() {
          throw new DOMException("denied", "SecurityError");
        },
      });
    }
  });
  await page.goto("play/sprint");
  await expectState(page, "playing");
  await dropPiece(page);
});
