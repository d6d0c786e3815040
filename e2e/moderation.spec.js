// A teacher runs a club from a phone.

import { PHONE } from "./harness/devices.js";
import { hostRoom, say, startGame } from "./harness/play.js";
import { playSolo } from "./harness/records.js";
import { expect, expectAccessible, test } from "./harness/test.js";

const PASSWORD = "correct horse";

const button = (place, name) => place.getByRole("button", { name, exact: true });
const dialog = (page) => page.getByRole("dialog").last();
const chat = (page) => page.getByRole("log");
const openTab = (page, name) => page.locator(".admin-tabs").getByText(name).click();

async function signUp(page, name) {
  const form = page.locator("form", { has: page.locator("[autocomplete=new-password]") });
  await form.getByLabel("Name").fill(name);
  await form.getByLabel("Password").fill(PASSWORD);
  await form.getByRole("button").click();
}

/** Follows the link that the server has printed. */
async function firstModerator(newPlayer, server) {
  const page = await newPlayer(PHONE);
  await expect.poll(() => server.output).toContain("admin#key=");
  await page.goto(server.output.match(/admin#key=\S+/)[0]);
  await signUp(page, "Teacher");
  await expect(page.getByText("All is well")).toBeVisible();
  expect(page.url()).not.toContain("key=");
  return page;
}

/** Gives one of the reasons on offer, and carries the action out. */
async function confirm(page, reason) {
  const asking = page.locator(".admin-ask");
  await button(asking, reason).click();
  await asking.locator("form button").last().click();
  await expect(asking).toHaveCount(0);
}

test.beforeEach(({ consoleErrors }) => consoleErrors.allow(/status of 40[0139]/));

test("a line is reported in two taps, deleted, and its speaker muted until that is undone", async ({
  page: ada,
  newPlayer,
  server,
}) => {
  const [teacher, rude] = [await firstModerator(newPlayer, server), await newPlayer()];
  await rude.goto(await hostRoom(ada));
  await say(rude, "you <b>toad</b>");
  await chat(ada).getByRole("button").click();
  await expectAccessible(ada);
  await button(ada, "Send the report").click();
  await expect(ada.getByText("The moderators have your report")).toBeVisible();

  await teacher.reload();
  await expect(teacher.locator("blockquote")).toHaveText("you <b>toad</b>");
  await expectAccessible(teacher);
  await button(teacher, "Delete the line").click();
  await confirm(teacher, "Abuse");
  for (const page of [ada, rude]) await expect(chat(page)).not.toContainText("toad");

  await button(teacher, "Take action").click();
  await button(teacher, "Ban").click();
  await expect(dialog(teacher)).toContainText("2 other players use this address");
  await teacher.keyboard.press("Escape");
  await button(teacher, "Mute").click();
  await confirm(teacher, "Abuse");
  await say(rude, "again");
  await expect(rude.getByText("A moderator has muted you")).toBeVisible();

  await button(dialog(teacher), "Undo").click();
  await confirm(teacher, "A mistake");
  await say(rude, "sorry");
  await expect(chat(ada)).toContainText("sorry");
  await chat(ada).getByRole("button").click();
  await button(ada, "Delete for everyone").click();
  await expect(chat(rude)).not.toContainText("sorry");
});

test("policies and an announcement reach an open room, in its reader's language", async ({
  page: ada,
  newPlayer,
  server,
}) => {
  const teacher = await firstModerator(newPlayer, server);
  const yui = await newPlayer({ locale: "ja-JP" });
  await yui.goto(await hostRoom(ada));
  await openTab(teacher, "Policies");
  await teacher.getByLabel("What players may say").selectOption("Set phrases only");
  await teacher.getByLabel("Chat log").selectOption("7 days");
  await expectAccessible(teacher);
  await button(teacher, "Save the changes").click();
  await confirm(teacher, "House rules");
  await expect(ada.getByText("Moderators keep this chat for 7 days.")).toBeVisible();
  await ada.getByLabel("Choose a phrase").selectOption("Thanks!");
  await button(ada, "Send").click();
  await expect(chat(yui)).toContainText("ありがとう！");

  await button(teacher, "Announce").click();
  await teacher.getByLabel("Message").fill("Five more minutes");
  await confirm(teacher, "News");
  await expect(ada.locator(".call")).toContainText("Five more minutes");

  await openTab(teacher, "Rooms");
  await button(teacher.getByRole("region", { name: "Open rooms" }), "Close").click();
  await confirm(teacher, "No longer needed");
  await expect(ada.getByText("A moderator has closed this room.")).toBeVisible();
  await openTab(teacher, "Log");
  await expect(teacher.getByText("Set phrases only")).toBeVisible();
});

test("a program's score is marked with its evidence, and stays until a moderator removes it", async ({
  page,
  newPlayer,
  server,
}) => {
  const teacher = await firstModerator(newPlayer, server);
  await page.goto("help");
  // All of its keys are in one message, so its pace does not depend on this machine's.
  await playSolo(page, [{ name: "Script", soft: 130 }]);
  const card = teacher.getByRole("article");
  await expect(card).toContainText("key presses a second (marked above 40)", { timeout: 20_000 });
  await page.goto("scores?mode=marathon");
  await expect(page.locator(".standings tbody tr")).toHaveCount(1);

  await button(card, "Remove the score").click();
  await confirm(teacher, "Cheating");
  await expect(card).toContainText("Off the tables");
  await card.getByRole("link", { name: /^From/ }).first().click();
  await expect(teacher.locator("canvas").first()).toBeVisible();
});

test.describe("with accounts only, by invitation", () => {
  test.use({ serverFlags: ["--accounts-only", "--sign-up", "invitation"] });

  test("a visitor is asked to sign in, and an invitation leads to a game", async ({
    page,
    newPlayer,
    server,
  }) => {
    const teacher = await firstModerator(newPlayer, server);
    await page.goto("play/marathon");
    await expect(page.getByText("Only accounts can play here")).toBeVisible();
    await expect(page.getByText("A new account needs an invitation link")).toBeVisible();

    await openTab(teacher, "Policies");
    await expect(teacher.getByLabel("Accounts only")).toBeDisabled();
    await button(teacher, "New invitation").click();
    await confirm(teacher, "New members");
    await page.goto(await teacher.locator(".secret").textContent());
    await signUp(page, "Ada");
    await expect(page.getByText("You are signed in")).toBeVisible();
    await startGame(page);
    await page.goto("admin");
    await expect(page.getByText("This page is for moderators")).toBeVisible();
  });
});
