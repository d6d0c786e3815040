import { PHONE } from "./harness/devices.js";
import { dropPiece, finishGame, hostRoom, readyUp, say } from "./harness/play.js";
import { become } from "./harness/records.js";
import { expect, expectAccessible, test } from "./harness/test.js";

const FAILED_CONNECTION = /WebSocket connection|net::ERR_/;

test("a lobby rides out a kill in mid-match and a SIGTERM, and a newcomer is offered a name", async ({
  page,
  newPlayer,
  server,
  consoleErrors,
}) => {
  consoleErrors.allow(FAILED_CONNECTION);
  const invite = await hostRoom(page, "previews=3");
  await say(page, "before you came");
  const guest = await newPlayer();
  await guest.goto(invite);
  await expect(guest.getByLabel("What shall we call you?")).toBeVisible();
  await guest.getByLabel("What shall we call you?").fill("Bo");
  await guest.keyboard.press("Enter");
  await expect(page.locator(".member .name").last()).toHaveText("Bo");
  for (const each of [page, guest]) await expect(each.locator(".name-offer")).toHaveCount(0);
  await readyUp(page, guest);
  await finishGame(guest);
  for (const each of [page, guest])
    await each.getByRole("button", { name: "Room", exact: true }).click();
  await readyUp(page, guest);
  await dropPiece(page);

  for (const signal of ["SIGKILL", "SIGTERM"]) {
    await server.stop(signal);
    await expect(guest.locator(".banner")).toContainText("Reconnecting");
    await server.start();
    for (const each of [page, guest]) {
      await expect(each.locator(".banner")).toBeEmpty();
      await expect(each.locator(".news")).toContainText("The match under way was lost");
      await expect(each.locator(".member").first()).toContainText(/Host.*1 win/);
      await expect(each).toHaveURL(invite);
    }
    await say(guest, `after ${signal}`);
    await expect(page.getByRole("log")).toContainText(
      new RegExp(`before you came.*after ${signal}`),
    );
  }
  await readyUp(page, guest);
  await expect(page.locator(".tray.next").first()).toHaveAttribute("data-pieces", /^\w{3}$/);
  await dropPiece(guest);
});

test("two friends whose room is gone meet again in one new room", async ({ page, newPlayer }) => {
  const friend = await newPlayer();
  for (const each of [page, friend]) {
    await each.goto("r/A2345678");
    await each.getByRole("link", { name: "New room" }).click();
  }
  await expect(page.locator(".lobby")).toContainText("Players · 2 of 2");
});

test("a club makes a named room with a password, plays in it, and manages it", async ({
  page,
  newPlayer,
  server,
  consoleErrors,
}) => {
  consoleErrors.allow(/status of 40[04]/);
  const claim = { name: "Ada", password: "correct horse" };
  const claimed = await page.request.post(`${server.directUrl}api/v1/me/claim`, { data: claim });
  await page.goto("help");
  await become(page, (await claimed.json()).token);
  await page.goto("room/금요일");
  await page.getByRole("link", { name: "Make a named room" }).click();
  await expect(page.getByLabel("Name of the room")).toHaveValue("금요일");
  await page.getByLabel("Name of the room").fill("a/b");
  await page.keyboard.press("Enter");
  await expect(page.locator(".bad")).toContainText("A room's name has");
  await page.getByLabel("Name of the room").fill("금요일 Club");
  await page.getByLabel("Password, if you want one").fill("open sesame");
  await page.getByLabel("Description").fill("Fridays from eight. <b>Bring snacks</b>");
  await page.keyboard.press("Enter");
  await expect(page.locator(".named-head")).toContainText("<b>Bring snacks</b>");
  const link = await page.getByLabel("Invite link", { exact: true }).inputValue();
  expect(decodeURI(link)).toBe(`${server.url}room/금요일 Club`);

  const guest = await newPlayer(PHONE);
  await guest.goto(link);
  await expect(guest.getByLabel("Room password")).toBeFocused();
  await guest.goto(`r/${await page.locator(".room-code").textContent()}?view=projector`);
  await expect(guest.getByLabel("Room password")).toBeFocused();
  await guest.goto("room/금요일club");
  for (const password of ["a wrong one", "open sesame"]) {
    const words = password === "open sesame" ? "not this room's password" : "only once";
    await expect(guest.locator(".notice")).toContainText(words);
    await guest.getByLabel("Room password").fill(password);
    await guest.keyboard.press("Enter");
  }
  await expect(guest).toHaveURL(link);
  await expect(guest.locator(".named-head")).toContainText("Ada");
  await guest.getByRole("button", { name: /^Stay / }).tap();
  await guest.reload();
  await readyUp(page, guest);
  await finishGame(guest);
  for (const each of [page, guest])
    await each.getByRole("button", { name: "Room", exact: true }).click();
  await expect(guest.locator(".name-offer")).toHaveCount(0);
  await expect(guest.getByRole("list", { name: "Tonight" })).toHaveText("1Ada1");
  await guest.getByRole("button", { name: "All time" }).tap();
  await expect(guest.getByRole("list", { name: "All time" })).toHaveText("1Ada1");
  await expectAccessible(page);

  await page.getByRole("button", { name: "Edit" }).click();
  await page.getByRole("button", { name: /^Let .* host$/ }).click();
  await expect(guest.locator(".named-head")).toContainText("You can host");
  await expectAccessible(page);
  await page.getByLabel("Description").fill("Now from nine");
  await page.keyboard.press("Enter");
  await expect(guest.locator(".named-head")).toContainText("Now from nine");

  await page.goto("rooms");
  await expect(page.locator(".own-rooms li")).toContainText("Now from nine");
  await expectAccessible(page);
  await page.getByRole("button", { name: /^Edit/ }).click();
  for (const _ of ["ask", "confirm"])
    await page.getByRole("button", { name: "Delete the room" }).last().click();
  await expect(guest.locator(".notice")).toContainText("This room has been removed");
  await expect(page.locator(".own-rooms li")).toHaveCount(0);
});
