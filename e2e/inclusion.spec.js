import { expectState, playUntil, presetSettings, startGame } from "./harness/play.js";
import { expect, test } from "./harness/test.js";

test("Tab and Enter alone start a game, with the focus in sight", async ({ page }) => {
  await page.goto(".");
  const sprint = page.getByRole("link", { name: /^Sprint/ });
  await expect(async () => {
    await page.keyboard.press("Tab");
    await expect(sprint).toBeFocused({ timeout: 50 });
  }).toPass({ intervals: [0] });
  await expect(sprint).toHaveCSS("outline-style", "solid");
  await page.keyboard.press("Enter");
  await expectState(page, "playing");
});

for (const colorScheme of ["dark", "light"]) {
  test(`with patterns, the pieces, ghost and garbage of every skin differ in grey, in the ${colorScheme} theme`, async ({
    newPlayer,
  }) => {
    const page = await newPlayer({ colorScheme });
    await presetSettings(page, { patterns: true });
    await page.goto("help");
    // For each look, which pixels inside one cell are much darker or lighter than most: its mark,
    // with hue and overall brightness taken out.
    const skins = await page.evaluate(async () => {
      const main = document.querySelector("script[type=module]").src;
      const { paintShape } = await import(new URL("board/sprites.js", main));
      const { SKINS } = await import(new URL("board/skins.js", main));
      const { CHOICES } = await import(new URL("settings/schema.js", main));
      return CHOICES.skin.map((skin) => [
        skin,
        [..."IOTLJSZG"]
          .map((kind) => [kind, "locked"])
          .concat([["T", "ghost"]])
          .map(([kind, finish]) => {
            const context = new OffscreenCanvas(30, 30).getContext("2d");
            context.fillStyle = getComputedStyle(document.documentElement).backgroundColor;
            context.fillRect(0, 0, 30, 30);
            context.drawImage(paintShape(kind, [[0, 0]], 30, finish, SKINS[skin]), 0, 0);
            const { data } = context.getImageData(5, 5, 20, 20);
            const greys = Array.from(
              { length: 400 },
              (_, n) => 0.3 * data[4 * n] + 0.59 * data[4 * n + 1] + 0.11 * data[4 * n + 2],
            );
            const usual = greys.toSorted((a, b) => a - b)[200];
            return greys.map((grey) => Math.abs(grey - usual) > 40);
          }),
      ]);
    });
    for (const [skin, marks] of skins)
      for (const [index, mark] of marks.entries()) {
        for (const other of marks.slice(index + 1)) {
          expect(mark.filter((dark, pixel) => dark !== other[pixel]).length, skin).toBeGreaterThan(
            30,
          );
        }
      }
  });
}

for (const [reducedMotion, moves] of [
  ["reduce", false],
  ["no-preference", true],
]) {
  test(`a quad ${moves ? "flashes and shakes" : "has no flash or shake under reduced motion"}`, async ({
    newPlayer,
  }) => {
    const page = await newPlayer({ reducedMotion });
    await page.goto("settings");
    await expect(page.locator(".well canvas")).toBeVisible();
    const seen = await page.evaluate(async () => {
      const main = document.querySelector("script[type=module]").src;
      const { BoardView } = await import(new URL("board/view.js", main));
      const { doChores } = await import(new URL("board/stage.js", main));
      const view = new BoardView();
      document.querySelector(".boards").replaceChildren(view.element);
      await new Promise((laidOut) => new ResizeObserver(laidOut).observe(view.element));
      const picture = () => {
        view.draw(performance.now());
        return view.element.querySelector(".well canvas").toDataURL();
      };
      const before = picture();
      const { now } = performance;
      const moment = performance.now();
      performance.now = () => moment;
      view.handle({ type: "cleared", clear: { lines: 4 }, rows: [0, 1, 2, 3] });
      const flashes = picture() !== before;
      performance.now = now;
      doChores(Infinity);
      const shakes = view.element.getAnimations({ subtree: true }).length > 0;
      return { flashes, shakes, words: view.element.querySelector(".callouts").textContent };
    });
    expect(seen).toEqual({ flashes: moves, shakes: moves, words: "Quad" });
  });
}

for (const deviceScaleFactor of [1, 1.25, 2]) {
  test(`the well is whole device pixels at ratio ${deviceScaleFactor}, also after a resize`, async ({
    newPlayer,
  }) => {
    const page = await newPlayer({ deviceScaleFactor });
    await startGame(page);
    await playUntil(page, { pieces: 2 });
    for (const size of [
      { width: 1920, height: 1080 },
      { width: 1111, height: 777 },
    ]) {
      await page.setViewportSize(size);
      await expect(async () => {
        const { pixels, shown, well } = await page.locator(".well canvas").evaluate((canvas) => ({
          pixels: canvas.width,
          shown: canvas.getBoundingClientRect().width * devicePixelRatio,
          well: canvas.parentElement.offsetHeight / innerHeight,
        }));
        expect(pixels % 12).toBe(0);
        expect(pixels).toBeCloseTo(shown, 1);
        expect(well).toBeGreaterThan(0.74);
      }).toPass({ timeout: 30_000 });
    }
  });
}

// axe cannot judge text over a gradient, so the colours are also checked pair by pair.
for (const colorScheme of ["dark", "light"]) {
  test(`every text colour has AA contrast on every ground in the ${colorScheme} theme`, async ({
    newPlayer,
  }) => {
    const page = await newPlayer({ colorScheme });
    await page.goto("help");
    const weak = await page.evaluate(() => {
      const luminance = (name) => {
        document.body.style.color = `var(--${name})`;
        const [red, green, blue] = getComputedStyle(document.body)
          .color.match(/\d+/g)
          .map((part) => (part <= 10 ? part / 3294 : ((part / 255 + 0.055) / 1.055) ** 2.4));
        return 0.2126 * red + 0.7152 * green + 0.0722 * blue + 0.05;
      };
      const grounds = ["ground", "glow", "panel", "raised", "hover", "well"];
      return ["text", "muted", "accent-text", "good", "bad"]
        .flatMap((text) => grounds.map((ground) => [text, ground]))
        .concat([["on-accent", "accent"]])
        .filter(
          (pair) => Math.max(...pair.map(luminance)) / Math.min(...pair.map(luminance)) < 4.5,
        );
    });
    expect(weak).toEqual([]);
  });
}

test("under forced colours, what is on looks different from what is off, and pieces keep their hues", async ({
  newPlayer,
}) => {
  const page = await newPlayer({ forcedColors: "active", reducedMotion: "reduce" });
  await page.goto("settings");
  await page.getByRole("button", { name: "Look" }).click();
  const look = async (control) => {
    await page.getByRole("heading", { level: 1 }).click();
    return (await control.screenshot()).toString("base64");
  };
  for (const control of [
    page.getByRole("switch", { name: "Patterns on pieces" }),
    page.getByRole("button", { name: "No motion" }),
  ]) {
    const off = await look(control);
    await control.click();
    expect(await look(control)).not.toBe(off);
  }
  const hues = await page.evaluate(async () => {
    const main = document.querySelector("script[type=module]").src;
    return Object.values((await import(new URL("board/palette.js", main))).palette().pieces);
  });
  expect(new Set(hues).size).toBe(8);
});

test("after a reset of the graphics driver, the next frame is whole", async ({ newPlayer }) => {
  const page = await newPlayer();
  await page.addInitScript(() => {
    window.canvases = new Set();
    const { getContext } = HTMLCanvasElement.prototype;
    HTMLCanvasElement.prototype.getContext = function (...options) {
      canvases.add(this);
      return getContext.apply(this, options);
    };
  });
  // A loaded position stands still.
  await startGame(page, "practice?rows=TTT.......-GTGGGGGGG.&hold=I&queue=LJSZOT");
  await expect(page.locator(".hold")).toHaveAttribute("data-pieces", "I");
  const [before, wiped, after] = await page.evaluate(async () => {
    const shown = () =>
      [...document.querySelectorAll("canvas")].map((canvas) => canvas.toDataURL()).join();
    for (let frame = 0; frame < 3; frame++) await new Promise(requestAnimationFrame);
    const before = shown();
    for (const canvas of canvases) canvas.getContext("2d").reset();
    for (const type of ["contextlost", "contextrestored"]) {
      for (const canvas of canvases) canvas.dispatchEvent(new Event(type));
    }
    const wiped = shown();
    await new Promise(requestAnimationFrame);
    return [before, wiped, shown()];
  });
  expect([wiped === before, after === before]).toEqual([false, true]);
});
