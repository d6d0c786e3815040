import { expectState } from "./harness/play.js";
import { expect, test } from "./harness/test.js";

for (const choice of ["Marathon", "Play a bot"]) {
  test(`a first visit reaches ${choice} within 250 KB on the wire, and a return within 20`, async ({
    page,
    context,
  }) => {
    const devtools = await context.newCDPSession(page);
    await devtools.send("Network.enable");
    let bytes = 0;
    devtools.on("Network.loadingFinished", ({ encodedDataLength }) => {
      bytes += encodedDataLength;
    });
    const visit = async () => {
      bytes = 0;
      await page.goto(".");
      await page.locator(".backdrop").waitFor();
      await page.getByRole("link", { name: new RegExp(`^${choice}`) }).click();
      await expectState(page, "countdown");
      const untilPlayable = bytes;
      await expectState(page, "playing");
      await page.goto(".");
      await page.locator(".backdrop").waitFor();
      // Or the tab would return to the game that it has just left.
      await page.evaluate(() => sessionStorage.clear());
      // The home page is still fetching ahead, and that belongs to this visit.
      await page.goto("about:blank");
      return untilPlayable;
    };
    const [first, again] = [await visit(), await visit()];
    console.log(`${choice}, with headers: first visit ${first} bytes, return ${again}`);
    expect(first).toBeLessThanOrEqual(250_000);
    expect(again).toBeLessThan(20_000);
  });
}

test("the manifest is complete enough to install the app", async ({ page, context }) => {
  await page.goto(".");
  const devtools = await context.newCDPSession(page);
  const { errors, data, url } = await devtools.send("Page.getAppManifest");
  expect(errors).toEqual([]);
  const manifest = JSON.parse(data);
  expect(manifest).toMatchObject({ name: "Stackfeud", display: "standalone" });
  expect(new URL(manifest.start_url, url).href).toBe(page.url());
  for (const { src, sizes } of manifest.icons) {
    const size = await page.evaluate(async (src) => {
      const image = Object.assign(new Image(), { src });
      await image.decode();
      return `${image.width}x${image.height}`;
    }, src);
    expect(size).toBe(sizes);
  }
});
