// Goals, splits, a result beside the best, a profile's history, an account's devices, and .ttc files.

import { expectState, finishGame, playUntil, startGame, stat } from "./harness/play.js";
import { become, playSolo } from "./harness/records.js";
import { expect, expectAccessible, test } from "./harness/test.js";

const button = (page, name) => page.getByRole("button", { name, exact: true });

/** Runs `use` in the page, on one of its modules. */
async function withModule(page, path, use, value) {
  const module = await page.evaluateHandle(
    (path) => import(new URL(path, document.querySelector("script[type=module]").src)),
    path,
  );
  return module.evaluate(use, value);
}

const settingsOf = (page) => withModule(page, "settings/store.js", (store) => store.settings());
const change = (page, changes) =>
  withModule(page, "settings/store.js", (store, changes) => store.changeSettings(changes), changes);
const reviewed = (page) =>
  withModule(page, "progress/accuracy.js", ({ accuracies }) =>
    accuracies
      .all()
      .map(({ key }) => key)
      .sort(),
  );
const review = (page, game, accuracy = 50) =>
  withModule(page, "progress/accuracy.js", ({ accuracies }, entry) => accuracies.set(...entry), [
    game,
    accuracy,
  ]);

/** Claims a name or signs in to it, as the account page does. */
const enter = (page, path, name) =>
  withModule(page, "net/api.js", (api, [path, body]) => api.openSession(path, { body }), [
    path,
    { name, password: "correct horse" },
  ]);

test("a Sprint of 20 lines has splits, a gap to the best, and a table of its own", async ({
  page,
}) => {
  await page.goto(".");
  await page.getByRole("group", { name: "Sprint" }).getByRole("link", { name: "20" }).click();
  await expectState(page, "playing");
  await expect(stat(page, "left")).toHaveText("20");
  await playUntil(page, { lines: 20 });
  await expect(page.locator(".comparison")).toContainText("Your first result");
  const best = await page.locator(".result h2").textContent();
  await expectAccessible(page);

  await page.getByRole("button", { name: /^Again/ }).click();
  await expectState(page, "playing");
  await expect(page.locator(".split")).toHaveText(`Best ${best}`);
  await playUntil(page, { lines: 5 });
  await expect(page.locator(".split")).toHaveText(/^5 lines[+−]\d+\.\d\d s$/);
  // At the same pace the two games could end in the same tick.
  await playUntil(page, { lines: 20 }, { pause: 130 });
  const text = new RegExp(`^([\\d.]+) s (behind your|better than your old) best, ${best}$`);
  await expect(page.locator(".comparison")).toHaveText(text);
  const [, gap, way] = (await page.locator(".comparison").textContent()).match(text);
  const seconds = (time) => time.split(":").reduce((minutes, rest) => minutes * 60 + Number(rest));
  const lost = seconds(await page.locator(".result h2").textContent()) - seconds(best);
  expect(Number(gap) * (way.startsWith("behind") ? 1 : -1)).toBeCloseTo(lost, 1);
  const lastSplit = await page.locator(".split b").textContent();
  expect(Number.parseFloat(lastSplit.replace("−", "-"))).toBeCloseTo(lost, 1);

  await page.getByRole("link", { name: "Race your best" }).click();
  await expectState(page, "playing");
  await expect(page).toHaveTitle(/^Sprint 20/);
  await finishGame(page);
  await expect(page.locator(".comparison")).toHaveText(/^Your best is .*, #1 of 1$/);
  await page.reload();
  await expect(page.locator(".comparison")).toHaveText(/#1 of 1$/);

  await page.goto("scores?mode=sprint");
  await expect(page.getByText("First place is free")).toBeVisible();
  await button(page, "20").click();
  await expect(page).toHaveURL(/goal=20$/);
  await page.getByRole("link", { name: /^Watch the replay/ }).click();
  await expect(page).toHaveTitle(/Sprint 20/);
  await expect(page.getByText(/other rules/i)).toHaveCount(0);
  await page.goto("play/sprint?goal=21");
  await expect(page.getByText("There is no such mode")).toBeVisible();
});

test("a profile pages through every game, and graphs them", async ({ page }) => {
  await page.goto("help");
  const [{ token, result }] = await playSolo(page, [{ name: "Ada", mode: "daily" }]);
  const games = [];
  for (let round = 0; round < 3; round++) {
    const batch = Array.from({ length: 7 }, (_, soft) => ({ token, soft }));
    games.push(...(await playSolo(page, batch)));
  }
  await become(page, token);
  await page.goto(`player/${result.standings[0].id}`);
  const [rows, graphs] = [page.locator(".games li"), page.locator(".graphs figcaption")];
  await expect(rows).toHaveCount(20);
  await expect(page.getByText("Daily streak: 1 day")).toBeVisible();
  await expect(graphs).toHaveText([/^Score/, /^Pieces\/s/]);
  for (const game of games.slice(0, 2)) await review(page, game.result.replay, 71.6);
  await expect(graphs.last()).toHaveText("Accuracy · latest 72%");
  await expectAccessible(page);

  await button(page, "Older").click();
  await expect(rows).toHaveText([/^Marathon/, /^Daily/]);
  await expect(button(page, "Older")).toBeFocused();
  await rows.last().getByRole("link").click();
  await page.goBack();
  await expect(rows).toHaveCount(2);
  await button(page, "Newer").click();
  await expect(rows).toHaveCount(20);
  await page.getByLabel("Mode of the games listed").selectOption("Daily");
  await expect(rows).toHaveCount(1);

  await page.goto(".");
  await expect(page.locator(".welcome")).toHaveText("Daily streak: 1 day");
});

test("settings and progress follow an account, and neither device overwrites the other", async ({
  page: desk,
  newPlayer,
  consoleErrors,
}) => {
  consoleErrors.allow(/ERR_INTERNET_DISCONNECTED/);
  const saved = (page) => withModule(page, "net/api.js", ({ api }) => api("me/settings"));
  await desk.goto("help");
  await change(desk, { das_ms: 90 });
  await review(desk, "desk1");
  await enter(desk, "me/claim", "Ada");
  await expect.poll(() => saved(desk)).toMatchObject({ das_ms: 90 });

  const phone = await newPlayer();
  await phone.goto("help");
  await change(phone, { das_ms: 200, touch: "gestures" });
  await enter(phone, "sessions", "Ada");
  await expect.poll(() => saved(phone)).toMatchObject({ das_ms: 90, touch: "gestures" });
  await expect.poll(() => reviewed(phone)).toEqual(["desk1"]);

  await phone.context().setOffline(true);
  await change(phone, { volume: 5 });
  await review(phone, "phone1");
  await change(desk, { arr_ms: 0 });
  await review(desk, "desk2");
  await expect.poll(() => saved(desk)).toMatchObject({ arr_ms: 0 });
  await phone.context().setOffline(false);
  await expect.poll(() => saved(desk)).toMatchObject({ volume: 5 });
  await expect.poll(() => reviewed(phone)).toEqual(["desk1", "desk2", "phone1"]);
  await desk.reload();
  for (const page of [desk, phone]) {
    const all = { das_ms: 90, touch: "gestures", volume: 5, arr_ms: 0 };
    await expect.poll(() => settingsOf(page)).toMatchObject(all);
    await expect.poll(() => reviewed(page)).toEqual(["desk1", "desk2", "phone1"]);
  }

  // The next person at the desk gets none of Ada's progress.
  await withModule(desk, "net/identity.js", (module) => module.changeIdentity({ type: "left" }));
  await enter(desk, "me/claim", "Bo");
  await expect.poll(() => saved(desk)).toHaveProperty("version");
  expect(await reviewed(desk)).toEqual([]);
});

test("a .ttc file sets the handling and the keys, and the page says what it left", async ({
  page,
}) => {
  await page.goto("settings");
  await button(page, "General").click();
  const file = {
    controls: { style: "custom", custom: { hardDrop: ["KEYP", "<b>"] } },
    handling: { das: "7.5", sdf: 41, cancel: true },
  };
  const buffer = Buffer.from(`\ufeff${JSON.stringify(file)}`, "utf16le");
  await page.locator("[type=file]").setInputFiles({ name: "config.ttc", mimeType: "", buffer });
  await expect(page.locator(".ttc-report dl div")).toHaveText([
    "Repeat delay (DAS)125 ms",
    "Soft-drop speedInstant",
    "Hard dropP",
  ]);
  await expect(page.locator(".ttc-report")).toContainText('no key or button is called "<b>"');
  await expect(page.locator(".ttc-report")).toContainText("Not used here: cancel");
  await expectAccessible(page);
  await startGame(page);
  await page.keyboard.press("KeyP");
  await expect(stat(page, "pieces")).toHaveText("1");
});
