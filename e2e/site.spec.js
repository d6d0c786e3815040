import { dropPiece, expectState, finishGame, readyUp } from "./harness/play.js";
import { landOn, Site } from "./harness/site.js";
import { test as base, expect } from "./harness/test.js";

const test = base.extend({
  server: async ({ serverFlags: _unused }, use) => {
    const site = new Site();
    try {
      await use(await site.start());
    } finally {
      await site.dispose();
    }
  },

  /** `page` lands on node A, and this one on B. */
  guest: async ({ page, newPlayer }, use) => {
    const guest = await newPlayer();
    await landOn(page, "A");
    await landOn(guest, "B");
    await use(guest);
  },
});

test("a link with settings meets across nodes, and when its node dies the other takes over", async ({
  page,
  guest,
  server,
  consoleErrors,
}) => {
  for (const each of [page, guest]) {
    await each.goto("new?key=sixteen-bytes-or-more");
    await expect(each).toHaveURL(/\/r\/A/);
  }
  await readyUp(page, guest);
  await dropPiece(guest);

  consoleErrors.allow(/WebSocket connection/);
  await server.nodes.a.stop();
  for (const each of [page, guest]) {
    await expect(each.locator(".news")).toContainText("The match under way was lost");
    await expect(each).toHaveURL(/\/r\/B/);
  }
  await readyUp(page, guest);
});

test("quick match pairs across nodes, and rates the result", async ({ page, guest }) => {
  for (const each of [page, guest]) await each.goto("quick");
  for (const each of [page, guest]) await expectState(each, "playing");
  await finishGame(guest);
  await expect(page.locator(".rating")).toHaveText(/\+\d+/);
  await expect(guest.locator(".rating")).toHaveText(/−\d+/);
});
