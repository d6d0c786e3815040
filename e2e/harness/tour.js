// Walks through every screen and dialog, for checks that must hold on all of them. It finds things
// by structure, so that it works in any language.

import { expect } from "@playwright/test";
import { expectState, finishGame, playUntil, startGame } from "./play.js";

/** Calls `check(name)` with each on show in `page`. `guest` is the opponent. */
export async function tour(page, guest, check) {
  const at = async (name, selector) => {
    await expect(page.locator(selector).first()).toBeVisible();
    await page.evaluate(async () => {
      const brief = document
        .getAnimations()
        .filter(({ effect }) => effect.getComputedTiming().endTime < 500);
      await Promise.allSettled(brief.map(({ finished }) => finished));
    });
    await check(name);
  };
  const visit = async (path, selector) => {
    await page.goto(path);
    await at(path.replace(/\W/g, "-"), selector);
  };

  await page.goto(".");
  await at("home-empty", ".brief:last-child .listing .hint");
  await page.locator("button.mode").click();
  await at("classics", "dialog .mode");
  await visit("help", ".topic");
  await visit("learn", ".course-card");
  await page.goto("settings");
  for (const tab of [0, 1, 2, 3, 4]) {
    await page.locator(".settings .panel > .segmented button").nth(tab).click();
    await at(`settings-${tab}`, ".test-well canvas");
  }
  await visit("people", ".page.people .doing");
  await page.locator('.places [href="watch"]').click();
  await at("watch", ".watch-list .notice");
  await visit("quick", ".clock");
  await visit("r/A2222222", ".page > .notice");

  await startGame(page);
  await playUntil(page, { pieces: 16 }, { quads: true });
  await at("solo", ".well");
  await page.keyboard.press("Escape");
  await at("paused", ".pause-menu");
  await page.keyboard.press("Escape");
  await expectState(page, "playing");
  await finishGame(page);
  await at("solo-result", ".sharing a");
  const replay = await page.locator(".sharing a:not([href$=review])").getAttribute("href");

  await page.goto("new?teams=3&seats=6&team_cancel=true");
  await page.locator(".add-bot").last().click({ clickCount: 2 });
  await page.locator(".rules summary").click();
  await at("teams-and-rules", ".suggestion");

  await page.goto("new?public=true");
  await at("lobby-alone", ".member.open");
  await guest.goto(page.url());
  await at("lobby", ".member:not(.open) + .member:not(.open)");
  await page.locator(".member .square").last().click();
  await at("member", "dialog select");
  await page.keyboard.press("Escape");
  for (const each of [page, guest]) await each.locator(".seat-actions .primary").click();
  await expectState(page, "playing");
  await playUntil(page, { pieces: 16 }, { quads: true });
  await at("match", ".contender");
  await finishGame(guest);
  await at("match-result", ".sharing a");
  await page.goto(`${page.url()}?view=projector`);
  await at("projector", ".join-card");

  await page.goto(".");
  await at("home", ".listing ol");
  await visit("scores", "tbody tr");
  await page.locator('tbody a[href^="player/"]').first().click();
  await at("player", "main:not(:has(.spinner)) a[href^='replay/']");
  await visit("account", "form");
  await page.goto(replay);
  await at("replay", ".well");
  await visit("play/practice", ".well");
  await visit("play/together", ".station.free");
  await page.keyboard.press("KeyA");
  await page.locator(".station select").focus();
  await page.locator(".join-screen").press("ArrowLeft");
  await at("together", ".station.panel + .station.panel:not(:has(.spinner))");

  await page.goto("tournaments?new");
  await page.locator(".plan input").first().fill("2027");
  await at("tournament-form", ".formats");
  await page.locator(".submit button").click();
  await at("tournament-open", ".entrant");
  await guest.goto(page.url());
  await guest.locator(".next-card .primary").click();
  await page.locator(".desk .primary:enabled").click();
  await at("tournament-called", '[data-next="called"]');
  await page.locator(".cup-tabs button.lines").click();
  await at("tournament-match", "dialog .face-off");
  await page.locator("dialog .controls .button").last().click();
  await page.locator("dialog .danger").click();
  await expect(page.locator("dialog")).toHaveCount(0);
  await at("tournament-over", ".podium");
  await visit("tournaments", ".cup-rows");
}
