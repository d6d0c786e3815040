import { readFileSync } from "node:fs";
import { stagePerfectClears, watchMoments } from "./harness/moments.js";
import { expectState, finishGame, hostRoom, startGame } from "./harness/play.js";
import { scriptedPlayer } from "./harness/scripted.js";
import { expect, expectAccessible, test } from "./harness/test.js";

const join = (page, name, invite) =>
  scriptedPlayer(page, name, { type: "join_room", code: invite.split("/").pop() });

test("a duel opens with who meets whom, calls match point, and replays its end", async ({
  page,
}) => {
  const seen = await watchMoments(page);
  const rival = await join(page, "Bo", await hostRoom(page, "first_to=2"));
  await rival.send("ready");
  await page.getByRole("button", { name: "I'm ready" }).click();
  await expectState(page, "playing");
  expect(await seen()).toContain("opening: Bo First meeting");
  await expect(page.locator(".opening")).toHaveCount(0);

  await rival.topOut();
  await expect.poll(seen).toContainEqual(expect.stringMatching(/^ribbon: Match point \w/));
  await expectState(page, "playing");
  await page.keyboard.press("Space");
  await rival.topOut();
  await expect.poll(seen).toContain("rewound: Last seconds");

  await rival.send("ready");
  await page.getByRole("button", { name: "Rematch" }).click();
  await expect.poll(seen).toContain("opening: Bo Head to head 0–1");
  await expect(page.locator(".rewound")).toHaveCount(0);
});

test("moments are spaced out, stay off the well and obey the effects setting", async ({ page }) => {
  const seen = await watchMoments(page);
  const useEffects = (effects) =>
    page.evaluate(async (effects) => {
      const main = document.querySelector("script[type=module]").src;
      (await import(new URL("settings/store.js", main))).changeSettings({ effects });
      moments.length = 0;
    }, effects);
  await startGame(page);

  await expect(async () => {
    await page.evaluate(stagePerfectClears, { frames: 30 });
    const [ribbon, well] = await page.evaluate(() =>
      [".ribbon", ".well canvas"].map((part) =>
        document.querySelector(part).getBoundingClientRect(),
      ),
    );
    expect(ribbon.bottom).toBeLessThanOrEqual(well.top);
    expect((await seen()).filter((words) => words === "burst:").length).toBeGreaterThan(2);
  }).toPass({ intervals: [0] });
  const times = await page.evaluate(() =>
    moments.filter(({ words }) => words === "burst:").map(({ at }) => at),
  );
  expect(Math.min(...times.slice(1).map((at, index) => at - times[index]))).toBeGreaterThan(334);

  await useEffects("calm");
  await page.evaluate(stagePerfectClears);
  await expect.poll(seen).toContain("ribbon: Perfect clear!");
  expect(await seen()).not.toContain("burst:");
  await useEffects("off");
  await page.evaluate(stagePerfectClears, { frames: 60 });
  expect(await seen()).toEqual([]);

  await useEffects("calm");
  await finishGame(page);
  await expect.poll(seen).toContain("ribbon: Server record!");
});

test("a result is a picture: downloaded, or given to the share sheet where there is one", async ({
  page,
}) => {
  await startGame(page);
  await finishGame(page);
  const button = page.getByRole("button", { name: "Picture" });
  const [download] = await Promise.all([page.waitForEvent("download"), button.click()]);
  expect(download.suggestedFilename()).toMatch(/^stackfeud-marathon-\w+\.png$/);
  const png = readFileSync(await download.path());
  expect([png.toString("latin1", 1, 4), png.readUInt32BE(16), png.readUInt32BE(20)]).toEqual([
    "PNG",
    1200,
    630,
  ]);

  await page.evaluate(() => {
    navigator.canShare = () => true;
    navigator.share = async ({ files: [file] }) => {
      const context = new OffscreenCanvas(1200, 630).getContext("2d");
      context.drawImage(await createImageBitmap(file), 0, 0);
      const brightest = (x, y, side) =>
        Math.max(...context.getImageData(x, y, side, side).data.filter((_, at) => at % 4 < 3));
      // The well's floor: pieces that fall straight cover its middle, and never its corner.
      window.shared = {
        middle: brightest(990, 550, 20) > 150,
        corner: brightest(888, 552, 18) > 150,
      };
    };
  });
  await button.click();
  await expect
    .poll(() => page.evaluate(() => window.shared))
    .toEqual({ middle: true, corner: false });
});

test("a crowd ends on a podium, and every name on its projector is 4% of the height", async ({
  page,
  newPlayer,
}) => {
  const invite = await hostRoom(page, "seats=4");
  const wall = await newPlayer({ viewport: { width: 1280, height: 720 } });
  await wall.goto(`${invite}?view=projector`);
  const rivals = [];
  for (const name of ["Bo", "Cy", "Di"]) rivals.push(await join(page, name, invite));
  const expectLarge = async (selector, count) => {
    const names = wall.locator(selector).filter({ visible: true });
    await expect(names).toHaveCount(count);
    const sizes = await names.evaluateAll((all) =>
      all.map((name) => getComputedStyle(name).fontSize),
    );
    expect(Math.min(...sizes.map(Number.parseFloat)), selector).toBeGreaterThan(0.0399 * 720);
  };
  await expectLarge(".join-card bdi", 4);

  for (const rival of rivals) await rival.send("ready");
  await page.getByRole("button", { name: "I'm ready" }).click();
  await expectState(page, "playing");
  await expectLarge(":is(.plate, .small-well) .name", 5);
  for (const [index, rival] of rivals.entries()) {
    await rival.topOut();
    await expect(page.locator(".small-well.fallen")).toHaveCount(index + 1);
  }
  await expect(page.getByRole("list", { name: "Podium" }).locator("li")).toHaveText([
    /1$/,
    "Di2",
    "Cy3",
  ]);
  await expectLarge(".podium bdi", 3);
  await expectAccessible(page);
});
