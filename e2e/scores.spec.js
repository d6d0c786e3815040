// The tables, the ladder and profiles, filled by real games.

import { become, playRated, playSolo } from "./harness/records.js";
import { expect, expectAccessible, test } from "./harness/test.js";

const names = (page) => page.locator("tbody th");

test("a table is in order and paged, and shows one's own rank from another page", async ({
  page,
}) => {
  await page.goto("scores");
  await expect(page.getByText("First place is free")).toBeVisible();
  await expectAccessible(page);

  // A name that is markup must show as typed.
  const games = await playSolo(
    page,
    Array.from({ length: 23 }, (_, n) => ({ name: `<b>P${n}</b>`, soft: n % 15 })),
  );
  const { scores } = await page.evaluate(async () =>
    (await fetch("api/v1/scores?mode=marathon&limit=99")).json(),
  );
  const last = scores.at(-1);
  await become(page, games.find(({ result }) => result.replay === last.replay).token);
  await page.reload();

  await expect(names(page)).toHaveText(scores.slice(0, 20).map(({ name }) => name));
  await expect(page.locator("tfoot .own")).toContainText(`23${last.name}${last.score}`);
  await expectAccessible(page);

  await page.getByRole("button", { name: "Next page" }).press("Enter");
  await expect(names(page)).toHaveText(scores.slice(20).map(({ name }) => name));
  await expect(page.getByRole("button", { name: "Next page" })).toBeFocused();
  await page.reload();
  await expect(page.locator("tbody .own")).toContainText(last.name);
  await expect(page.locator("tfoot")).toHaveCount(0);

  await page.getByRole("button", { name: "Today" }).click();
  await expect(page).toHaveURL(/mode=marathon&period=today$/);
  await page.getByRole("button", { name: "Go to my rank" }).click();
  await expect(names(page)).toHaveCount(3);
  await page.getByRole("button", { name: "Pivot" }).click();
  await expect(page.getByText("First place is free")).toBeVisible();
});

test("every ranked mode has a table, and others say that they have none", async ({ page }) => {
  await page.goto("scores");
  const tables = page.getByRole("navigation", { name: "Tables" }).getByRole("button");
  await expect(tables).toHaveCount(12);
  for (const table of await tables.all()) {
    await table.click();
    await expect(page.getByRole("heading", { level: 2 })).toHaveText(await table.textContent());
    await expect(page.locator("[aria-busy=false]")).toContainText("First place is free");
  }
  await page.goto("scores?mode=practice");
  await expect(page.getByRole("heading", { name: "This mode has no table" })).toBeVisible();
});

test("a table that cannot be fetched says so, and can be tried again", async ({
  page,
  server,
  consoleErrors,
}) => {
  consoleErrors.allow(/ERR_CONNECTION/);
  await page.goto("scores");
  await expect(page.getByText("First place is free")).toBeVisible();
  await server.stop();
  await page.getByRole("button", { name: "Sprint" }).click();
  await expect(page.getByText("The server does not answer")).toBeVisible();
  await server.start();
  await page.getByRole("button", { name: "Try again" }).click();
  await expect(page.getByText("First place is free")).toBeVisible();
});

test("the ladder leads to a profile with bests, ratings, games and one's record against them", async ({
  page,
}) => {
  await page.goto("ladder");
  const [ada, bo] = await playRated(page, [{ name: "Ada" }, { name: "김민준" }]);
  await playRated(page, [{ token: ada }, { token: bo }]);
  await playRated(page, [{ token: bo }, { token: ada }]);
  const [{ result }] = await playSolo(page, [{ token: ada }]);
  await playSolo(page, [{ token: ada, mode: "sprint" }]);
  await become(page, bo);
  await page.reload();
  await expect(names(page)).toHaveCount(2);
  await expect(page.locator(".own")).toContainText(/김민준\d{4}\?31/);
  await expectAccessible(page);

  await page.getByRole("link", { name: "Ada" }).click();
  await expect(page.getByRole("heading", { name: "You against Ada" })).toBeVisible();
  await expect(page.locator(".rivalry")).toHaveText("1 win2 losses");
  await expect(page.locator(".chart")).toContainText("3 rated matches");
  await expect(page.locator(".bests li")).toHaveText(`Marathon${result.standings[0].score}#1`);
  await expect(page.locator(".games .outcome")).toHaveText([
    "Not ranked",
    /^\d+$/,
    /^−\d+Lost$/,
    /^\+\d+Won$/,
    /^\+\d+Won$/,
  ]);
  await expectAccessible(page);

  await page
    .locator(".games li")
    .last()
    .getByRole("link", { name: /Watch the replay/ })
    .click();
  await expect(page.getByText("Verified")).toBeVisible();
});

test("a profile's Daily best leads to the table that it is ranked in", async ({ page, server }) => {
  await page.goto("scores");
  const [{ result }] = await playSolo(page, [{ name: "Ada", mode: "daily" }]);
  await page.goto("scores?mode=daily");
  await page.getByRole("link", { name: "Ada", exact: true }).click();
  await page.getByRole("link", { name: "#1" }).click();
  await expect(page.getByRole("button", { name: "All time" })).toHaveAttribute(
    "aria-pressed",
    "true",
  );
  await expect(page.locator("tbody .record")).toHaveText(String(result.standings[0].score));

  // A row can outlast its replay, when the host removes the score above it.
  await page.route("**/api/v1/scores?*", async (route) => {
    const url = route.request().url().replace(server.url, server.directUrl);
    const json = await (await route.fetch({ url })).json();
    await route.fulfill({ json: { ...json, expired: [result.replay] } });
  });
  await page.reload();
  await expect(page.locator("tbody .action:not(.flag)")).toHaveText("Expired");
});

test("a profile that does not exist says so", async ({ page, consoleErrors }) => {
  consoleErrors.allow(/404/);
  await page.goto("player/nobody");
  await expect(page.getByRole("heading", { name: "There is no such player." })).toBeVisible();
});
