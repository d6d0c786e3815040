// What a small screen, a finger and a notch need.

import { PHONE } from "./harness/devices.js";
import { expectState, startGame } from "./harness/play.js";
import { playSolo } from "./harness/records.js";
import { expect, test } from "./harness/test.js";

const NOTCH = 47;

/** Runs in the page: text under 11 px, bar buttons under 44 px, and tools without visible words. */
function tooSmall() {
  const shown = (selector) =>
    [...document.querySelectorAll(selector)].filter((element) =>
      element.checkVisibility({ visibilityProperty: true }),
    );
  const box = (element) => element.getBoundingClientRect();
  return [
    ...shown(".figures dt, .board-label, .study-tools .label, .deck-clock").filter(
      (element) => Number.parseFloat(getComputedStyle(element).fontSize) < 11,
    ),
    ...shown(".arena-bar .button, .deck .button").filter(
      (element) => Math.min(box(element).width, box(element).height) < 44,
    ),
    ...shown(".study-tools .button").filter(
      (element) => box(element.querySelector(".label")).width < 15,
    ),
  ].map((element) => element.outerHTML);
}

/** Runs in the page: controls that reach under the notch, on either side. */
function underNotch(notch) {
  return [
    ...(document.querySelector("dialog[open]") ?? document).querySelectorAll(
      "a, button, input, select",
    ),
  ]
    .filter((element) => element.checkVisibility({ visibilityProperty: true }))
    .filter((element) => {
      const { left, right } = element.getBoundingClientRect();
      return left < notch || right > innerWidth - notch;
    })
    .map((element) => element.outerHTML);
}

test("upright and on its side, a phone has readable figures, large buttons, and nothing under the notch", async ({
  newPlayer,
}) => {
  const page = await newPlayer(PHONE);
  await page.goto("scores");
  const [{ result }] = await playSolo(page, [{ name: "Thoughtful Albatross" }]);
  const replay = `replay/${result.replay}`;
  const open = async (path, selector) => {
    await page.goto(path);
    await expect(page.locator(selector).first()).toBeVisible();
  };
  const games = [
    ["play/marathon", "[data-touch]"],
    ["play/practice", "[data-touch]"],
    [replay, ".deck"],
  ];
  for (const [path, selector] of games) {
    await open(path, selector);
    expect(await page.evaluate(tooSmall), path).toEqual([]);
  }

  await page.setViewportSize({ width: 844, height: 390 });
  const devtools = await page.context().newCDPSession(page);
  await devtools.send("Emulation.setSafeAreaInsetsOverride", {
    insets: { left: NOTCH, right: NOTCH, bottom: 21 },
  });
  for (const [path, selector] of [
    ...games,
    [".", ".mode"],
    ["new", ".member"],
    ["settings", ".slider"],
    ["scores", "tbody"],
  ]) {
    await open(path, selector);
    await expect.poll(() => page.evaluate(tooSmall), path).toEqual([]);
    await expect.poll(() => page.evaluate(underNotch, NOTCH), path).toEqual([]);
  }
  const name = page.getByRole("link", { name: "Thoughtful Albatross", exact: true });
  expect(await name.evaluate((link) => link.scrollWidth - link.clientWidth)).toBe(0);

  await startGame(page, "versus");
  await page.getByRole("button", { name: "Chat" }).tap();
  expect(await page.evaluate(underNotch, NOTCH)).toEqual([]);
  await page.goto("play/practice");
  await expectState(page, "playing");
  await page.getByRole("button", { name: "Settings" }).tap();
  await expect(page.getByRole("dialog")).toBeVisible();
  expect(await page.evaluate(underNotch, NOTCH)).toEqual([]);
  await page.touchscreen.tap(20, 200);
  await expect(page.getByRole("dialog")).toHaveCount(0);
});
