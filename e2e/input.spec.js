import { countTones, fingers, PHONE, plugInGamepad } from "./harness/devices.js";
import {
  dropPiece,
  expectState,
  finishGame,
  hostRoom,
  pieceColumn,
  presetSettings,
  readyUp,
  startGame,
  stat,
  watchEngine,
} from "./harness/play.js";
import { expect, test } from "./harness/test.js";

const [A, B, START, UP, DOWN, LEFT, RIGHT] = [0, 1, 9, 12, 13, 14, 15];

const count = (page, type) =>
  page.evaluate((type) => seen.events.filter((event) => event.type === type).length, type);

/** Lets game time pass: long enough for any key that is stuck to repeat. */
async function letKeysRepeat(page) {
  const { ms } = await page.evaluate(() => seen.board.figures);
  await page.waitForFunction((until) => seen.board.figures.ms > until, ms + 600);
}

test("a key released outside the window does not stick", async ({ page }) => {
  await startGame(page);
  await watchEngine(page);
  await page.keyboard.down("ArrowLeft");
  await expect.poll(() => pieceColumn(page)).toBe(0);
  await page.evaluate(() => ["blur", "focus"].map((type) => dispatchEvent(new Event(type))));
  await dropPiece(page);
  await letKeysRepeat(page);
  expect(await pieceColumn(page)).toBeGreaterThanOrEqual(3);
});

test("typing in the chat does nothing on the board", async ({ page, newPlayer }) => {
  const guest = await newPlayer();
  await guest.goto(await hostRoom(page));
  await readyUp(page, guest);
  await watchEngine(page);
  await page.keyboard.down("ArrowRight");
  await page.getByRole("button", { name: "Chat" }).click();
  await letKeysRepeat(page);
  await page.evaluate(() => seen.events.splice(0));
  await page.keyboard.up("ArrowRight");
  await page.keyboard.type("z x c");
  await letKeysRepeat(page);
  expect(await page.evaluate(() => seen.events)).toEqual([]);
  await expect(page.getByLabel("Say something")).toHaveValue("z x c");

  await page.keyboard.press("Enter");
  await dropPiece(page);
  await letKeysRepeat(page);
  expect(await count(page, "moved")).toBe(0);
});

test("game keys never reach the browser, and the browser's shortcuts never the game", async ({
  page,
}) => {
  await startGame(page);
  const prevented = (init) =>
    page.evaluate(
      (init) => !dispatchEvent(new KeyboardEvent("keydown", { cancelable: true, ...init })),
      init,
    );
  for (const code of ["Space", "ArrowDown", "ArrowUp", "ArrowLeft"]) {
    expect(await prevented({ code, repeat: true })).toBe(true);
  }
  expect(await prevented({ code: "KeyR", ctrlKey: true })).toBe(false);
  expect(await prevented({ code: "Tab" })).toBe(false);

  const mute = page.getByRole("button", { name: "Mute" });
  await mute.click();
  await dropPiece(page);
  await expect(mute).toHaveAttribute("aria-pressed", "true");
});

test("moves sound, until muted", async ({ page }) => {
  const tones = await countTones(page);
  await startGame(page);
  await expect(async () => {
    await page.keyboard.press("x");
    expect(await tones()).toBeGreaterThan(0);
  }).toPass();
  await page.getByRole("button", { name: "Mute" }).click();
  const before = await tones();
  await dropPiece(page);
  expect(await tones()).toBe(before);
});

for (const [layout, key, label] of [
  ["German", "y", "Y"],
  ["French", "w", "W"],
  ["Russian", "я", "Я"],
]) {
  test(`on a ${layout} keyboard the key left of X turns, and is shown as ${label}`, async ({
    page,
    context,
  }) => {
    await startGame(page);
    await watchEngine(page);
    const devtools = await context.newCDPSession(page);
    for (const type of ["keyDown", "keyUp"]) {
      await devtools.send("Input.dispatchKeyEvent", { type, key, code: "KeyZ" });
    }
    await expect.poll(() => count(page, "turned")).toBe(1);
    await page.getByRole("button", { name: "Settings" }).click();
    await page.getByRole("button", { name: "Keyboard" }).click();
    await expect(page.locator('[data-action="rotate_ccw"] .cap').first()).toHaveText(label);
  });
}

test("a gamepad alone starts a game from the home page, plays and pauses", async ({ page }) => {
  const press = await plugInGamepad(page);
  await page.goto(".");
  await expect(page.getByRole("link", { name: "Quick match" })).toBeVisible();
  await press(DOWN);
  await expect(page.getByRole("link", { name: "Quick match" })).toBeFocused();
  const pressUntil = async (button, selector) => {
    for (let n = 0; n < 8 && !(await page.locator(`${selector}:focus`).count()); n++)
      await press(button);
  };
  await pressUntil(DOWN, ".mode");
  await pressUntil(LEFT, "[href='play/marathon']");
  await expect(page.getByRole("link", { name: /^Marathon/ })).toBeFocused();
  await expect(page.locator(":focus")).toHaveCSS("outline-style", "solid");
  await press(A);
  await expectState(page, "playing");

  await watchEngine(page);
  const column = await pieceColumn(page);
  await press(LEFT);
  expect(await pieceColumn(page)).toBeLessThan(column);
  await press(B);
  await press(UP);
  await expect(stat(page, "pieces")).toHaveText("1");
  expect(await count(page, "turned")).toBe(1);

  await press(START);
  await expectState(page, "paused");
  await press(DOWN);
  await expect(page.getByRole("button", { name: "Resume" })).toBeFocused();
  await press(A);
  await expectState(page, "playing");
});

test("a gamepad moves sliders, and its buttons can be rebound", async ({ page }) => {
  const press = await plugInGamepad(page);
  await page.goto("settings");
  await page.getByRole("slider", { name: "DAS cut" }).focus();
  await press(RIGHT);
  await expect(page.getByRole("slider", { name: "DAS cut" })).toHaveValue("1");

  await page.getByRole("button", { name: "Gamepad" }).click();
  await page.getByRole("button", { name: "Add an input for Hard drop" }).focus();
  await press(A);
  await press(7);
  await expect(page.locator('[data-action="hard_drop"]')).toContainText("RT");
  await watchEngine(page);
  await page.getByRole("region", { name: "Test well" }).focus();
  await press(7);
  await expect(stat(page, "pieces")).toHaveText("1");
});

test("pedals steer nothing and are not bound, and a d-pad on one axis works and can be bound", async ({
  page,
}) => {
  await plugInGamepad(page, [
    { mapping: "", buttons: 0, axes: [-1, -1, -1] },
    { mapping: "", buttons: 12, axes: [0, 0, 9 / 7] },
  ]);
  const push = (pad, axis, value) =>
    page.evaluate(
      async ([pad, axis, value]) => {
        const rest = pads[pad].axes[axis];
        for (const next of [rest, value, rest]) {
          pads[pad].axes[axis] = next;
          await polled();
        }
      },
      [pad, axis, value],
    );
  await page.goto("settings");
  await page.getByRole("button", { name: "Gamepad" }).click();
  await page.getByRole("button", { name: "Remove ✚← from Move left" }).click();
  await page.getByRole("button", { name: "Add an input for Move left" }).click();
  await push(0, 0, 1);
  await push(1, 2, 5 / 7);
  await expect(page.locator('[data-action="left"] .cap:not(.add)')).toHaveText(["L ←", "✚←"]);

  await watchEngine(page);
  await page.getByRole("region", { name: "Test well" }).focus();
  const column = await pieceColumn(page);
  await push(0, 0, 1);
  await letKeysRepeat(page);
  expect(await count(page, "moved")).toBe(0);
  await push(1, 2, 5 / 7);
  expect(await pieceColumn(page)).toBeLessThan(column);
});

test("a gamepad leaves another window alone, and its late presses leave the result alone", async ({
  page,
}) => {
  const press = await plugInGamepad(page);
  await startGame(page);
  await watchEngine(page);
  await page.evaluate(() => {
    document.hasFocus = () => false;
  });
  await press(UP, B);
  await page.evaluate(() => delete document.hasFocus);
  await press(LEFT);
  await expect.poll(() => count(page, "moved")).toBeGreaterThan(0);
  expect([await count(page, "turned"), await count(page, "locked")]).toEqual([0, 0]);

  // Thumbs that play on into the result. The page's clock stands still while they do, so that a
  // slow machine cannot make a rest of the time between two presses.
  const focused = await page.evaluate(
    async ([A, UP, DOWN]) => {
      while (!document.querySelector(".result")) await pressButton(UP);
      const stopped = performance.now();
      performance.now = () => stopped;
      for (const index of [DOWN, A, UP, A]) await pressButton(index);
      delete performance.now;
      return document.activeElement.className;
    },
    [A, UP, DOWN],
  );
  expect(focused).toContain("result");
  await expectState(page, "over");
  await expect(async () => {
    await press(DOWN);
    await expect(page.locator(".result :focus")).toHaveCount(1, { timeout: 700 });
  }).toPass();
});

test("someone who plays by gamepad alone is offered sound, and their screen stays awake", async ({
  page,
}) => {
  const press = await plugInGamepad(page);
  await page.addInitScript(() => {
    // A browser that wants a real click or key first. Playwright's own calls count as one.
    const { get } = Object.getOwnPropertyDescriptor(BaseAudioContext.prototype, "state");
    let allowed = false;
    addEventListener("pointerdown", () => {
      allowed = true;
    });
    Object.defineProperty(BaseAudioContext.prototype, "state", {
      get() {
        return allowed ? get.call(this) : "suspended";
      },
    });
    window.locks = [];
    navigator.wakeLock = { request: async () => locks[locks.push(new EventTarget()) - 1] };
  });
  await page.goto("help");
  await press(DOWN, DOWN);
  expect(await page.evaluate(() => locks.length)).toBe(1);
  // As when the tab has been hidden.
  await page.evaluate(() => locks[0].dispatchEvent(new Event("release")));
  await press(DOWN);
  expect(await page.evaluate(() => locks.length)).toBe(2);

  const offer = page.getByRole("button", { name: "once for sound" });
  await offer.click();
  await expect(offer).toHaveCount(0);
});

test.describe("on a phone", () => {
  test.use(PHONE);

  async function on(page, key, id) {
    const { x, y, width, height } = await page.locator(`[data-touch="${key}"]`).boundingBox();
    return { x: x + width / 2, y: y + height / 2, id };
  }

  test("thumbs move and turn together, a cancelled touch lets go, and a game can be finished", async ({
    page,
  }) => {
    await startGame(page);
    await watchEngine(page);
    const touch = await fingers(page);
    const [left, turn] = [await on(page, "left", 1), await on(page, "rotate_cw", 2)];
    await touch("touchStart", [left]);
    await touch("touchStart", [left, turn]);
    await expect.poll(() => count(page, "turned")).toBe(1);
    await expect.poll(() => pieceColumn(page)).toBe(0);

    await touch("touchCancel");
    await page.locator('[data-touch="hard_drop"]').tap();
    await expect(stat(page, "pieces")).toHaveText("1");
    await letKeysRepeat(page);
    expect(await pieceColumn(page)).toBeGreaterThanOrEqual(3);

    const { scrollWidth, scrollHeight } = await page.evaluate(() => {
      const { scrollWidth, scrollHeight } = document.documentElement;
      return { scrollWidth, scrollHeight };
    });
    expect([scrollWidth, scrollHeight]).toEqual([390, 844]);
    const drop = await on(page, "hard_drop");
    await watchEngine(page);
    while (await page.evaluate(() => !seen.board.ending)) {
      await page.touchscreen.tap(drop.x, drop.y);
      await page.evaluate(() => new Promise(requestAnimationFrame));
    }
    await expect(page.getByRole("button", { name: "Again" })).toBeInViewport({ ratio: 1 });
  });

  test("a thumb that taps on does not dismiss the result, and one that has rested can", async ({
    page,
  }) => {
    await startGame(page);
    await finishGame(page);
    const again = page.getByRole("button", { name: "Again" });
    // A tap is judged by its own time, so a slow machine does not turn it into a rested one.
    const tapAt = (timeStamp) =>
      again.evaluate((button, timeStamp) => {
        const down = new PointerEvent("pointerdown", { bubbles: true, pointerType: "touch" });
        button.dispatchEvent(Object.defineProperty(down, "timeStamp", { value: timeStamp }));
        return button.dispatchEvent(
          new MouseEvent("click", { bubbles: true, cancelable: true, detail: 1 }),
        );
      }, timeStamp);
    for (const at of [0, 400, 800, 1200]) expect(await tapAt(at)).toBe(false);
    await expectState(page, "over");
    await tapAt(2000);
    await expectState(page, "playing");
  });

  test("the opponent stays in sight behind a browser's bars", async ({ page }) => {
    await page.goto("play/versus");
    await expectState(page, "playing");
    const glass = page.locator(".small-well .glass");
    for (const height of [664, 553, 500]) {
      await page.setViewportSize({ width: 390, height });
      await expect(async () => {
        await expect(glass).toBeInViewport({ ratio: 1, timeout: 1000 });
        expect((await glass.boundingBox()).width).toBeGreaterThan(30);
      }).toPass({ timeout: 30_000 });
    }
  });

  test("Pivot shows only the buttons that work, and Gestures applies in mid-game", async ({
    page,
  }) => {
    await startGame(page, "pivot");
    await expect(page.locator("[data-touch]")).toHaveCount(4);
    for (const key of ["left", "right", "soft_drop", "rotate_cw"]) {
      await expect(page.locator(`[data-touch="${key}"]`)).toBeInViewport({ ratio: 1 });
    }
    await watchEngine(page);
    await page.getByRole("button", { name: "Settings" }).first().tap();
    await page.getByRole("button", { name: "General" }).tap();
    await page.getByRole("button", { name: "Gestures" }).tap();
    await page.getByRole("button", { name: "Close" }).tap();
    await page.getByRole("button", { name: "Resume" }).tap();
    await expectState(page, "playing");
    await expect(page.locator(".touch-pad")).toHaveText("Drag to move · Tap to turn");
    const column = await pieceColumn(page);
    const touch = await fingers(page);
    await touch("touchStart", [{ x: 200, y: 350 }]);
    await touch("touchMove", [{ x: 140, y: 350 }]);
    await touch("touchEnd");
    await expect.poll(() => pieceColumn(page)).toBe(column - 2);

    await page.goto("help");
    await expect(page.getByText("Flick up to hold")).toBeVisible();
    await expect(page.getByRole("button", { name: "Gestures" })).toHaveAttribute(
      "aria-pressed",
      "true",
    );
  });

  test("gestures move, turn, hold and drop", async ({ page }) => {
    await presetSettings(page, { touch: "gestures" });
    await startGame(page);
    await watchEngine(page);
    const touch = await fingers(page);
    // The events carry their own times, so a slow machine does not turn a flick into a drag.
    const stroke = async (across, down, seconds) => {
      const start = Date.now() / 1000 - seconds;
      await touch("touchStart", [{ x: 200, y: 350 }], start);
      if (across || down)
        await touch("touchMove", [{ x: 200 + across, y: 350 + down }], start + seconds);
      await touch("touchEnd", [], start + seconds);
    };
    const column = await pieceColumn(page);
    await stroke(-60, 0, 0.3);
    await expect.poll(() => pieceColumn(page)).toBe(column - 2);
    await stroke(0, 0, 0.05);
    await expect.poll(() => count(page, "turned")).toBe(1);
    await stroke(0, -90, 0.05);
    await expect.poll(() => count(page, "held")).toBe(1);
    await stroke(0, 90, 0.05);
    await expect(stat(page, "pieces")).toHaveText("1");
  });
});
