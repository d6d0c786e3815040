// A short game and a short match in the browsers that the other tests do not use.

import { writeFileSync } from "node:fs";
import { withFirefox, withWebKit } from "./harness/browsers.js";
import { expect, test } from "./harness/test.js";

for (const [name, withBrowser] of Object.entries({ Firefox: withFirefox, WebKit: withWebKit })) {
  test(`${name} plays a game, verifies its replay, and plays a match`, ({ server }, info) =>
    withBrowser((browser) =>
      play(browser, server.directUrl, async (step) =>
        writeFileSync(info.outputPath(`${step}.png`), await browser.screenshot()),
      ),
    ));
}

async function play(browser, url, photograph) {
  const text = (selector) =>
    browser.evaluate((selector) => document.querySelector(selector)?.textContent ?? null, selector);
  const appears = (selector) => expect.poll(() => text(selector), selector).not.toBeNull();
  const click = async (selector) => {
    await appears(selector);
    const [x, y] = await browser.evaluate((selector) => {
      const target = document.querySelector(selector);
      target.scrollIntoView({ block: "nearest", behavior: "instant" });
      const { x, y, width, height } = target.getBoundingClientRect();
      return [x + width / 2, y + height / 2];
    }, selector);
    await browser.click(x, y);
  };
  const topOut = async () => {
    await expect(async () => {
      await browser.press("Space");
      expect(await text(".result")).not.toBeNull();
    }).toPass({ intervals: [70], timeout: 60_000 });
    await appears(".result a[href^='replay/']:not([href*=review])");
  };

  // Everything after this happens in one document, which lists its errors.
  await browser.goto(url);
  await browser.evaluate(() => {
    window.errors = [];
    addEventListener("error", ({ message }) => window.errors.push(message));
    addEventListener("unhandledrejection", ({ reason }) => window.errors.push(String(reason)));
    console.error = (error) => window.errors.push(String(error));
  });

  await click("button.mode");
  await appears("dialog[open]");
  await browser.click(3, 3);
  await expect.poll(() => text("dialog")).toBeNull();

  await click("a[href='play/marathon']");
  await appears("[data-state=playing]");
  for (const key of ["c", "x", "ArrowLeft", "Space"]) await browser.press(key);
  await expect.poll(() => text("[data-stat=pieces]")).toBe("1");
  await appears(".hold[data-pieces]");
  await expect.poll(() => browser.evaluate(paintedShareOfWell)).toBeGreaterThan(0.02);
  await photograph("game");
  await topOut();
  const score = await text(".result h2");
  expect(Number(score)).toBeGreaterThan(0);
  await photograph("result");

  await click(".result a[href^='replay/']:not([href*=review])");
  await appears(".viewer .holds");
  expect(await text(".viewer .detail b")).toBe(score);
  await photograph("replay");

  await click(".viewer a[href='.']");
  await click("a[href='play/versus']");
  await appears("[data-state=playing]");
  await expect.poll(async () => Number(await text("[data-figure=pieces]"))).toBeGreaterThan(0);
  await photograph("match");
  await topOut();
  await appears(".result .duel");
  expect(await browser.evaluate(() => window.errors)).toEqual([]);
}

/** Runs in the page: how much of the well's bottom four rows has a piece's colour. */
function paintedShareOfWell() {
  const canvas = document.querySelector(".own .well canvas");
  const rows = Math.floor((canvas.width / 12) * 4);
  const { data } = canvas
    .getContext("2d")
    .getImageData(0, canvas.height - rows, canvas.width, rows);
  let coloured = 0;
  for (let at = 0; at < data.length; at += 4) {
    const channels = data.slice(at, at + 3);
    if (data[at + 3] > 200 && Math.max(...channels) - Math.min(...channels) > 60) coloured += 1;
  }
  return coloured / (data.length / 4);
}
