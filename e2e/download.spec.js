import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { parse } from "acorn";
import { expectState } from "./harness/play.js";
import { REPOSITORY } from "./harness/server.js";
import { expect, test } from "./harness/test.js";

/** Lists the page's requests as they start. Each gets its `bytes` on the wire when it has ended. */
async function watchRequests(page) {
  const devtools = await page.context().newCDPSession(page);
  const requests = new Map();
  devtools.on("Network.requestWillBeSent", ({ requestId, request }) => {
    requests.set(requestId, { path: new URL(request.url).pathname });
  });
  for (const ending of ["Network.loadingFinished", "Network.loadingFailed"]) {
    devtools.on(ending, ({ requestId, encodedDataLength = 0 }) => {
      requests.get(requestId).bytes = encodedDataLength;
    });
  }
  // The page says so on the channel that reports its requests, which keeps the two in order.
  devtools.on("Runtime.bindingCalled", () => {
    for (const request of requests.values()) request.beforeCountdown = true;
  });
  await devtools.send("Runtime.enable");
  await devtools.send("Runtime.addBinding", { name: "countdownBegan" });
  await page.addInitScript(() => {
    new MutationObserver((_, observer) => {
      if (!document.querySelector('[data-state="countdown"]')) return;
      observer.disconnect();
      countdownBegan("");
    }).observe(document, { subtree: true, attributeFilter: ["data-state"] });
  });
  await devtools.send("Network.enable");
  return () => [...requests.values()];
}

/** From the home page into a game, in a new tab. Gives what was asked for until the countdown. */
async function visit(context, choice) {
  const page = await context.newPage();
  const requests = await watchRequests(page);
  const arrived = async (name) => {
    await expect.poll(() => requests().some(({ path }) => path.endsWith(name))).toBe(true);
    await expect.poll(() => requests().filter(({ bytes }) => bytes === undefined)).toEqual([]);
  };
  await page.goto(".");
  // The dearest case: a visitor who gives the home page time to fetch ahead.
  await arrived("/screens/solo.js");
  await page.getByRole("link", { name: new RegExp(`^${choice}`) }).click();
  await expectState(page, "countdown");
  // These are fetched from then on. A fetch that is cut short leaves nothing in the cache.
  await arrived("/moments.css");
  await arrived("/result.css");
  const untilPlayable = requests().filter(({ beforeCountdown }) => beforeCountdown);
  expect(untilPlayable.some(({ path }) => path.endsWith(".wasm"))).toBe(true);
  await page.close();
  return {
    bytes: untilPlayable.reduce((sum, { bytes }) => sum + bytes, 0),
    list: untilPlayable.map(({ path, bytes }) => `${bytes} ${path}`).join("\n"),
  };
}

for (const choice of ["Marathon", "Play a bot"]) {
  test(`a first visit reaches ${choice} within 250 KB on the wire, and a return within 20`, async ({
    context,
  }) => {
    const [first, again] = [await visit(context, choice), await visit(context, choice)];
    console.log(`${choice}, with headers: first visit ${first.bytes} bytes, return ${again.bytes}`);
    expect(first.bytes, first.list).toBeLessThanOrEqual(250_000);
    expect(again.bytes, again.list).toBeLessThan(20_000);
  });
}

test("every script is served without its comments, and is still the same program", async ({
  server,
}) => {
  const program = (text, onComment) =>
    JSON.stringify(
      parse(text, { ecmaVersion: "latest", sourceType: "module", onComment }),
      (key, value) => (key === "start" || key === "end" ? undefined : value),
    );
  const folder = join(REPOSITORY, "static");
  const scripts = readdirSync(folder, { recursive: true }).filter((path) => path.endsWith(".js"));
  expect(scripts.length).toBeGreaterThan(100);
  for (const path of scripts) {
    const comments = [];
    const served = program(await (await fetch(server.directUrl + path)).text(), comments);
    expect(served === program(readFileSync(join(folder, path), "utf8")), path).toBe(true);
    expect(comments, path).toEqual([]);
  }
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
