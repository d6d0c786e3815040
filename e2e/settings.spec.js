import { readFileSync } from "node:fs";
import { fingers, PHONE } from "./harness/devices.js";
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

test("a slider has a number field, and arrow keys nudge both", async ({ page }) => {
  await page.goto("settings");
  const slider = page.getByRole("slider", { name: "Repeat delay" });
  const number = page.getByRole("spinbutton", { name: "Repeat delay" });
  await slider.click();
  const clicked = (await saved(page)).das_ms;
  await page.keyboard.press("ArrowRight");
  await expect(number).toHaveValue(String(clicked + 1));

  await number.clear();
  await number.pressSequentially("100");
  await page.keyboard.press("ArrowUp");
  await expect(slider).toHaveValue("101");
  for (const [typed, kept] of [
    ["", 101],
    ["9000", 333],
    ["3", 17],
  ]) {
    await number.fill(typed);
    await number.blur();
    await expect(number).toHaveValue(String(kept));
    expect((await saved(page)).das_ms).toBe(kept);
  }
  await page.getByRole("spinbutton", { name: "Soft-drop speed" }).fill("0");
  await expect(page.getByRole("slider", { name: "Soft-drop speed" })).toHaveAttribute(
    "aria-valuetext",
    "Instant",
  );
});

test("on a phone, a scroll that starts on a slider changes nothing, and a slide does", async ({
  newPlayer,
}) => {
  const page = await newPlayer(PHONE);
  await page.goto("settings");
  const slider = page.getByRole("slider", { name: "Repeat delay" });
  const touch = await fingers(page);
  const stroke = async (across, down) => {
    const box = await slider.boundingBox();
    const [x, y] = [box.x + box.width * 0.9, box.y + box.height / 2];
    await touch("touchStart", [{ x, y }]);
    for (let step = 1; step <= 8; step++) {
      await touch("touchMove", [{ x: x + (across * step) / 8, y: y + (down * step) / 8 }]);
    }
    await touch("touchEnd");
  };
  await stroke(-250, 0);
  await expect.poll(async () => (await saved(page))?.das_ms).toBeLessThan(100);
  const { das_ms } = await saved(page);

  await stroke(-12, -120);
  await expect.poll(() => page.evaluate(() => scrollY)).toBeGreaterThan(0);
  await expect(slider).toHaveValue(String(das_ms));
  expect((await saved(page)).das_ms).toBe(das_ms);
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

  await button(page, "Add an input for Hold").click();
  await page.keyboard.press("Escape");
  await expect(page.locator(".listening")).toHaveCount(0);
  expect((await saved(page)).keyboard.hold).not.toContain("Escape");
  await button(page, "Remove Esc from Pause").click();
  await button(page, "Add Esc to Pause").click();
  expect((await saved(page)).keyboard.pause).toEqual(["Escape"]);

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
    ['{"keyboard": {"left": ["Banana"]}}', /no setting that can be used.*called "Banana"/],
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
