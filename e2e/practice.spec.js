// Practice: undo, gravity, the editor, fumen and links.

import { plugInGamepad } from "./harness/devices.js";
import { dropPiece, expectState, startGame, stat } from "./harness/play.js";
import { position, watchBoards, watchCopies } from "./harness/records.js";
import { expect, expectAccessible, test } from "./harness/test.js";

const button = (page, name) => page.getByRole("button", { name, exact: true });
const pieceRow = async (page) => (await page.evaluate(() => shown(0))).piece.cells[0][1];

test.beforeEach(async ({ page }) => {
  await watchBoards(page);
  await watchCopies(page);
});

test("it needs no socket, and every piece can be taken back", async ({ page }) => {
  const sockets = [];
  page.on("websocket", (socket) => sockets.push(socket.url()));
  await startGame(page, "practice");
  await expectAccessible(page);
  const start = await position(page);
  await dropPiece(page);
  const afterOne = await position(page);
  await dropPiece(page);
  await dropPiece(page);

  await page.keyboard.press("Control+z");
  await page.keyboard.press("Backspace");
  await expect(stat(page, "pieces")).toHaveText("1");
  expect(await position(page)).toEqual(afterOne);
  await button(page, "Undo").click();
  expect(await position(page)).toEqual(start);
  expect(sockets).toEqual([]);
});

test("gravity can be turned off, and stays so", async ({ page }) => {
  await startGame(page, "practice");
  await button(page, "Gravity").click();
  await page.reload();
  await expect(button(page, "Gravity")).toHaveAttribute("aria-pressed", "false");
  const row = await pieceRow(page);
  await expect(stat(page, "time")).toHaveText(/0:0[3-9]/);
  expect(await pieceRow(page)).toBe(row);
  await button(page, "Gravity").click();
  await expect.poll(() => pieceRow(page)).toBeLessThan(row);
});

test("a position drawn by pointer and keyboard is played, restarted and linked to", async ({
  page,
}) => {
  await startGame(page, "practice");
  await button(page, "Edit").click();
  await expectAccessible(page);
  const cell = (column) => page.getByRole("button", { name: `Row 1, column ${column}:` });
  await cell(1).hover();
  await page.mouse.down();
  for (let column = 2; column <= 10; column++) await cell(column).hover();
  await page.mouse.up();
  await cell(4).click();
  for (let count = 0; count < 3; count++) {
    await page.keyboard.press("ArrowRight");
    await page.keyboard.press("Space");
  }
  await page.getByLabel("Pieces").fill("i, tt oo s");
  await page.getByRole("dialog").getByRole("combobox").selectOption("Z");
  await button(page, "Play").click();

  const drawn = { rows: ["GGG....GGG"], piece: "I", hold: "Z", next: "TTOOS" };
  expect(await position(page)).toEqual(drawn);
  await dropPiece(page);
  await expect(stat(page, "lines")).toHaveText("1");
  await page.keyboard.press("KeyR");
  expect(await position(page)).toEqual(drawn);

  await button(page, "Copy link").click();
  await page.goto(await page.evaluate(() => window.copied));
  await expectState(page, "playing");
  expect(await position(page)).toEqual(drawn);
});

test("a fumen is copied, and read back bare, in a link and from the address", async ({ page }) => {
  await page.goto("play/practice?rows=TTT.......-GTGGGGGGG.&hold=I&queue=LJSZOT");
  await expectState(page, "playing");
  const original = await position(page);
  await button(page, "Fumen").click();
  await expectAccessible(page);
  await button(page, "Copy this position").click();
  await expect.poll(() => page.evaluate(() => window.copied)).toMatch(/^v115@/);
  const fumen = await page.evaluate(() => window.copied);

  await startGame(page, "practice");
  await button(page, "Fumen").click();
  await page.getByRole("textbox").fill(fumen.slice(0, 12));
  await button(page, "Load").click();
  await expect(page.getByRole("dialog").getByRole("alert")).toContainText("cut off");
  await page.getByRole("textbox").fill(`https://fumen.example/?${fumen}#english.js`);
  await button(page, "Load").click();
  expect(await position(page)).toEqual(original);

  await startGame(page, "practice");
  await page.evaluate((fumen) => {
    const clipboardData = new DataTransfer();
    clipboardData.setData("text/plain", fumen);
    document.body.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true }));
  }, fumen);
  expect(await position(page)).toEqual(original);

  await startGame(page, `practice?fumen=${fumen}`);
  expect(await position(page)).toEqual(original);
});

test("a top-out gives its reason and can be undone", async ({ page }) => {
  await startGame(page, `practice?rows=${Array(19).fill("....GG....").join("-")}&queue=OO`);
  await dropPiece(page);
  await expectState(page, "over");
  await expect(page.locator(".well-card")).toContainText("No room for the next piece");
  await page.locator(".well-card").getByRole("button", { name: "Undo" }).click();
  await expectState(page, "playing");
});

test("a link that holds no position says so, and leaves an empty game", async ({ page }) => {
  await startGame(page, "practice?rows=nonsense");
  await expect(page.getByText("does not hold a position")).toBeVisible();
  await dropPiece(page);
});

test("a long queue survives Edit, Fumen and its own pasted link, and so does a drawing", async ({
  page,
}) => {
  const queue = "IIIIOOOOTTTTSZ";
  await startGame(page, "practice");
  await button(page, "Edit").click();
  await page.getByRole("button", { name: "Row 1, column 1:" }).click();
  await page.getByLabel("Pieces").fill(queue);
  await page.mouse.click(5, 400);
  await expect(page.getByRole("dialog")).toBeVisible();
  await page.keyboard.press("Escape");
  await expect(page.getByRole("dialog")).toHaveCount(0);
  await button(page, "Edit").click();
  await button(page, "Play").click();
  const drawn = await position(page);
  expect(drawn).toMatchObject({ rows: ["G........."], next: "IIIOO" });

  await button(page, "Copy link").click();
  const link = await page.evaluate(() => window.copied);
  await button(page, "Fumen").click();
  await button(page, "Copy this position").click();
  await expect.poll(() => page.evaluate(() => window.copied)).toMatch(/^v115@/);
  for (const text of [link, await page.evaluate(() => window.copied)]) {
    await dropPiece(page);
    await button(page, "Fumen").click();
    await page.getByRole("textbox").fill(text);
    await button(page, "Load").click();
    expect(await position(page)).toEqual(drawn);
    await button(page, "Edit").click();
    await expect(page.getByLabel("Pieces")).toHaveValue(queue);
    await button(page, "Play").click();
  }
});

test("what was played survives a restart, a reload and Back, with its undo", async ({ page }) => {
  await startGame(page, "practice?rows=GGGGGGGGG.&queue=T");
  const start = await position(page);
  await dropPiece(page);
  const afterOne = await position(page);
  await dropPiece(page);
  const played = await position(page);
  await page.keyboard.press("KeyR");
  await page.keyboard.press("Backspace");
  expect(await position(page)).toEqual(played);

  await page.reload();
  await expectState(page, "playing");
  expect(await position(page)).toEqual(played);
  await page.getByRole("link", { name: "Home" }).click();
  await expect(page.getByRole("link", { name: /^Practice/ })).toBeVisible();
  await page.goBack();
  await expectState(page, "playing");
  expect(await position(page)).toEqual(played);
  for (const earlier of [afterOne, start]) {
    await page.keyboard.press("Backspace");
    expect(await position(page)).toEqual(earlier);
  }

  await dropPiece(page);
  await page.getByRole("link", { name: "Home" }).click();
  await page.getByRole("link", { name: /^Practice/ }).click();
  await expectState(page, "playing");
  expect((await position(page)).rows).toEqual([]);
});

test("a gamepad reaches the tools by Pause", async ({ page }) => {
  const [A, START, UP] = [0, 9, 12];
  const press = await plugInGamepad(page);
  await startGame(page, "practice");
  await press(UP);
  await expect(stat(page, "pieces")).toHaveText("1");
  await press(START, A);
  await expect(stat(page, "pieces")).toHaveText("0");
  await press(START, UP);
  await expect(stat(page, "pieces")).toHaveText("1");
});
