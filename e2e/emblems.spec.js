import { hostRoom, say } from "./harness/play.js";
import { expect, expectAccessible, test } from "./harness/test.js";

test("a chosen emblem reaches another player's lobby and chat", async ({ page, newPlayer }) => {
  await hostRoom(page);
  const account = await page.context().newPage();
  await account.goto("account");
  const own = account.locator(".player-banner > .avatar");
  const given = await own.innerHTML();
  await account.getByRole("button", { name: "Change emblem" }).click();
  await account.getByRole("button", { name: "Top: next" }).click();
  await expectAccessible(account);
  const chosen = await account.locator("dialog .avatar").innerHTML();
  expect(chosen).not.toBe(given);
  await account.getByRole("dialog").getByRole("button", { name: "Save" }).click();
  await expect.poll(() => own.innerHTML()).toBe(chosen);

  const guest = await newPlayer();
  await guest.goto(page.url());
  await expect.poll(() => guest.locator(".member .avatar").first().innerHTML()).toBe(chosen);
  await say(page, "again");
  await expect.poll(() => guest.locator(".log .avatar").last().innerHTML()).toBe(chosen);
});
