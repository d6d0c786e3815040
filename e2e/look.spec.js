// Finding one's way, emblems, the figures of a game, and skins.

import { presetSettings, startGame, stat } from "./harness/play.js";
import { expect, expectAccessible, test } from "./harness/test.js";

const button = (page, name) => page.getByRole("button", { name, exact: true });

test("Home leads a newcomer to the first bot, and the places stay under a phone's thumb", async ({
  newPlayer,
}) => {
  const page = await newPlayer({ viewport: { width: 390, height: 844 }, hasTouch: true });
  await page.goto(".");
  await expect(page.locator(".choice.leading")).toContainText("Pip · Beginner");
  await button(page, "3").tap();
  await expect(page.locator(".choice.leading")).toContainText("Quill · SkilledStacks up for quads");
  const places = page.getByRole("navigation", { name: "Main" });
  for (const name of ["Watch", "Tournaments", "Scores"]) {
    const link = places.getByRole("link", { name });
    expect((await link.boundingBox()).y).toBeGreaterThan(760);
    await link.tap();
    await expect(page.getByRole("heading", { name, level: 1 })).toBeVisible();
    await expect(link).toHaveAttribute("aria-current", "page");
  }
});

test("a game shows few figures until asked, and a term explains itself", async ({ page }) => {
  await startGame(page, "sprint");
  await expect(stat(page, "left")).toBeInViewport();
  await expect(stat(page, "pps")).not.toBeInViewport();
  await button(page, "Settings").click();
  await button(page, "Look").click();
  await page.getByRole("switch", { name: "Show all figures" }).check();
  await button(page, "Close").click();
  const pace = page.locator('.arena .side [data-term="pps"]');
  await expect(pace).toBeInViewport();
  await pace.hover();
  await expect(page.getByRole("tooltip")).toContainText("Pieces per second");
  await page.keyboard.press("ArrowLeft");
  await expect(page.getByRole("tooltip")).toHaveCount(0);
});

test("each setting of the look changes the well, beside settings that release 1 saved", async ({
  page,
}) => {
  await presetSettings(page, { das_ms: 100, theme: "dark", patterns: false });
  // A loaded position stands still.
  await startGame(page, "practice?rows=TTT.......-GTGGGGGGG.&queue=LJSZOT");
  const seen = new Set();
  const expectNewPicture = async () => {
    const picture = () => page.locator(".well canvas").evaluate((canvas) => canvas.toDataURL());
    await expect.poll(async () => seen.has(await picture())).toBe(false);
    seen.add(await picture());
  };
  await expectNewPicture();

  const other = await page.context().newPage();
  await other.goto("settings");
  await expect(other.getByRole("slider", { name: /DAS\)/ })).toHaveValue("100");
  await button(other, "Look").click();
  for (const skin of ["Flat", "Bevel", "Candy", "Neon"]) {
    await button(other, skin).click();
    await expectNewPicture();
  }
  for (const name of ["Ghost", "Grid"]) {
    await other.getByRole("slider", { name }).press("End");
    await expectNewPicture();
  }
  await button(other, "Dusk").click();
  await expect(page.locator(".arena")).toHaveCSS("background-image", /gradient/);
  await expectAccessible(other);
});
