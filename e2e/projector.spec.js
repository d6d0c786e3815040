// Nobody scrolls a wall, so the way into a room must fit whatever its code, address and names are.

import { scriptedPlayer } from "./harness/scripted.js";
import { expect, expectAccessible, test } from "./harness/test.js";

const SCREENS = [
  { width: 1920, height: 1080 },
  { width: 1280, height: 800 },
  { width: 1024, height: 768 },
  { width: 768, height: 1024 },
  { width: 844, height: 390 },
  { width: 390, height: 844 },
];
const LONG_PATH = "departments/mathematics/clubs/fallingblocks";

/** Runs in a projector or a lobby. Codes are drawn by chance, so it first puts up the widest. */
function misfits() {
  for (const half of document.querySelectorAll(".room-code span")) {
    half.firstChild.data = "W".repeat(half.textContent.length);
  }
  const box = (selector) => document.querySelector(selector).getBoundingClientRect();
  const overlap = (a, b) =>
    a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
  const stage = document.querySelector(".stage");
  const onWall = Boolean(document.querySelector(".projector"));
  const faults = {
    "too wide": stage.scrollWidth > stage.clientWidth,
    "too tall": onWall && stage.scrollHeight > stage.clientHeight,
    "code under the QR code": overlap(box(".room-code span:last-child"), box(".qr")),
    "link under the QR code": !onWall && overlap(box(".invite .joined"), box(".qr")),
    "tools off the screen": !onWall && box(".arena-bar > :last-child").right > innerWidth,
  };
  return Object.keys(faults).filter((fault) => faults[fault]);
}

for (const { site, path, flags } of [
  { site: "a plain server", path: "", flags: [] },
  {
    site: "a node with the longest name, at a long address",
    path: `${LONG_PATH}/`,
    flags: ["--node", "W".repeat(12), "--base-path", `/${LONG_PATH}`],
  },
]) {
  test.describe(site, () => {
    test.use({ serverFlags: flags });

    for (const rules of ["seats=13", "seats=16&teams=4"]) {
      test(`the widest code and names fit on every screen, with ${rules}`, async ({
        page,
        newPlayer,
      }) => {
        await page.goto(`${path}new?${rules}`);
        const invite = await page.getByLabel("Invite link", { exact: true }).inputValue();
        const entry = { type: "join_room", code: invite.split("/").pop() };
        for (let count = 0; count < 15; count++) await scriptedPlayer(page, "W".repeat(20), entry);
        await expect(page.locator(".member:not(.open)")).toHaveCount(16);
        const wall = await newPlayer();
        await wall.goto(`${invite}?view=projector`);
        await expect(wall.locator(".join-card bdi")).toHaveCount(12);

        for (const size of SCREENS) {
          for (const [name, each] of Object.entries({ lobby: page, wall })) {
            await each.setViewportSize(size);
            const where = `${name}, ${size.width} by ${size.height}`;
            expect.soft(await each.evaluate(misfits), where).toEqual([]);
          }
        }
        await expectAccessible(wall);
      });
    }
  });
}
