import { countTones, hideTab, PHONE, showTab } from "./harness/devices.js";
import {
  dropPiece,
  expectState,
  finishGame,
  hostRoom,
  openOptions,
  readyUp,
  say,
} from "./harness/play.js";
import { expect, test } from "./harness/test.js";

async function rename(page, index, name) {
  await openOptions(page, index);
  await page.getByLabel("Your name").fill(name);
  await page.getByRole("button", { name: "Save" }).click();
}

test("two fresh browsers open one link that carries first to 5, and meet", async ({
  page,
  newPlayer,
}) => {
  await hostRoom(page);
  await page.getByLabel("First to").selectOption("5");
  await expect(page.getByLabel("First to").locator("[selected]")).toHaveText("5");
  await page.getByText("More rules").click();
  await page.getByRole("switch", { name: "Strict timing" }).check();
  await expect(page.getByRole("switch", { name: "Strict timing" })).toHaveAttribute("checked");
  await page.getByRole("button", { name: "Copy as a link" }).click();
  await page.getByLabel("Say something").press("ControlOrMeta+v");
  const link = await page.getByLabel("Say something").inputValue();
  expect(link).toContain("first_to=5");

  const players = [await newPlayer(), await newPlayer()];
  for (const player of players) await player.goto(link);
  await expect(players[1].locator(".lobby")).toContainText("Players · 2 of 2");
  await expect(
    players[1]
      .locator(".badge", { hasText: "Strict timing" })
      .or(players[1].locator("[data-key='Strict timing'][checked]")),
  ).toBeAttached();
  await readyUp(...players);
  expect(players[0].url()).toBe(players[1].url());
  expect(players[0].url()).not.toBe(page.url());
  await expect(players[1].getByRole("img", { name: "0 of 5 rounds won" })).toHaveCount(2);
});

test("a link with a senseless setting names it", async ({ page }) => {
  await page.goto("new?first_to=99");
  await expect(page.locator(".notice")).toContainText("first_to");
});

test("a room is found on the home page if public, and by its code as people type it", async ({
  page,
  newPlayer,
}) => {
  const invite = await hostRoom(page);
  const code = invite.split("/").pop();
  const guest = await newPlayer();
  await guest.goto(".");
  await expect(guest.getByText("No public rooms")).toBeVisible();
  await guest.getByLabel("Room code").fill(` ${code.slice(0, 4)} ${code.slice(4)}`.toLowerCase());
  await guest.keyboard.press("Enter");
  await expect(guest).toHaveURL(invite);

  await page.getByRole("switch", { name: "Public room" }).check();
  await expect(guest.getByText("Public room")).toBeVisible();
  await expect(guest.getByRole("switch")).toHaveCount(0);
  await guest.getByRole("link", { name: "Home" }).click();
  await expect(guest.locator(`a[href="r/${code}"]`)).toBeVisible();

  await guest.goto("r/A2222222");
  await expect(guest.getByRole("heading", { name: "Room not found" })).toBeVisible();
});

test("names and chat stay text, and the host can mute, hand over and be removed", async ({
  page,
  newPlayer,
}) => {
  const guest = await newPlayer();
  await guest.goto(await hostRoom(page));
  await rename(guest, 1, "<b>Ada</b>");
  await say(guest, "<i>hello</i>");
  await expect(page.getByRole("log")).toHaveText("<b>Ada</b> <i>hello</i>");
  await rename(guest, 1, "x".repeat(21));
  await expect(guest.locator(".toast")).toContainText("1 to 20 characters");

  await openOptions(page, 1);
  await page.getByRole("switch", { name: "Mute for everyone" }).check();
  await expect(guest.locator(".members")).toContainText("Muted");
  await say(guest, "anyone?");
  await expect(guest.locator(".toast")).toHaveText("The host has muted you.");

  await page.getByRole("button", { name: "Make host" }).click();
  await expect(guest.getByLabel("First to")).toBeVisible();
  await openOptions(guest, 0);
  await guest.getByRole("button", { name: "Remove" }).click();
  await expect(page.getByText("The host removed you from the room.")).toBeVisible();
});

test("both players see a handicap, in the lobby and in the match", async ({ page, newPlayer }) => {
  const guest = await newPlayer();
  await guest.goto(await hostRoom(page));
  await openOptions(page, 0);
  await page.getByLabel("Attack sent").selectOption("×0.5");
  await page.keyboard.press("Escape");
  await expect(guest.locator(".member .handicap")).toHaveText("Attack ×0.5");
  await readyUp(page, guest);
  for (const each of [page, guest])
    await expect(each.locator(".plate .handicap")).toHaveText("Attack ×0.5");
});

test("the winner stays, and the next in the queue takes the loser's seat", async ({
  page,
  newPlayer,
}) => {
  const invite = await hostRoom(page, "winner_stays=true");
  const [loser, next] = [await newPlayer(), await newPlayer()];
  await loser.goto(invite);
  await expect(page.getByText("Players · 2 of 2")).toBeVisible();
  await next.goto(invite);
  await expect(page.getByRole("heading", { name: "Next up" })).toBeVisible();
  await readyUp(page, loser);
  await finishGame(loser);

  await expect(loser.getByRole("button", { name: "Leave the queue" })).toBeVisible();
  await expect(next.locator(".result")).toContainText("It is your turn");
  for (const each of [page, next]) await each.locator(".result .primary").click();
  await expectState(next, "playing");
  await expect(next.locator(".board.own")).toBeVisible();
  await expect(loser.locator(".board.own")).toHaveCount(0);
});

test("a redraw keeps the focus, a selection and a half-made click", async ({ page, newPlayer }) => {
  const invite = await hostRoom(page, "seats=4");
  const field = page.getByLabel("Say something");
  await field.fill("half a line");
  await field.evaluate((input) => input.setSelectionRange(2, 6));
  await (await newPlayer()).goto(invite);
  await expect(page.getByText("Players · 2 of 4")).toBeVisible();
  await expect(field).toBeFocused();
  await page.keyboard.type("!");
  await expect(field).toHaveValue("ha! line");

  await page.getByRole("button", { name: "I'm ready" }).hover();
  await page.mouse.down();
  await (await newPlayer()).goto(`${invite}?watch`);
  await expect(page.getByRole("heading", { name: "Watching" })).toBeVisible();
  await page.mouse.up();
  await expect(page.locator(".member .badge.good")).toHaveText("Ready");
});

test("a match calls a hidden tab, and its result tells what changes in the room", async ({
  page,
  newPlayer,
}) => {
  const guest = await newPlayer();
  const tones = await countTones(guest);
  await guest.goto(await hostRoom(page));
  await guest.getByRole("button", { name: "I'm ready" }).click();
  await hideTab(guest);
  const tonesBefore = await tones();
  await page.getByLabel("Say something").fill("good lu");
  await page.getByRole("button", { name: "I'm ready" }).click();
  await expect(guest).toHaveTitle(/Your match has started/);
  await expect.poll(tones).toBeGreaterThan(tonesBefore);
  await showTab(guest);
  await expect(guest).toHaveTitle(/^Room/);
  await expectState(page, "playing");
  await dropPiece(page);

  await page.getByRole("button", { name: "Chat" }).click();
  await expect(page.getByLabel("Say something")).toHaveValue("good lu");
  await page.getByRole("button", { name: "People" }).click();
  await openOptions(page, 1);
  await page.getByRole("switch", { name: "Mute for everyone" }).check();
  await page.keyboard.press("Escape");
  await finishGame(guest);

  const [drawer, panel] = await Promise.all(
    [".drawer", ".result"].map((part) => page.locator(part).boundingBox()),
  );
  expect(drawer.x + drawer.width).toBeLessThanOrEqual(panel.x);
  await page.getByRole("button", { name: "Room" }).click();
  await page.reload();
  await expect(page.locator(".members")).toContainText("Muted");
  await page.getByLabel("First to").selectOption("5");
  await openOptions(page, 1);
  await page.getByLabel("Attack sent").selectOption("×0.1");
  await expect(guest.locator(".result .changes li")).toHaveText(["First to: 5", /Attack ×0.1$/]);
  // A long list scrolls, so a keyboard must be able to stop on it.
  await guest.locator(".result .changes ul").focus();
  await expect(guest.locator(".result .changes ul")).toBeFocused();
  await page.getByRole("button", { name: "Make host" }).click();
  await expect(guest.locator(".result")).toContainText("You are now the host.");
});

test("two who share a name differ in the chat, and a line stays in its box", async ({
  page,
  newPlayer,
}) => {
  const guest = await newPlayer(PHONE);
  await guest.goto(await hostRoom(page));
  for (const [index, each] of [page, guest].entries()) {
    await rename(each, index, "Sam");
    await expect(each.locator(".member .name").nth(index)).toHaveText("Sam");
    await say(each, "it is me");
  }
  const lines = page.getByRole("log").locator("p");
  await expect(lines).toHaveCount(2);
  await expect(lines.first().getByRole("img")).toHaveAccessibleName("Member 1, Host");
  await expect(lines.last().getByRole("img")).toHaveAccessibleName("Member 2");

  await say(guest, "a");
  await expect(lines).toHaveCount(3);
  const box = await lines.nth(1).boundingBox();
  // Less the row of pixels that the two lines share.
  const clip = { ...box, height: box.height - 1 };
  const above = await page.screenshot({ clip });
  // Put in directly, so that the box is tested whatever the server lets through.
  await lines
    .last()
    .locator("[dir]")
    .evaluate((text) => text.replaceChildren(`a${"\u0301\u0308".repeat(12)}`.repeat(8)));
  expect((await page.screenshot({ clip })).equals(above)).toBe(true);
});

test.describe("a server with a password, under a base path", () => {
  test.use({ serverFlags: ["--password", "open sesame", "--base-path", "/games/blocks"] });

  test("asks for it, and then everything works", async ({ page, consoleErrors }) => {
    consoleErrors.allow(/401/);
    await page.goto("games/blocks");
    await page.getByLabel("Server password").fill("guess");
    await page.keyboard.press("Enter");
    await expect(page.getByRole("alert")).toHaveText("That is not this server's password.");
    await page.getByLabel("Server password").fill("open sesame");
    await page.keyboard.press("Enter");
    await page.getByRole("link", { name: "Play a friend" }).click();
    await expect(page.getByLabel("Invite link", { exact: true })).toHaveValue(
      /\/games\/blocks\/r\/\w+$/,
    );
  });
});
