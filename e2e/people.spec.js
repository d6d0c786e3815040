import { countTones, PHONE, plugInGamepad } from "./harness/devices.js";
import { dropPiece, expectState, finishGame, readyUp, say, stat } from "./harness/play.js";
import { expect, expectAccessible, test } from "./harness/test.js";

/** Opens the home page, and gives the name of the guest that it makes. */
async function arrive(page) {
  await page.goto(".");
  await expect(page.locator(".here .head-count")).toContainText("online");
  return page.locator('.site-header [href="account"]').textContent();
}

const face = (page, name) => page.locator("button.person", { hasText: name });
const button = (page, name) => page.getByRole("button", { name, exact: true });

async function expectClearOfWells(page) {
  const call = await page.locator(".call").boundingBox();
  for (const well of await page.locator(".well").all()) {
    expect((await well.boundingBox()).y).toBeGreaterThanOrEqual(call.y + call.height);
  }
}

test("two strangers meet by a challenge, which leaves a solo game its keys and its score", async ({
  page: ada,
  newPlayer,
}) => {
  const bo = await newPlayer();
  const tones = await countTones(bo);
  const [adaName, boName] = [await arrive(ada), await arrive(bo)];
  await expect(ada.locator(".here")).toContainText("2 online");
  await expect(face(ada, boName)).toContainText("Idle");

  await bo.getByRole("link", { name: /^Marathon/ }).click();
  await expectState(bo, "playing");
  await expect(face(ada, boName)).toContainText("Playing");
  await face(ada, boName).click();
  await ada.locator(".terms > summary").click();
  await ada.getByLabel("First to").selectOption("2");
  await expectAccessible(ada);
  const before = await tones();
  await button(ada, "Challenge").click();
  await expect(ada.locator(".call")).toContainText(`Waiting for ${boName}`);

  await expect(bo.locator(".call")).toContainText(`${adaName} challenges you`);
  await expect(bo.locator(".call")).toContainText("First to 2");
  await expect(bo).toHaveTitle(new RegExp(`${adaName} challenges you`));
  expect(await tones()).toBeGreaterThan(before);
  await expectClearOfWells(bo);
  await bo.keyboard.press("Enter");
  await dropPiece(bo);
  const score = await stat(bo, "score").textContent();
  await bo.keyboard.press("F2");
  await bo.keyboard.press("Enter");

  for (const each of [ada, bo]) await expect(each.locator(".member:not(.open)")).toHaveCount(2);
  expect(ada.url()).toBe(bo.url());
  // Whoever arrives first is the host, and has the form.
  const host = (await ada.getByLabel("First to").count()) > 0 ? ada : bo;
  await expect(host.getByLabel("First to").locator("option:checked")).toContainText("2");
  await expect(ada.locator(".call")).toHaveCount(0);
  await readyUp(ada, bo);
  await finishGame(bo);
  const scores = await ada.evaluate(async () =>
    (await fetch("api/v1/scores?mode=marathon")).json(),
  );
  expect(scores.scores).toMatchObject([{ name: boName, score: Number(score) }]);

  // From the result: following, and a block that hides the chat.
  await ada.locator(".result").getByRole("button", { name: boName }).click();
  await expect(ada.locator("dialog")).toContainText("You 1–0");
  await ada.getByRole("switch", { name: /^Follow/ }).check();
  await expect(ada.locator("dialog").getByRole("img", { name: "You follow them" })).toBeVisible();
  await ada.goto("scores");
  await button(ada, `Challenge ${boName}`).click();
  await button(ada, "Challenge").click();
  await button(bo, "Decline").click();
  await expect(ada.locator(".call")).toContainText(`${boName} declined`);
  await ada.goto(".");
  await expect(face(ada, boName)).toContainText("You 1–0");
});

test("by touch and by gamepad: a challenge from a profile, a block, and appearing offline", async ({
  page: ada,
  newPlayer,
}) => {
  const phone = await newPlayer(PHONE);
  const press = await plugInGamepad(ada);
  const [adaName, phoneName] = [await arrive(ada), await arrive(phone)];
  await phone.getByRole("link", { name: "Players" }).tap();
  await phone.getByLabel("Find a player by name").fill(adaName.split(" ")[1].toLowerCase());
  await expect(phone.getByRole("heading", { name: "Found" })).toBeVisible();
  await face(phone, adaName).tap();
  await phone.getByRole("link", { name: "Profile" }).tap();
  await ada.getByRole("link", { name: /^Practice/ }).click();
  await button(phone, "Challenge").tap();
  await phone.locator("dialog").getByRole("button", { name: "Challenge" }).tap();

  await expectClearOfWells(ada);
  await press(0);
  await expect(ada.locator(".call")).toBeVisible();
  await press(11, 0);
  await expect(phone.locator(".member:not(.open)")).toHaveCount(2);
  await say(phone, "before");
  await expect(ada.getByRole("log")).toContainText("before");
  await button(ada, `Options for ${phoneName}`).click();
  await button(ada, "Challenge, follow or block").click();
  await ada.getByRole("switch", { name: /^Block/ }).check();
  await expect(ada.getByRole("switch", { name: /^Follow/ })).toHaveCount(0);
  await ada.keyboard.press("Escape");
  await say(phone, "after");
  await expect(phone.getByRole("log")).toContainText("after");
  await say(ada, "mine");
  await expect(ada.getByRole("log")).toContainText("mine");
  await expect(ada.getByRole("log")).not.toContainText(/before|after/);

  await phone.goto("people");
  await expect(face(phone, adaName)).toBeVisible();
  await ada.goto("people");
  await expect(button(ada, "Unblock")).toBeVisible();
  await ada.getByRole("switch", { name: /^Appear offline/ }).check();
  await expect(face(phone, adaName)).toHaveCount(0);
  await ada.reload();
  await expect(ada.getByRole("switch", { name: /^Appear offline/ })).toBeChecked();
});

test("a lone search is counted, offered a bot and heard of, and its match plays on the home page", async ({
  page: ada,
  newPlayer,
}) => {
  const [bo, fan] = [await newPlayer(), await newPlayer()];
  const boName = await arrive(bo);
  const guests = new Set();
  ada.on("websocket", (socket) =>
    socket.on("framereceived", ({ payload }) => {
      const { type, player } = JSON.parse(payload);
      if (type === "welcome") guests.add(player.id);
    }),
  );
  await ada.goto("quick");
  await expect(ada.locator(".crowd-count")).toHaveText(/2 online.*1 searching/);
  expect(guests.size, "the search and the head count share one new guest").toBe(1);
  await expect(bo.locator(".call")).toContainText("Someone wants a game");
  await expect(ada.getByRole("link", { name: "Play a bot" })).toBeVisible();
  await ada.evaluate(() => {
    const now = performance.now.bind(performance);
    performance.now = () => now() + 20_000;
  });
  await expect(ada.getByRole("link", { name: "Play the bot: Beginner" })).toBeVisible();
  await expect(ada.getByRole("heading", { name: "Finding an opponent" })).toBeVisible();
  await button(bo, "Play").click();
  await expectState(bo, "playing");

  let heard = "";
  fan.on("websocket", (socket) =>
    socket.on("framereceived", ({ payload }) => {
      heard += payload;
    }),
  );
  await arrive(fan);
  await expect(fan.locator(".on-air")).toContainText(boName);
  await fan.locator(".live-games a").click();
  await expectState(fan, "playing");
  await dropPiece(bo);
  await expect(fan.locator('[data-stat="pieces"], .figures').getByText("1").first()).toBeVisible();
  await bo.locator('.arena-bar a[href="."]').click();
  await bo.locator("dialog .danger").click();
  await expect(fan.locator(".result")).toContainText("wins");
  expect(heard).toContain('"type":"live"');
  expect(heard).not.toContain(ada.url().split("/").at(-1));
  await fan.reload();
  await expect(fan.getByRole("heading", { name: "Nothing to watch" })).toBeVisible();
});
