// Lessons and drills in the page. unit/lessons.test.js plays all of their solutions.

import { PHONE, plugInGamepad } from "./harness/devices.js";
import { expectState, presetSettings, stat } from "./harness/play.js";
import { expect, expectAccessible, test } from "./harness/test.js";

const button = (page, name) => page.getByRole("button", { name, exact: true });
const controls = (page) => page.locator(".lesson-controls");
const outlines = (page) => page.locator(".goal-outline path");
const expectOutcome = (page, outcome) =>
  expect(page.locator("main")).toHaveAttribute("data-outcome", outcome, { timeout: 20_000 });

async function ready(page) {
  await expect(stat(page, "pieces_left")).toBeVisible();
  await expectState(page, "playing");
}

/** The delay outlasts the guard against a second hard drop. */
async function press(page, keys) {
  await ready(page);
  for (const key of keys.split(" ")) await page.keyboard.press(key, { delay: 60 });
}

test("a first visit offers the first lesson, which names one's own keys and is kept", async ({
  page,
}) => {
  await presetSettings(page, { keyboard: { left: ["KeyQ"], right: ["KeyE"] } });
  await page.goto(".");
  await page.getByRole("link", { name: "Start with a short lesson" }).click();
  await expect(controls(page)).toHaveText("QMove leftEMove rightSpaceHard drop");
  await expect(outlines(page)).toHaveCount(3);

  await press(page, "q Space");
  await expect(page.locator(".well-card")).toContainText("missed its outline");
  await expectAccessible(page);
  await page.keyboard.press("r");
  await press(page, "Space q q q q Space e e e e Space");
  await expect(button(page, "Next lesson")).toBeFocused();
  await page.keyboard.press("Enter");
  await expect(page).toHaveURL(/learn\/turn$/);

  await page.goBack();
  await expect(page.getByRole("link", { name: "Quick match" })).toBeVisible();
  await page.goto("learn");
  await expect(page.getByText("1 of 12 lessons done")).toBeVisible();
  await expect(page.getByRole("link", { name: "Continue" })).toHaveAttribute("href", "learn/turn");
});

test("Show me lights the keys and does not count, and a gamepad's buttons are named", async ({
  page,
}) => {
  const pressButtons = await plugInGamepad(page);
  await page.goto("learn/hold");
  await ready(page);
  await pressButtons(14);
  await expect(controls(page)).toHaveText("LBHold");
  await button(page, "Show me").click();
  await expect(controls(page).locator(".lit")).toHaveText("LBHold");
  await expectOutcome(page, "shown");
  await page.getByRole("link", { name: "Back", exact: true }).click();
  await expect(page.getByRole("link", { name: "Start the first lesson" })).toBeVisible();
});

test("a phone names gestures, and offers buttons where a key must stay down", async ({
  newPlayer,
}) => {
  const page = await newPlayer(PHONE);
  await presetSettings(page, { touch: "gestures" });
  await page.goto("learn/move");
  await expect(controls(page)).toHaveText("Drag to moveFlick down to drop");
  await page.goto("learn/finesse");
  await button(page, "Use buttons").tap();
  await expect(controls(page)).toHaveText("Move leftMove right");
  await expect(page.locator('[data-touch="left"]')).toBeVisible();
});

test("a drill is built on its outline, and goes on with the next round", async ({ page }) => {
  await page.goto("learn/perfect-clear?round=99");
  await expect(page).toHaveURL(/round=1$/);
  await page.goto("learn/first-quad");
  await expect(outlines(page)).toHaveCount(7);
  const [left, right] = ["h ", "l "].map((key) => (count) => key.repeat(count));
  await press(page, `z ${left(4)}Space`);
  await expect(outlines(page)).toHaveCount(6);
  const rest = [
    left(3),
    right(1),
    `z ${right(1)}`,
    right(3),
    `z ${left(1)}`,
    `z ${right(4)}`,
    `x x ${right(2)}`,
    `x x ${left(2)}`,
    `x ${right(4)}`,
  ];
  await press(page, rest.map((keys) => `${keys}Space`).join(" "));
  await expectOutcome(page, "solved");
  await page.goto("learn");
  const card = page.getByRole("link", { name: "First quad" });
  await expect(card).toContainText("1 / 6");
  await card.click();
  await expect(page).toHaveURL(/round=2$/);
});
