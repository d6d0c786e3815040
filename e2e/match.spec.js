import {
  dropPiece,
  expectState,
  finishGame,
  hostRoom,
  playUntil,
  readyUp,
  stat,
  watchEngine,
} from "./harness/play.js";
import { expect, test } from "./harness/test.js";

const headline = (page) => page.locator(".result h2");
const opponent = (page, figure) => page.locator(`.board:not(.own) [data-figure="${figure}"]`);

test("two friends and a late spectator finish a match, asking no other origin for anything", async ({
  page,
  newPlayer,
  server,
}) => {
  const [guest, watcher] = [await newPlayer(), await newPlayer()];
  const hosts = new Set();
  for (const each of [page, guest, watcher]) {
    each.on("request", (request) => hosts.add(new URL(request.url()).host));
    each.on("websocket", (socket) => hosts.add(new URL(socket.url()).host));
  }

  await page.goto(".");
  await page.getByRole("link", { name: "Play a friend" }).click();
  const invite = await page.getByLabel("Invite link", { exact: true }).inputValue();
  await expect(page).toHaveURL(invite);
  await expect(page.locator(".qr")).not.toHaveJSProperty("naturalWidth", 0);
  await guest.goto(invite);
  await readyUp(page, guest);
  const previews = await page.locator(".own .next").getAttribute("data-pieces");
  await expect(guest.locator(".own .next")).toHaveAttribute("data-pieces", previews);

  await playUntil(page, { attack: 1 }, { quads: true });
  const score = await stat(page, "score").textContent();
  await expect(opponent(guest, "score")).toHaveText(score);
  await expect(guest.locator(".own .meter")).not.toHaveAttribute("data-lines", "0");

  await watcher.goto(invite);
  await expect(opponent(watcher, "score").first()).toHaveText(score);
  await expect(watcher.locator(".board")).toHaveCount(2);

  await finishGame(guest);
  await expect(headline(page)).toHaveText("Victory");
  await expect(headline(guest)).toHaveText("Defeat");
  await expect(headline(watcher)).toHaveText(/ wins$/);
  await expect(page.locator(".reason")).toHaveText(/No room|too high|garbage/);
  await expect(page.locator(".reason")).toContainText(await guest.locator(".reason").textContent());
  await expect(page.locator("#announcer")).toContainText("Victory");

  for (const player of [page, guest]) await player.getByRole("button", { name: "Rematch" }).click();
  for (const each of [page, guest, watcher]) await expectState(each, "playing");
  expect([...hosts]).toEqual([new URL(server.url).host]);
});

test("a match of two rounds shows its pips, and leaving it is a loss", async ({
  page,
  newPlayer,
}) => {
  const guest = await newPlayer();
  await guest.goto(await hostRoom(page, "first_to=2"));
  await readyUp(page, guest);
  await expect(async () => {
    await guest.keyboard.press("Space");
    expect(await page.locator(".pips .won").count()).toBe(1);
  }).toPass({ intervals: [70] });
  await expect(page.getByRole("img", { name: "1 of 2 rounds won" })).toBeVisible();
  await expectState(guest, "playing");

  await guest.getByRole("link", { name: "Home" }).click();
  await guest.getByRole("button", { name: "Leave" }).click();
  await expect(headline(page)).toHaveText("Victory");
  await expect(page.locator(".reason")).toContainText("Left the game");
});

test("Back asks before it forfeits, and a closed tab's match can be reopened", async ({
  page,
  newPlayer,
}) => {
  const guest = await newPlayer();
  await page.goto(".");
  await page.getByRole("link", { name: "Play a friend" }).click();
  await expect(page).toHaveURL(/\/r\//);
  const invite = page.url();
  await guest.goto(invite);
  await readyUp(page, guest);

  await page.evaluate(() => history.back());
  await page.getByRole("button", { name: "Cancel" }).click();
  await expect(page).toHaveURL(invite);
  await dropPiece(page);

  // The guest came by the link, so Back would leave the site.
  await dropPiece(guest);
  await guest.evaluate(() => history.back());
  await guest.getByRole("button", { name: "Cancel" }).click();
  const asked = guest.waitForEvent("dialog");
  await guest.close({ runBeforeUnload: true });
  await (await asked).dismiss();

  await dropPiece(guest);
  const reopened = await guest.context().newPage();
  await guest.close();
  await expect(page.locator(".board:not(.own) .plate")).toContainText("Reconnecting");
  await reopened.goto(invite);
  await expect(stat(reopened, "pieces")).not.toHaveText("0");
  await dropPiece(reopened);
});

test("beating a bot offers the next level", async ({ page }) => {
  // The test's own stacker loses now and then.
  do {
    await page.goto("play/versus?bot=1");
    await expectState(page, "playing");
    await playUntil(page, { pieces: 2000 }, { quads: true });
  } while ((await headline(page).textContent()) !== "Victory");
  await page.getByRole("button", { name: "Harder bot" }).click();
  await expectState(page, "playing");
  await expect(page.locator(".board:not(.own) .plate .name")).toHaveText("Moss");
});

test("one click plays a bot, to a result", async ({ page }) => {
  await page.goto(".");
  await page.getByRole("button", { name: "3", exact: true }).click();
  await page.getByRole("link", { name: "Play a bot" }).click();
  await expectState(page, "playing");
  await expect(page.locator(".board:not(.own) .plate .badge")).toHaveText("Bot");
  await expect(opponent(page, "pieces")).not.toHaveText("0");
  await page.keyboard.press("Escape");
  await expectState(page, "paused");
  await page.getByRole("button", { name: "Resume" }).click();
  await expectState(page, "playing");
  await finishGame(page);
  await expect(headline(page)).toHaveText("Defeat");
  await page.keyboard.press("Enter");
  await expectState(page, "playing");
});

test("quick match finds a player who is warming up, and changes both ratings", async ({
  page,
  newPlayer,
}) => {
  await page.goto(".");
  await page.getByRole("link", { name: "Quick match" }).click();
  await page.locator(".searching").getByRole("link", { name: "Practice" }).click();
  await expect(page.locator(".search-strip")).toBeVisible();
  const rival = await newPlayer();
  await rival.goto("quick");
  await expect(page).toHaveURL(/\/r\//);
  await expect(page.getByRole("img", { name: "0 of 3 rounds won" })).toHaveCount(2);
  await expect(page.locator(".search-strip")).toHaveCount(0);

  await finishGame(rival);
  await expect(page.locator(".rating")).toHaveText(/Rating \d+\?\+\d+/);
  await expect(rival.locator(".rating")).toHaveText(/Rating \d+\?−\d+/);

  await page.reload();
  await expect(page.getByRole("link", { name: "Next opponent" })).toBeVisible();
  await rival.getByRole("button", { name: "Rematch" }).click();
  await expect(page.locator(".result")).toContainText("wants a rematch");
});

test("a search outlasts a restart, and stops in a friend's room", async ({
  page,
  newPlayer,
  server,
  consoleErrors,
}) => {
  consoleErrors.allow(/WebSocket connection|net::ERR_/);
  await page.goto("quick");
  await expect(page.locator(".clock")).not.toHaveText("0:00");
  await server.stop("SIGTERM");
  await expect(page.getByRole("heading", { name: "Reconnecting" })).toBeVisible();
  await server.start();
  await expect(page.getByRole("heading", { name: "Finding an opponent" })).toBeVisible();

  await page.getByRole("link", { name: "Home" }).click();
  await page.getByRole("link", { name: "Play a friend" }).click();
  await expect(page).toHaveURL(/\/r\//);
  await page.reload();
  await expect(page.locator(".search-strip")).toBeVisible();
  await (await newPlayer()).goto(page.url());
  await expect(page.locator(".toast")).toContainText("search for an opponent has stopped");
  await expect(page.locator(".search-strip")).toHaveCount(0);
});

test("in a crowd one picks a target, falls with a place, and watches on", async ({
  page,
  newPlayer,
}) => {
  const invite = await hostRoom(page, "seats=6");
  await page.getByLabel("Bot level").selectOption({ index: 1 });
  for (let bots = 0; bots < 5; bots++) await page.getByRole("button", { name: "Add bot" }).click();
  const wall = await newPlayer();
  await wall.goto(`${invite}?view=projector`);
  await expect(wall.locator(".join-card .room-code")).toHaveText(invite.split("/").pop());
  await readyUp(page);

  const names = ["Moss", "Moss #2", "Moss #3", "Moss #4", "Moss #5"];
  await expect(page.locator(".small-well .name:has(.icon)")).toHaveText(names);
  await expect(page.locator(".small-well.marked")).toHaveCount(1);
  await page.keyboard.press("t");
  await expect(page.getByRole("button", { name: "Target: payback" })).toBeVisible();
  await expect(wall.locator(".small-well")).toHaveCount(6);
  await expect(wall.locator(".join-line")).toBeVisible();
  await expect(wall.locator(".arena-bar").getByRole("button")).toHaveCount(0);

  await watchEngine(page);
  while (await page.evaluate(() => !seen.board.ending))
    await page.keyboard.press("Space", { delay: 70 });
  await expect(wall.locator(".small-well.fallen .place").first()).toHaveText("6");
  await expect(page.locator(".board:not(.own)")).toBeVisible();
  const chosen = page.locator(".small-well").last();
  await chosen.click();
  await expect(chosen).toHaveClass(/marked/);
  await expect(opponent(page, "pieces")).not.toHaveText("0");
});

test("one's own invite in a second tab asks for a seat, and a projector is nobody", async ({
  page,
  context,
}) => {
  const invite = await hostRoom(page, "winner_stays=true");
  const [wall, second] = [await context.newPage(), await context.newPage()];
  await wall.goto(`${invite}?view=projector`);
  await expect(wall.locator(".join-card li")).toHaveCount(1);
  await second.goto(invite);
  await expect(second.locator(".news")).toContainText("in another tab");
  await expect(page.locator(".member:not(.open)")).toHaveCount(2);
  await expect(page.getByText("Players · 1 of 2")).toBeVisible();
  await second.getByRole("button", { name: "Take a second seat" }).click();
  await expect(page.getByText("Players · 2 of 2")).toBeVisible();

  await page.getByRole("button", { name: "Add bot" }).click();
  await page.getByRole("button", { name: "Options for Pip" }).click();
  await page.getByRole("dialog").getByRole("combobox").first().selectOption("4 · Twist · Strong");
  await expect(page.getByRole("dialog", { name: "Twist" })).toBeVisible();
  await page.keyboard.press("Escape");
  await expect(wall.locator(".next-up li")).toHaveText(["Twist"]);
  await wall.close();
  await readyUp(page, second);
  await dropPiece(second);
  await expect(opponent(page, "pieces")).toHaveText("1");
});
