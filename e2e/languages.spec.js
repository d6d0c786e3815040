import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { finishGame, startGame } from "./harness/play.js";
import { REPOSITORY } from "./harness/server.js";
import { expect, test } from "./harness/test.js";

const read = (path) => readFileSync(join(REPOSITORY, path), "utf8");
const list = (path) => readdirSync(join(REPOSITORY, path), { recursive: true });
const files = list("static/locales").filter((path) => path.endsWith(".json"));
const strings = (file) => JSON.parse(read(`static/locales/${file}`));
const englishFiles = files.filter((file) => file.endsWith("en.json"));
const english = Object.assign({}, ...englishFiles.map(strings));

for (const language of files.filter((file) => !file.includes("/"))) {
  test(`each ${language} has every key, with the same placeholders`, () => {
    const placeholders = (file) =>
      Object.fromEntries(
        Object.entries(strings(file)).map(([key, entry]) => [
          key,
          (entry.other ?? entry).match(/\{\w+\}/g)?.sort(),
        ]),
      );
    for (const file of englishFiles) {
      const translation = file.replace(/en\.json$/, language);
      expect(placeholders(translation), translation).toStrictEqual(placeholders(file));
    }
  });
}

test("no key is in two topics", () => {
  const keys = englishFiles.flatMap((file) => Object.keys(strings(file)));
  expect(keys.filter((key, index) => keys.indexOf(key) !== index)).toEqual([]);
});

test("every key in the source, and every error code of the server, has a string", () => {
  const sources = list("static/js").filter((path) => path.endsWith(".js"));
  const keys = sources.flatMap((path) =>
    [...read(`static/js/${path}`).matchAll(/\bt\(\s*"([^"]+)"/g)].map((use) => use[1]),
  );
  const codes = read("static/js/types/engine.d.ts")
    .match(/type ErrorCode = (.*);/)[1]
    .match(/\w+/g);
  expect(keys.length).toBeGreaterThan(100);
  expect(
    [...keys, ...codes.map((code) => `error.${code}`)].filter((key) => !(key in english)),
  ).toEqual([]);
});

test("the browser's language is used, errors included, and a Korean name survives a restart", async ({
  newPlayer,
  server,
}) => {
  const page = await newPlayer({ locale: "ko-KR" });
  await page.goto("r/A2222222");
  await expect(page.locator("html")).toHaveAttribute("lang", "ko");
  await expect(page.locator(".notice")).toContainText("이 코드의 방이 없습니다");

  await page.goto("new");
  await expect(page.locator(".member .name")).toHaveText(/^[가-힣]+ [가-힣]+$/);
  await page.locator(".member .square").click();
  await page.getByLabel("내 이름").fill("김하늘".normalize("NFD"));
  await page.keyboard.press("Enter");
  await expect(page.locator(".member .name")).toHaveText("김하늘");
  await startGame(page);
  await finishGame(page);
  await expect(page.getByRole("link", { name: "리플레이 보기" })).toBeVisible();

  await page.goto("about:blank");
  await server.stop();
  await server.start();
  await page.goto(".");
  await expect(page.locator(".listing ol")).toContainText("김하늘");
});

test("while a language's file does not load English stands in, and the page keeps trying", async ({
  newPlayer,
  consoleErrors,
}) => {
  consoleErrors.allow(/locales/);
  const page = await newPlayer({ locale: "ko-KR" });
  const failing = new Set(["ko", "en"]);
  await page.route("**/locales/*.json", (route) =>
    failing.has(route.request().url().slice(-7, -5))
      ? route.fulfill({ status: 502, json: {} })
      : route.continue(),
  );
  await page.goto("help");
  await expect(page.getByRole("alert")).toContainText("could not be fetched");
  failing.delete("en");
  await expect(page.getByText("Your language could not be fetched")).toBeVisible();
  await expect(page.getByRole("banner")).toContainText("Settings");
  failing.delete("ko");
  await expect(page.getByRole("banner")).toContainText("설정", { timeout: 20_000 });
});
