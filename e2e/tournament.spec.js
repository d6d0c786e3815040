import { readFileSync } from "node:fs";
import { countTones, PHONE } from "./harness/devices.js";
import { expectState, finishGame } from "./harness/play.js";
import { become } from "./harness/records.js";
import { expect, expectAccessible, test } from "./harness/test.js";
import { caller, identityOf, makeGuests } from "./harness/tournaments.js";

const PROJECTOR = { viewport: { width: 1920, height: 1080 } };

const next = (page) => page.getByRole("region", { name: "What happens next" });
const press = (scope, name) => scope.getByRole("button", { name, exact: true }).click();
const dialog = (page) => page.getByRole("dialog").last();

async function join(page, name) {
  await page.getByLabel("Your name").fill(name);
  await press(page, "Join");
  await expect(next(page)).toContainText("You are in");
}

function takeSeat(page) {
  return next(page).getByRole("link", { name: "Take your seat" }).click();
}

async function lose(loser, winner) {
  await expectState(loser, "playing");
  await finishGame(loser);
  await expect(winner.locator(".result")).toContainText("Victory");
}

test("a five-person cup is played from the QR code to the podium", async ({ newPlayer }) => {
  test.slow();
  const ada = await newPlayer(PHONE);
  await ada.goto(".");
  await ada.getByRole("link", { name: "Tournaments" }).click();
  await ada.getByRole("link", { name: "New tournament" }).click();
  await ada.getByLabel("Tournament name").fill("Office <Cup>");
  await ada.getByLabel("Your name").fill("Ada");
  await ada.getByLabel("Each match").selectOption("First to 1");
  await ada.getByRole("switch", { name: /List it publicly/ }).check();
  await ada.getByText("Rules and more").click();
  await ada.getByLabel("Time to turn up").selectOption("10 min");
  await press(ada, "Create the tournament");
  await expect(next(ada)).toContainText("You are in");

  const wall = await newPlayer(PROJECTOR);
  await wall.goto(await ada.getByRole("link", { name: "Projector" }).getAttribute("href"));
  const qr = wall.getByRole("img", { name: /QR code/ });
  await expect(qr).not.toHaveJSProperty("naturalWidth", 0);
  const scanned = new URL(await qr.evaluate(({ src }) => src)).searchParams.get("url");
  const [bo, cy, di, eve] = await Promise.all([1, 2, 3, 4].map(() => newPlayer(PHONE)));
  const tones = await countTones(eve);
  for (const [name, page] of Object.entries({ Bo: bo, Cy: cy, Di: di, "=Eve": eve })) {
    await page.goto(scanned);
    await join(page, name);
  }
  const names = wall.locator(".gathering bdi");
  await expect(names).toHaveText(["Ada", "Bo", "Cy", "Di", "=Eve"]);
  const size = await names.first().evaluate((name) => getComputedStyle(name).fontSize);
  expect(Number.parseFloat(size)).toBeGreaterThanOrEqual(43);
  await bo.goto(".");
  await expect(bo.locator(".cup-rows")).toContainText("Office <Cup>");
  await bo.locator(".cup-rows a").click();

  // Eve is called out of Practice, and one tap seats her.
  await eve.getByRole("link", { name: "Warm up" }).click();
  await expect(eve.locator(".well").first()).toBeVisible();
  const before = await tones();
  await press(ada, "Start now");
  await expect(eve).toHaveTitle(/Your match against Di is ready/);
  await expect.poll(tones).toBeGreaterThan(before);
  await expect(next(ada)).toContainText("You play the winner of Di vs =Eve");
  await expect(wall.locator(".wall-foot")).toContainText(/Up next.*Di.*Eve/);
  await press(eve, "Take your seat");
  await expect(eve.locator(".match-wait")).toContainText(
    /You have your seat.*Not here yet.*Walkover in/,
  );
  await expect(eve).not.toHaveTitle(/is ready/);
  await next(ada).getByRole("link", { name: "Watch", exact: true }).click();
  await expect(ada.locator(".match-wait")).toContainText("Waiting for the players");
  await takeSeat(di);
  await expect(wall.locator(".wall-score bdi")).toContainText([/Di|Eve/, /Di|Eve/]);
  await expect(wall.locator(".well")).toHaveCount(2);
  await lose(di, eve);

  // Nobody taps to go back, and meanwhile the other match is played.
  await Promise.all([bo, cy].map(takeSeat));
  await lose(bo, cy);
  await expect(next(di)).toContainText("You finished 5th");
  await expect(wall.locator(".tree")).toContainText("Semi-final");
  await Promise.all([ada, eve].map(takeSeat));
  await lose(ada, eve);
  await press(eve, "Back to the tournament");

  await di.setViewportSize({ width: 1280, height: 720 });
  await di.goto(`${scanned}?view=overlay`);
  await Promise.all([cy, eve].map(takeSeat));
  await expect(di.locator(".wall-score")).toContainText("Final");
  await expect(di.locator(".well")).toHaveCount(2);
  for (const ground of ["html", "body"]) {
    await expect(di.locator(ground)).toHaveCSS("background", /^rgba\(0, 0, 0, 0\) none/);
  }
  await lose(cy, eve);
  await press(eve, "Back to the tournament");
  await expect(next(eve)).toContainText("You are the champion");
  await expect(next(ada)).toContainText("You finished 3rd");
  await expect(wall.locator(".podium li")).toHaveText([/Eve1st/, /Cy2nd/, /(AdaBo|BoAda)3rd/]);

  const saved = ada.waitForEvent("download");
  await press(ada, "Standings (CSV)");
  expect(readFileSync(await (await saved).path(), "utf8")).toMatch(/^\uFEFF[^\uFEFF]*'=Eve/);
  await bo.setViewportSize({ width: 1280, height: 800 });
  const replays = bo.getByRole("link", { name: /^Watch replay/ });
  await expect(replays).toHaveCount(4);
  await replays.last().click();
  await expect(bo.locator(".well").first()).toBeVisible();
  await eve.goto(`player/${(await identityOf(eve)).id}`);
  await expect(eve.locator(".cup-rows")).toContainText(/Office <Cup>.*5 players1st/);
});

test("an organiser on a phone seeds, holds, decides, corrects, pauses and hands over", async ({
  newPlayer,
  server,
}) => {
  const [page, bo] = [await newPlayer(PHONE), await newPlayer(PHONE)];
  await page.goto("tournaments?new");
  await page.getByLabel("Your name").fill("Ola");
  await page.getByRole("switch", { name: /I play too/ }).uncheck();
  await press(page, "At a set time");
  await page.getByLabel("Check-in", { exact: true }).selectOption("From 60 min before");
  await page.getByText("Rules and more").click();
  await page.getByLabel("Time to turn up").selectOption("10 min");
  await press(page, "Create the tournament");
  await expect(next(page)).toContainText("Starts in");
  const path = `tournaments/${page.url().split("/").at(-1)}`;
  await bo.goto(page.url());
  await join(bo, "Bo");
  for (const guest of await makeGuests(page, ["Cy", "Di", "Eve", "Fay"])) {
    await caller(server, guest)("POST", `${path}/entrants`);
  }

  const entrants = page.locator(".entrant bdi");
  await page.locator(".entrant", { hasText: "Fay" }).click();
  await press(dialog(page), "Remove");
  await press(page.getByRole("dialog", { name: "Remove Fay?" }), "Remove");
  await expect(entrants).toHaveText(["Bo", "Cy", "Di", "Eve"]);
  await press(page, "By hand");
  await press(page, "Move Eve up");
  await expect(entrants).toHaveText(["Bo", "Cy", "Eve", "Di"]);
  await press(page, "Start now");
  await expect(next(bo)).toContainText(/Your match is ready.*Di.*(9:\d\d|10:00)/);

  const card = (pair) => page.locator(".cup-tabs").getByRole("button", { name: new RegExp(pair) });
  const rule = async (pair, action, statement) => {
    await card(pair).click();
    await press(dialog(page), action);
    const question = page.getByRole("dialog", { name: pair });
    await expect(question).toContainText(statement);
    // A long list scrolls, so a keyboard must be able to stop on it.
    for (const list of await question.getByRole("list").all()) {
      await list.focus();
      await expect(list).toBeFocused();
    }
    await press(question, action);
    await expect(page.getByRole("dialog")).toHaveCount(0);
  };
  await card("Bo vs Di").click();
  await press(dialog(page), "+2 min");
  await expect(next(bo).getByRole("timer")).toHaveText(/^1[12]:/);
  await dialog(page)
    .getByRole("switch", { name: /Featured match/ })
    .check();
  await expect(next(bo)).toContainText("Go to the featured seats");
  await expectAccessible(page);
  await press(dialog(page), "They are there: call it");
  await press(dialog(page), "Close");
  await takeSeat(bo);
  await expect(bo.locator(".match-wait")).toContainText("You have your seat");

  await rule("Cy vs Eve", "Give it to Cy", "No other match is undone");
  await press(page, "Pause");
  await expect(next(bo)).toContainText("The tournament is paused");
  await rule("Bo vs Di", "Give it to Bo", "No other match is undone");
  await press(page, "Go on");
  await expect(next(bo)).toContainText(
    /Final.*Your match is ready.*Given to Bo by the organiser.*Cy/,
  );
  await press(page, "Previous round");
  await rule("Cy vs Eve", "Give it to Eve", /undoes 1 later match:Bo vs CyFinal · is stopped/);
  await expect(next(bo)).toContainText(/Your match is ready.*Eve/);

  await press(page, "Share the controls");
  await page.getByLabel("Find a player").fill("bo");
  await press(dialog(page), "Make organiser");
  await expect(bo.getByRole("button", { name: "Pause" })).toBeVisible();
  await press(bo, "Withdraw");
  await press(dialog(bo), "Withdraw");
  await expect(next(page)).toContainText("Eve wins");
  await expect(bo).not.toHaveTitle(/is ready/);
});

test("a named room's weekly tournament fills its season table", async ({ page, server }) => {
  await page.goto("help");
  const [owner, bo] = await makeGuests(page, ["Ada", "Bo"]);
  const account = await caller(server, owner)("POST", "me/claim", {
    name: "Ada",
    password: "correct horse",
  });
  await become(page, account.token);
  await page.goto("rooms");
  await page.getByLabel("Name of the room").fill("friday");
  await page.keyboard.press("Enter");

  await press(page, "Hold one every week");
  await press(dialog(page), "Round robin");
  await page.getByLabel("Day", { exact: true }).selectOption("Friday");
  await page.getByLabel("Time", { exact: true }).fill("19:30");
  await page.getByLabel("Time zone").selectOption("Asia/Seoul");
  await press(dialog(page), "Save");
  const panel = page.locator(".weekly");
  await expect(panel).toContainText("Every Friday at 19:30 (Asia/Seoul)");
  await panel.getByRole("link", { name: /friday Cup/ }).click();
  await press(page, "Join as Ada");
  await expect(next(page)).toContainText("You are in");
  await caller(server, bo)("POST", `tournaments/${page.url().split("/").at(-1)}/entrants`);
  await press(page, "Start now");
  await page
    .locator(".under-way")
    .getByRole("button", { name: /Ada vs Bo/ })
    .click();
  await press(dialog(page), "Give it to Ada");
  await press(page.getByRole("dialog", { name: "Ada vs Bo" }), "Give it to Ada");
  await expect(page.locator(".standings tbody tr")).toHaveText([/^1Ada1–01/, /^2Bo0–10/]);

  await page.getByRole("link", { name: "friday", exact: true }).click();
  await expect(panel.locator("tbody tr")).toHaveText([/^1Ada.*10$/, /^2Bo.*7$/]);
  await expect(panel.locator(".cup-rows li")).toHaveText([/Won by Ada/]);
});

test("a double bracket of 32 is legible on the wall, and opens at one's own match on a phone", async ({
  newPlayer,
  server,
}) => {
  const [wall, phone] = [await newPlayer(PROJECTOR), await newPlayer(PHONE)];
  await phone.goto("help");
  const names = Array.from({ length: 32 }, (_, index) => `Player ${index + 1}`);
  const guests = await makeGuests(phone, names);
  const organiser = caller(server, guests[0]);
  const { id } = await organiser("POST", "tournaments", { name: "Cup", format: "double" });
  for (const guest of guests) await caller(server, guest)("POST", `tournaments/${id}/entrants`);
  await organiser("POST", `tournaments/${id}/start`);

  await wall.goto(`t/${id}?view=projector`);
  const seen = new Set();
  for (const slide of ["1/2", "2/2"]) {
    await expect(wall.locator(".wall-head")).toContainText(slide);
    const lines = await wall.locator(".tree .line:not(.unknown) bdi").evaluateAll((all) =>
      all.map((name) => ({
        text: name.textContent,
        size: Number.parseFloat(getComputedStyle(name).fontSize) / innerHeight,
        whole:
          name.scrollWidth <= name.clientWidth &&
          name.getBoundingClientRect().bottom <= innerHeight,
      })),
    );
    expect(lines.filter(({ size, whole }) => size < 0.04 || !whole)).toEqual([]);
    for (const { text } of lines) seen.add(text);
  }
  expect([...seen].sort()).toEqual(names.toSorted());

  const { matches } = await organiser("GET", `tournaments/${id}`);
  const first = matches.filter(({ bracket, round }) => bracket === "winners" && round === 1);
  for (const { id: match, players } of first) {
    await organiser("PUT", `tournaments/${id}/matches/${match}`, { winner: players[0] });
  }
  await become(phone, guests[20].token);
  await phone.goto(`t/${id}`);
  await expect(phone.locator(".round-picker option:checked")).toHaveText("Losers' round 1");
  await expect(phone.locator(".cup-tabs .match-card").first()).toContainText("Player 21");
  expect(await phone.evaluate(() => document.documentElement.scrollWidth)).toBe(
    PHONE.viewport.width,
  );
  await expectAccessible(phone);
});
