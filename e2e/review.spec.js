// The review of a game, and trying a move again.

import { execFileSync } from "node:child_process";
import { PHONE } from "./harness/devices.js";
import { expectState, finishGame, startGame } from "./harness/play.js";
import { recorded, watchBoards } from "./harness/records.js";
import { BINARY } from "./harness/server.js";
import { expect, expectAccessible, test } from "./harness/test.js";

const button = (page, name) => page.getByRole("button", { name, exact: true });
const card = (page) => page.locator(".review-card");
const verdicts = (input) =>
  JSON.parse(execFileSync(BINARY, ["review", "-", "--json"], { input })).players;

async function openFile(page, name) {
  await page.goto("replay");
  const file = { name: "game.json", mimeType: "text/plain", buffer: Buffer.from(recorded(name)) };
  await page.locator("input[type=file]").setInputFiles(file);
  await expect(page.locator(".viewer")).toBeVisible();
}

/** Drops the piece straight down onto a spot's cells, with the default keys. */
async function place(page, { kind, cells }) {
  const board = () => page.evaluate(() => shown(0));
  const left = (cells) => Math.min(...cells.map(([x]) => x));
  const sorted = (cells) => String(cells.map(String).sort());
  await expectState(page, "playing");
  if ((await board()).piece.kind !== kind) await page.keyboard.press("KeyC");
  for (let turns = 0; turns < 4; turns++) {
    const shift = left(cells) - left((await board()).piece.cells);
    for (let n = 0; n < Math.abs(shift); n++) {
      await page.keyboard.press(shift < 0 ? "ArrowLeft" : "ArrowRight");
    }
    if (sorted((await board()).ghost) === sorted(cells)) return page.keyboard.press("Space");
    await page.keyboard.press("KeyX");
  }
  throw new Error(`no drop leads to ${sorted(cells)}`);
}

test("from a result to its review, which agrees with the command and is kept", async ({ page }) => {
  const fetched = [];
  page.context().on("request", (request) => fetched.push(request.url()));
  await startGame(page, "sprint");
  await finishGame(page);
  const link = page.getByRole("link", { name: "Review" });
  const id = (await link.getAttribute("href")).match(/replay\/(.+)\?review$/)[1];
  expect(fetched.filter((url) => /pkg\/review/.test(url))).toEqual([]);
  await link.click();

  const file = await page.evaluate(async (id) => (await fetch(`api/v1/replays/${id}`)).text(), id);
  const [report] = verdicts(file);
  await expect(page.locator(".accuracy")).toHaveText(`${report.accuracy.toFixed(1)}%`);
  await expect(page.getByText("This is the bot’s opinion")).toBeVisible();
  const moments = page.locator(".moments button");
  await expect(moments).toHaveCount(report.moments.length);
  expect(report.moments.length).toBeGreaterThanOrEqual(3);
  await expectAccessible(page);

  await page.getByRole("slider").click({ position: { x: 1, y: 20 } });
  for (const { piece, verdict } of report.moves) {
    await expect(card(page).locator("header")).toContainText(`Piece ${piece}`);
    await expect(card(page).locator("header")).toHaveAttribute("data-verdict", verdict);
    await page.keyboard.press("ArrowRight");
  }

  await moments.nth(1).click();
  const { piece } = report.moves[report.moments[1]];
  await expect(page.locator(".review-marks .better")).toBeVisible();
  await expect(page).toHaveURL(new RegExp(`review&piece=${piece}$`));
  await page.reload();
  await expect(card(page).locator("header")).toContainText(`Piece ${piece}`);

  const kept = () =>
    page.evaluate(async (id) => {
      const main = document.querySelector("script[type=module]").src;
      const { accuracies } = await import(new URL("progress/accuracy.js", main));
      const { mistakes } = await import(new URL("progress/mistakes.js", main));
      return [accuracies.get(id), mistakes.all().length > 0];
    }, id);
  await expect.poll(kept).toEqual([report.accuracy, true]);

  await button(page, "Watch the replay").click();
  await expect(page.getByText(`Piece ${piece - 1} / ${report.moves.length}`)).toBeVisible();
});

test("trying again praises the suggestion, and not the same move or a worse one", async ({
  page,
}) => {
  await watchBoards(page);
  const [{ moves }] = verdicts(recorded("dig"));
  const index = moves.findIndex(({ better }) => better);
  await openFile(page, "dig");
  await button(page, "Review").click();
  await page.getByRole("slider", { name: "Accuracy through the game" }).fill(String(index));
  await button(page, "Try it again").click();
  const said = page.locator(".well-card b");

  await place(page, moves[index].played);
  await expect(said).toHaveText("That is what was played");
  await expectAccessible(page);

  await button(page, "Once more").click();
  await expectState(page, "playing");
  await page.keyboard.press("Space");
  await expect(said).toHaveText("That is no better");

  await button(page, "Once more").click();
  await place(page, moves[index].better);
  await expect(said).toHaveText("That is as good as the bot’s");
  await expect(page.locator(".well-card button").first()).toBeFocused();
  await page.keyboard.press("Enter");
  await expect(button(page, "Try it again")).toBeFocused();
});

test("a phone shows a finesse fault's shorter keys, in Japanese", async ({ newPlayer }) => {
  const page = await newPlayer({ ...PHONE, locale: "ja-JP" });
  const [{ moves }] = verdicts(recorded("dig"));
  await openFile(page, "dig");
  await button(page, "ふりかえり").tap();
  const habit = page.locator(".habits button").first();
  await habit.tap();
  const { finesse } = moves[await habit.getAttribute("data-move")];
  const [pressed, shorter] = await card(page).locator(".finesse dd").all();
  await expect(pressed.locator("kbd")).toHaveCount(finesse.pressed.length);
  await expect(shorter.locator("kbd")).toHaveCount(finesse.shortest.length);
  await expect(page.locator(".review .well")).toBeInViewport();
  const overflow = await page
    .locator(".review-body")
    .evaluate((e) => e.scrollWidth - e.clientWidth);
  expect(overflow).toBe(0);
});

test("a game under classic rules offers no review, and its address says why", async ({ page }) => {
  await openFile(page, "classic");
  await expect(button(page, "Download")).toBeVisible();
  await expect(button(page, "Review")).toBeHidden();
  await page.evaluate(async () => {
    const main = document.querySelector("script[type=module]").src;
    (await import(new URL("router.js", main))).navigate("replay?file&review");
  });
  await expect(page.getByRole("alert")).toContainText("modern or league rules");
});
