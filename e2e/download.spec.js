import { gzipSync } from "node:zlib";
import { expectState } from "./harness/play.js";
import { expect, test } from "./harness/test.js";

test("a first visit is playable within 250 KB gzipped", async ({ page }) => {
  const bodies = [];
  page.on("response", (response) => bodies.push(response.body()));
  await page.goto(".");
  await page.getByRole("link", { name: /^Marathon/ }).click();
  await expectState(page, "playing");
  const sizes = (await Promise.all(bodies)).map((body) => gzipSync(body).length);
  const total = sizes.reduce((sum, size) => sum + size);
  console.log(`first visit: ${total} bytes gzipped in ${sizes.length} requests`);
  expect(total).toBeLessThanOrEqual(250_000);
});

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
