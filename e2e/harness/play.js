// Plays in a page, as a person at the keyboard would.

import { expect } from "@playwright/test";

export const stat = (page, name) => page.locator(`[data-stat="${name}"]`);

export function expectState(page, state) {
  return expect(page.locator("[data-state]")).toHaveAttribute("data-state", state);
}

/** Opens a solo mode and waits out the countdown. */
export async function startGame(page, mode = "marathon") {
  await page.goto(`play/${mode}`);
  await expectState(page, "playing");
}

/** Hard-drops one piece, and waits until it has locked. */
export async function dropPiece(page) {
  const before = await stat(page, "pieces").textContent();
  // The guard ignores a drop that follows a lock too closely.
  await expect(async () => {
    await page.keyboard.press("Space");
    await expect(stat(page, "pieces")).not.toHaveText(before, { timeout: 1000 });
  }).toPass();
  await settleFigures(page);
}

/** Figures can trail the board by a few frames, and a test may be about to read one. */
function settleFigures(page) {
  return page.evaluate(async () => {
    const main = document.querySelector("script[type=module]").src;
    (await import(new URL("board/stage.js", main))).doChores(Infinity);
  });
}

/** Piles pieces up in the middle until the result shows. */
export async function finishGame(page) {
  await expect(async () => {
    await page.keyboard.press("Space");
    expect(await page.locator(".result").count()).toBe(1);
  }).toPass({ intervals: [70], timeout: 120_000 });
  await settleFigures(page);
}

/** Makes a room and returns its invite link. */
export async function hostRoom(page, settings = "") {
  await page.goto(`new?${settings}`);
  return page.getByLabel("Invite link", { exact: true }).inputValue();
}

export async function openOptions(page, index) {
  await page
    .getByRole("button", { name: /^Options for/ })
    .nth(index)
    .click();
}

export async function say(page, text) {
  await page.getByLabel("Say something").fill(text);
  await page.keyboard.press("Enter");
}

export async function readyUp(...pages) {
  for (const page of pages) await page.getByRole("button", { name: "I'm ready" }).click();
  for (const page of pages) await expectState(page, "playing");
}

/** Saves settings before the page first loads. */
export function presetSettings(page, settings) {
  return page.addInitScript((settings) => {
    const key = "stackfeud:/:settings";
    if (!localStorage.getItem(key))
      localStorage.setItem(key, JSON.stringify({ version: 1, ...settings }));
  }, settings);
}

/**
 * A canvas cannot be read like text, so this listens in on the engine. From then on the page has
 * `seen.board` (the player's own), `seen.events` and `seen.session`.
 */
export async function watchEngine(page) {
  await page.evaluate(async () => {
    if (window.seen) return;
    const main = document.querySelector("script[type=module]").src;
    const { Session, Sandbox } = await import(new URL("../pkg/stackfeud.js", main));
    window.seen = { events: [] };
    for (const { prototype } of [Session, Sandbox]) {
      const original = prototype.frame;
      prototype.frame = function (now) {
        const text = original.call(this, now);
        const { seat, boards, events } = JSON.parse(text);
        seen.session = this;
        seen.board = boards.find((board) => board.seat === seat) ?? seen.board;
        seen.events.push(...events.filter((event) => event.seat === seat));
        return text;
      };
    }
  });
  await page.waitForFunction(() => seen.board);
}

/** The falling piece's leftmost column, after the next frame. */
export function pieceColumn(page) {
  return page.evaluate(async () => {
    await new Promise(requestAnimationFrame);
    return Math.min(...seen.board.piece.cells.map(([x]) => x));
  });
}

/**
 * Stacks sensibly with the default keys until a figure reaches a value, as in `{ lines: 4 }`, or
 * the game ends. With `quads` it keeps the right column for I pieces.
 */
export async function playUntil(page, goal, { quads = false, pause = 70 } = {}) {
  await watchEngine(page);
  await page.evaluate(stackWell, { goal, quads, pause });
  await settleFigures(page);
}

async function stackWell({ goal, quads, pause }) {
  const frame = () => new Promise(requestAnimationFrame);
  const tap = (code, times = 1) => {
    for (let count = 0; count < times; count++) {
      for (const type of ["keydown", "keyup"]) dispatchEvent(new KeyboardEvent(type, { code }));
    }
  };
  const leftmost = (cells) => Math.min(...cells.map(([x]) => x));

  const judge = (rows, shape) => {
    const grid = Array.from({ length: 50 }, (_, y) =>
      [...(rows[y] ?? "..........")].map((c) => c !== "."),
    );
    let lift = 40 - shape[0][1];
    while (shape.every(([x, y]) => y + lift > 0 && !grid[y + lift - 1][x])) lift--;
    for (const [x, y] of shape) grid[y + lift][x] = true;
    const rest = grid.filter((row) => row.includes(false));
    const heights = rest[0].map((_, x) => rest.findLastIndex((row) => row[x]) + 1);
    const holes = rest.flatMap((row, y) => row.filter((full, x) => !full && y < heights[x])).length;
    const saving = quads && Math.max(...heights) < 11;
    const steps = heights
      .slice(1, saving ? 9 : 10)
      .map((height, x) => Math.abs(height - heights[x]));
    const cleared = grid.length - rest.length;
    const spoils = saving && cleared < 4 && shape.some(([x]) => x === 9);
    const sum = (values) => values.reduce((total, value) => total + value);
    const level = sum(shape.map(([, y]) => y + lift)) / 4;
    return cleared * 3 - holes * 9 - sum(steps) - level * 1.5 - (spoils ? 14 : 0);
  };

  const reached = () =>
    Object.entries(goal).some(([name, value]) => seen.board.figures[name] >= value);
  while (!reached() && !seen.board.ending && !document.querySelector("[data-state=over]")) {
    const { piece, rows } = seen.board;
    if (piece) {
      const plans = [];
      let cells = piece.cells;
      for (let turns = 0; turns < 4; turns++, cells = cells.map(([x, y]) => [y, -x])) {
        for (let column = 0; column < 10; column++) {
          const shape = cells.map(([x, y]) => [x - leftmost(cells) + column, y]);
          if (shape.every(([x]) => x < 10))
            plans.push({ turns, column, worth: judge(rows, shape) });
        }
      }
      const [{ turns, column }] = plans.sort((a, b) => b.worth - a.worth);
      tap("KeyX", turns);
      await frame();
      const shift = column - leftmost((seen.board.piece ?? piece).cells);
      tap(shift < 0 ? "ArrowLeft" : "ArrowRight", Math.abs(shift));
      tap("Space");
    }
    await frame();
    if (!reached()) await new Promise((resolve) => setTimeout(resolve, pause));
    await frame();
  }
}
