// A result says what is true, and fits where it is shown.

import { PHONE } from "./harness/devices.js";
import { finishGame, presetSettings, startGame } from "./harness/play.js";
import { expect, test } from "./harness/test.js";

/** Runs in the page: a script takes a seat, and tops out in every round unless it is to win. */
function seatScript({ name, wins }) {
  const socket = new WebSocket(new URL("ws", document.baseURI).href.replace("http", "ws"));
  const send = (message) => socket.send(JSON.stringify(message));
  let dropped = true;
  socket.onopen = () => {
    send({ type: "hello", protocol: 1, name });
    send({ type: "join_room", code: location.pathname.split("/").pop() });
    send({ type: "ready" });
  };
  socket.onmessage = ({ data }) => {
    const { type } = JSON.parse(data);
    if (type === "start") dropped = wins;
    if (type !== "diff" || dropped) return;
    dropped = true;
    send({ type: "keys", keys: Array(40).fill("hard_drop") });
  };
}

test("in Japanese on a phone, a free-for-all shows its rounds, and its result fits the widest name", async ({
  newPlayer,
}) => {
  const page = await newPlayer({ ...PHONE, viewport: { width: 844, height: 390 } });
  await presetSettings(page, { language: "ja" });
  await page.goto("new?seats=3&first_to=2");
  await page.locator(".bot-picker button").click();
  await expect(page.locator(".member .name").last()).toHaveText("ピップ");
  await page.locator(".member button").last().click();
  await page.locator("dialog .danger").click();
  await expect(page.locator(".member .name")).toHaveCount(1);

  const widest = "Ｗ".repeat(20);
  await page.evaluate(seatScript, { name: widest, wins: true });
  await page.evaluate(seatScript, { name: "Bo", wins: false });
  await expect(page.locator(".member .badge.good")).toHaveCount(2);
  await page.getByRole("button", { name: "準備完了" }).click();
  await finishGame(page);

  await expect(page.locator(".leaders .pips .won")).toHaveCount(2);
  const winner = page.locator(".result tbody tr").first();
  await expect(page.locator(".result thead")).toContainText("勝ちラウンド");
  await expect(winner.locator("td").nth(2)).toHaveText("2");
  for (const viewport of [{ width: 844, height: 390 }, PHONE.viewport]) {
    await page.setViewportSize(viewport);
    for (const cell of await winner.locator("td").all()) {
      await expect(cell).toBeInViewport({ ratio: 0.99 });
    }
  }
});

test("Daily calls a best what it is: the best of today", async ({ page }) => {
  await startGame(page, "daily");
  await finishGame(page);
  await expect(page.locator(".result .best")).toHaveText("Your best today");
  await expect(page.getByRole("link", { name: "Today you rank #1" })).toBeVisible();
});
