import { PHONE } from "./harness/devices.js";
import { dropPiece, expectState, finishGame, hostRoom, openOptions, readyUp, say, startGame } from "./harness/play.js";
import { expect, test } from "./harness/test.js";
const shot = async (p, n) => { await p.waitForTimeout(400); await p.screenshot({ path: `/tmp/w/a_shots/${n}.png` }); };
test("look", async ({ page, newPlayer }) => {
  const inv = await hostRoom(page, "seats=3&first_to=2&winner_stays=false");
  const phone = await newPlayer({...PHONE, locale: "ko"});
  await page.getByRole("button", { name: "Add bot" }).click();
  await phone.goto(inv); await phone.locator(".seat-actions .primary").click();
  await expect(page.locator(".news .urgent")).toBeVisible(); await shot(page, "a");
  await page.locator(".seat-actions .primary").click();
  await expectState(phone, "playing"); await shot(phone, "b");
  const wall = await newPlayer(); const q = await newPlayer(); await q.goto(inv); await q.locator(".join-next button").click(); await q.close();
  await wall.goto(inv + "?view=projector"); await expect(wall.locator(".next-up")).toBeVisible(); await shot(wall, "c"); await wall.close();
  await phone.setViewportSize({width: 844, height: 390});
  await (await phone.context().newCDPSession(phone)).send("Emulation.setSafeAreaInsetsOverride", { insets: { left: 47, right: 47, bottom: 21 } });
  await shot(phone, "d");
});
test("rated", async ({ page, newPlayer }) => {
  const r = await newPlayer(PHONE);
  for (let i = 0; i < 2; i++) {
    await page.goto("quick"); await r.goto("quick"); await expectState(r, "countdown");
    await r.getByRole("link", { name: "Home" }).click(); if (i == 0) await expect(r.getByRole("dialog")).toContainText("before the match begins");
    await r.getByRole("button", { name: "Leave" }).click(); await expect(page.locator(".notice")).toContainText("did not arrive");
  }
  await r.goto("quick"); await expect(r.locator("h1")).toContainText("has to wait"); await shot(r, "e");
  await page.goto("quick"); await expect(r).toHaveURL(/\/r\//, {timeout: 50000}); await expectState(r, "playing"); await shot(r, "f");
  const url = r.url(), again = await r.context().newPage(); await r.close();
  await expect(page.locator(".result")).toBeVisible(); await page.getByRole("link", { name: "Home" }).click();
  await again.goto(url); await expect(again.locator(".rating")).toContainText("−"); await shot(again, "g");
});
