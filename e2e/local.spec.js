// Several people at one device.

import { countTones, plugInGamepad } from "./harness/devices.js";
import { expectState, hostRoom } from "./harness/play.js";
import { expect, expectAccessible, test } from "./harness/test.js";

const [A, START, UP, RIGHT] = [0, 9, 12, 15];

const button = (scope, name) => scope.getByRole("button", { name, exact: true });
const cards = (page) => page.locator(".station.panel");
const names = (page) => page.locator(".board.own .plate .name");
const pieces = (page) => page.locator('[data-stat="pieces"]');
const stored = (page, key) =>
  page.evaluate((key) => JSON.parse(localStorage.getItem(`stackfeud:/:${key}`)), key);

/** Drops pieces until the result shows. */
function topOut(page, drop) {
  return expect(async () => {
    await drop();
    expect(await page.locator(".result").count()).toBe(1);
  }).toPass({ intervals: [70], timeout: 60_000 });
}

async function rename(card, name) {
  await expect(card.getByRole("textbox")).toBeEditable();
  await card.getByRole("textbox").fill(name);
  await card.getByRole("textbox").press("Enter");
  await expect(button(card, `Remove ${name}`)).toBeVisible();
}

async function bind(page, card, action, key) {
  await button(card, "Controls").click();
  await page.locator(`[data-action="${action}"] .add`).click();
  await page.keyboard.press(key);
}

test("two players on one keyboard: a click, a key each, and each has a board of their own", async ({
  page,
  server,
  consoleErrors,
}) => {
  const tones = await countTones(page);
  await page.goto(".");
  await page.getByRole("link", { name: "On one device" }).click();
  await expect(page.getByText("Join as player 1")).toBeVisible();
  const owner = await stored(page, "identity");
  await page.keyboard.press("KeyA");
  await page.keyboard.press("ArrowLeft");
  await expect(page.getByRole("timer")).toHaveText(/Starting in/);
  await expectAccessible(page);
  await expectState(page, "playing");
  const [left, right] = await Promise.all(
    (await page.locator(".well").all()).map((well) => well.boundingBox()),
  );
  expect([right.width, right.height]).toEqual([left.width, left.height]);
  expect(left.height).toBeGreaterThan(0.7 * page.viewportSize().height);

  // Both boards are predicted: they move, and sound once, while the server hears nothing.
  await page.evaluate(() => {
    const [{ send }, waiting] = [WebSocket.prototype, []];
    WebSocket.prototype.send = function (text) {
      waiting.push(() => send.call(this, text));
    };
    window.letThrough = () => {
      WebSocket.prototype.send = send;
      for (const send of waiting) send();
    };
  });
  await page.keyboard.press("Space");
  await expect(pieces(page)).toHaveText(["1", "0"]);
  const before = await tones();
  await page.keyboard.press("Enter");
  await expect(pieces(page)).toHaveText(["1", "1"]);
  await page.evaluate(() => letThrough());
  expect((await tones()) - before).toBe(1);

  await button(page, "Chat").click();
  await expect(page.locator(".toast")).toContainText("is playing on the keyboard");
  await page.keyboard.press("Enter");
  await expect(pieces(page)).toHaveText(["1", "2"]);
  await button(page, "Close").click();

  await page.keyboard.press("Escape");
  await expectState(page, "paused");
  await page.keyboard.press("Escape");
  await expectState(page, "playing");

  const playing = await names(page).allTextContents();
  page.once("dialog", (dialog) => dialog.accept());
  await page.reload();
  await expect(names(page)).toHaveText(playing);
  await expect(pieces(page)).toHaveText(["1", "2"]);
  await topOut(page, () => page.keyboard.press("Space"));
  await expect(page.locator(".result h2")).toContainText(playing[1]);
  await expect(page.getByRole("link", { name: "Watch replay" })).toBeVisible();

  // Each has the match in their own history, and the browser is still its owner's.
  const guest = await stored(page, "local-player-1");
  expect(await stored(page, "identity")).toMatchObject({ token: owner.token, id: owner.id });
  for (const id of [owner.id, guest.id]) {
    const { player, recent } = await (
      await fetch(`${server.directUrl}api/v1/players/${id}`)
    ).json();
    expect([player.rated_games, recent.length]).toEqual([0, 1]);
    expect(recent[0].players.map(({ player }) => player)).toEqual([guest.id, owner.id]);
  }

  // One key is a rematch for both, and a restart of the server keeps both their seats.
  await expect(async () => {
    await page.keyboard.press("Enter");
    await expect(page.locator(".result")).toHaveCount(0, { timeout: 1000 });
  }).toPass();
  await expectState(page, "countdown");
  consoleErrors.allow(/WebSocket|ERR_CONNECTION/);
  await server.stop();
  await server.start();
  await expect(page.locator(".member:not(.open) .badge")).toHaveText(["Not ready", "Not ready"]);
  await expect(page.locator(".member").last()).toContainText("On this device");

  await button(page, "Add a player").click();
  await rename(cards(page).last(), "Bo");
  await bind(page, cards(page).first(), "hold", "ShiftLeft");
  await page.keyboard.press("Escape");
  await bind(page, cards(page).last(), "hold", "ShiftRight");
  await expect(page.locator('[data-action="hold"]')).toContainText("holding one hides the other");
  await button(page, "Handling").click();
  await button(page, "Relaxed").click();
  await page.keyboard.press("Escape");
  expect(await stored(page, "settings")).toBeNull();

  // On another day Bo is first to press a key, and is still Bo.
  await page.getByRole("link", { name: "Home" }).click();
  await page.getByRole("link", { name: "On one device" }).click();
  await expect(page.getByText("Join as player 1")).toBeVisible();
  await page.keyboard.press("ArrowUp");
  await page.keyboard.press("KeyW");
  await expect(cards(page).last().getByRole("textbox")).toHaveValue("Bo");
  await expect(cards(page).last()).toContainText("holding one hides the other");
  await button(cards(page).last(), "Controls").click();
  await button(page, "Handling").click();
  await expect(button(page, "Relaxed")).toHaveAttribute("aria-pressed", "true");
});

test("four with gamepads play in teams with someone elsewhere, and each pad stays with its player", async ({
  page,
  newPlayer,
}) => {
  const model = { id: "Pad", mapping: "standard", buttons: 17, axes: [0, 0, 0, 0] };
  await plugInGamepad(page, [model, model, model, model]);
  const press = (slot, ...buttons) =>
    page.evaluate(
      async ([slot, buttons]) => {
        for (const index of buttons) await pressButton(index, slot);
      },
      [slot, buttons],
    );
  const host = await newPlayer();
  await page.goto(await hostRoom(host, "seats=5&teams=2"));
  await button(page, "Add a player").focus();
  await press(0, A);
  await expect(cards(page)).toHaveCount(1);
  for (const slot of [1, 2, 3]) await press(slot, A, RIGHT, A);
  await expect(cards(page)).toHaveCount(4);
  // Only the first pad works the menus.
  await expect(page.locator(".join-screen")).toBeFocused();
  await rename(cards(page).nth(1), "Bo");
  await rename(cards(page).nth(3), "Di");
  // Seats are dealt in turn, and the host has the first. Di goes over to the team of the first pad.
  await button(cards(page).nth(3), "Team Star").click();
  await expect(host.locator('.team[data-team="1"]')).toContainText("Di");
  await press(2, START);
  await expect(host.locator(".member .good")).toHaveCount(4);
  await button(host, "I'm ready").click();
  await expectState(page, "playing");
  await expect(page.locator(".small-well")).toHaveCount(1);
  await expect(names(page)).toHaveText([/./, /./, "Di", "Bo"]);
  await press(1, UP);
  await press(3, UP);
  await expect(pieces(page)).toHaveText(["0", "0", "1", "1"]);

  // Two pads of one model drop out, and the second player's returns first, in the first slot.
  const notice = page.locator(".local-notice");
  await page.evaluate(() => {
    window.unplugged = pads.splice(0, 2, null, null);
  });
  await expect(notice).toContainText("The gamepad of Bo was unplugged");
  await page.evaluate(() => {
    pads[0] = unplugged[1];
  });
  await expect(notice).toContainText("Whose gamepad is this?");
  await press(0, A, UP, RIGHT);
  await press(0, A, UP);
  await expect(pieces(page)).toHaveText(["0", "0", "1", "2"]);
  await page.evaluate(() => {
    pads[1] = unplugged[0];
  });
  await expect(notice).toBeEmpty();
  await press(1, UP);
  await expect(pieces(page)).toHaveText(["1", "0", "1", "2"]);

  await button(host, "Chat").click();
  await button(host, "People").click();
  await button(host, "Options for Di").click();
  await host.locator('[data-key="kick"]').click();
  await expect(page.locator(".toast")).toHaveText("The host has removed Di from this room.");
  await expect(names(page)).toHaveCount(3);

  await page.goBack();
  await page.locator("dialog .danger").click();
  await expect(host.locator(".result h2")).toHaveText(/Victory/i);
  await host.locator('.result [data-key="lobby"]').click();
  await expect(host.locator(".member:not(.open)")).toHaveCount(1);
});
