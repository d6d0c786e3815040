// Puzzles, shared goals, and the perfect-clear solver in practice.

import { PHONE, plugInGamepad } from "./harness/devices.js";
import { expectState, stat } from "./harness/play.js";
import { watchCopies } from "./harness/records.js";
import { expect, expectAccessible, test } from "./harness/test.js";

const button = (page, name) => page.getByRole("button", { name, exact: true });
const card = (page) => page.locator(".well-card");
const outline = (page) => page.locator(".goal-outline path");
const expectOutcome = (page, outcome) =>
  expect(page.locator("main")).toHaveAttribute("data-outcome", outcome, { timeout: 20_000 });

/** Each is solved by dropping the first piece where it appears. */
const EASY = ["aaaaaa", "bbbbbb"].map((id) => ({
  id,
  rating: 1000,
  rows: ["GGG....GGG"],
  queue: "IO",
  goal: { type: "perfect_clear" },
  pieces: 1,
  solution: [{ kind: "I", cells: [3, 4, 5, 6].map((x) => [x, 0]) }],
}));
const serveEasyPuzzles = (page) =>
  page.route("**/puzzles.json", (route) => route.fulfill({ json: EASY }));

async function press(page, ...keys) {
  await expect(stat(page, "pieces_left")).toBeVisible();
  await expectState(page, "playing");
  for (const key of keys) await page.keyboard.press(key);
}

test("only a first try moves the rating, and it is kept", async ({ page }) => {
  await serveEasyPuzzles(page);
  await page.goto(".");
  await page.getByRole("link", { name: "Puzzles" }).click();
  await page.getByRole("link", { name: "Solve puzzles" }).click();
  await press(page, "Space");
  await expect(card(page)).toContainText("Solved1,064 +64");
  await expectAccessible(page);
  const first = page.url();

  await expect(button(page, "Next puzzle")).toBeFocused();
  await page.keyboard.press("Enter");
  await expect(page).not.toHaveURL(first);
  await press(page, "ArrowLeft", "Space");
  await expect(card(page)).toContainText("Not this time993 −71");
  await page.keyboard.press("KeyR");
  await press(page, "Space");
  await expectOutcome(page, "solved");
  await page.reload();
  await expect(stat(page, "rating")).toHaveText("993");

  await page.goBack();
  await expect(page.getByText("1 of 2 solved").first()).toBeVisible();
  await expectAccessible(page);
});

test("today's puzzle is the same for everyone, and a hint and the solution can be seen", async ({
  page,
  newPlayer,
}) => {
  const links = [];
  for (const each of [await newPlayer({ timezoneId: "Asia/Seoul" }), page]) {
    await watchCopies(each);
    await each.goto("puzzles/daily");
    await button(each, "Copy link").click();
    links.push(await each.evaluate(() => window.copied));
  }
  expect(links[0]).toMatch(/puzzles\/[0-9a-f]{6}$/);
  expect(links[1]).toBe(links[0]);

  await button(page, "Hint").click();
  await expect(outline(page)).toHaveCount(1);
  await expect(stat(page, "rating")).toContainText("−");
  await button(page, "Show me").click();
  await expectOutcome(page, "shown");
  await page.getByRole("link", { name: "Back" }).click();
  await expect(page.getByText("The same for everyone.")).toBeVisible();
});

test("thumbs solve today's puzzle, and begin a streak", async ({ newPlayer }) => {
  const page = await newPlayer(PHONE);
  await serveEasyPuzzles(page);
  await page.goto("puzzles/daily");
  await button(page, "Hard drop").tap();
  await expectOutcome(page, "solved");
  await page.getByRole("link", { name: "Back" }).tap();
  await expect(page.getByText("1 day in a row")).toBeVisible();
});

test("a gamepad plays a puzzle and goes on to the next", async ({ page }) => {
  const pad = await plugInGamepad(page);
  await serveEasyPuzzles(page);
  await page.goto("puzzles/aaaaaa");
  await press(page);
  await pad(12);
  await expect(button(page, "Next puzzle")).toBeFocused();
  await pad(0);
  await expect(page).toHaveURL(/bbbbbb$/);
});

test("a mistake leaves the list only when it is put right at the first try", async ({ page }) => {
  await page.goto("puzzles");
  await page.evaluate(async () => {
    const source = new URL(
      "progress/mistakes.js",
      document.querySelector("script[type=module]").src,
    );
    const mistake = { rows: ["GGG....GGG"], hold: null, queue: "IOT", answers: ["I30405060"] };
    (await import(source)).mistakes.set("game:0:1", mistake);
  });
  await page.getByRole("link", { name: "Put them right" }).click();
  await press(page, "ArrowLeft", "Space");
  await card(page).getByRole("button", { name: "Try again" }).click();
  await press(page, "Space");
  await button(page, "Next puzzle").click();
  await press(page, "Space");
  await button(page, "Next puzzle").click();
  await expect(page.getByRole("heading", { name: "No mistakes to put right" })).toBeVisible();
});

test("the editor shares a position with a goal, and says whether it can be met", async ({
  page,
  newPlayer,
}) => {
  await watchCopies(page);
  await page.goto("play/practice?rows=GGG...GGGG-GGGG.GGGGG-.GGGGGGGGG&queue=TO");
  await button(page, "Edit").click();
  await page.getByLabel("Pieces").fill("TO");
  await button(page, "Share as a puzzle").click();
  const dialog = page.getByRole("dialog", { name: "Share as a puzzle" });
  await expect(dialog.getByRole("status")).toContainText("no solution");
  await dialog.getByRole("combobox").selectOption("T-spin");
  await expect(dialog.getByRole("status")).toHaveText("It can be solved with 2 pieces.");
  await expectAccessible(page);
  await dialog.getByRole("button", { name: "Copy link" }).click();
  await expect.poll(() => page.evaluate(() => window.copied)).toContain("goal=t_spin");
  const link = await page.evaluate(() => window.copied);

  const friend = await newPlayer();
  await friend.goto(link);
  await expect(friend.getByRole("heading", { name: "Make a T-spin double" })).toBeVisible();
  await button(friend, "Hint").click();
  await expect(outline(friend)).toHaveAttribute("data-kind", "O");

  await friend.goto(link.replace("goal=t_spin", "goal=win"));
  await expect(friend.getByRole("heading", { name: "Not a puzzle" })).toBeVisible();
  await friend.goto(link.replace("rows=G", "rows=Q"));
  await expect(friend.getByText("does not hold a position")).toBeVisible();
});

test("practice finds a perfect clear, follows it, and says when there is none", async ({
  page,
}) => {
  await page.goto(
    "play/practice?rows=GGGG..GGGG-GGGG..GGGG-GGG....GGG-GGG....GGG&queue=SSSSSSSSSSSSS",
  );
  const line = page.locator(".solver-line");
  await button(page, "Perfect clear").click();
  await expect(line).toContainText("No perfect clear within 6 lines.");

  await page.goto(
    "play/practice?rows=GGGG..GGGG-GGGG..GGGG-GGGG..GGGG-GGGG..GGGG&queue=OOSSSSSSSSSSS",
  );
  await button(page, "Perfect clear").click();
  await expect(line).toContainText("Perfect clear with 2 pieces: O O.");
  await expect(outline(page)).toHaveAttribute("data-kind", "O");
  await expectAccessible(page);
  await page.keyboard.press("Space");
  await expect(line).toContainText("Perfect clear with 1 piece: O.");

  await button(page, "Show me").click();
  const shown = page.getByRole("dialog").locator(".goal-outline path");
  await expect(shown).toHaveCount(1);
  await expect(shown).toHaveCount(0);
  await page.keyboard.press("Escape");
  await expect(stat(page, "pieces")).toHaveText("1");
});
