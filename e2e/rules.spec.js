import { completed, STYLES, shortened } from "../static/js/rules/styles.js";
import { PHONE, plugInGamepad } from "./harness/devices.js";
import { hostRoom, openOptions, stat } from "./harness/play.js";
import { watchCopies } from "./harness/records.js";
import { scriptedPlayer } from "./harness/scripted.js";
import { expect, expectAccessible, test } from "./harness/test.js";

test("the form knows each style's settings as the server does", async ({ page }) => {
  await page.goto("help");
  const room = { type: "create_room", mode: "versus" };
  for (const [style, settings] of Object.entries(STYLES)) {
    const host = await scriptedPlayer(page, style, { ...room, ...shortened(settings) });
    expect((await host.heard("room"))[0].settings, style).toEqual(completed(settings));
    await host.send("leave_room");
  }
});

test("rules are saved under a name, travel in a link, and hold in the match", async ({
  page,
  newPlayer,
}) => {
  await watchCopies(page);
  await hostRoom(page);
  await expect(page.getByLabel("Time limit")).toBeHidden();
  await page.getByRole("button", { name: "League" }).click();
  await expect(page.getByText("Every piece spins")).toBeVisible();
  await page.getByText("More rules").click();
  await page.getByLabel("Time limit").selectOption("0:30");
  for (const name of ["Hold", "Half turns"]) await page.getByRole("switch", { name }).uncheck();
  await expect(page.locator("summary")).toContainText("3 changed");
  await page.getByLabel("Keep these rules as").fill("<Friday>");
  await page.keyboard.press("Enter");
  await expectAccessible(page);

  await hostRoom(page, "preset=nudge");
  const saved = page.getByRole("button", { name: "<Friday>", exact: true });
  await expect(saved).toHaveAttribute("aria-pressed", "false");
  await saved.click();
  await expect(saved).toHaveAttribute("aria-pressed", "true");
  await page.getByRole("button", { name: "Delete “<Friday>”" }).click();
  await expect(saved).toHaveCount(0);
  await page.getByRole("button", { name: "Copy as a link" }).click();
  const link = await page.evaluate(() => copied);
  expect(link).toMatch(/&attack=league&time_limit=30&hold=false&half_turns=false$/);

  // The shortest limit that the server takes, so that the test need not wait for more.
  const brief = link.replace("time_limit=30", "time_limit=10");
  await page.goto(brief);
  await expect(page.getByText("Players · 1 of 2")).toBeVisible();
  const guest = await newPlayer(PHONE);
  await guest.goto(brief);
  await expect(guest.locator(".departures > *")).toHaveText([
    "Time limit: 0:10",
    "No hold",
    "No half turns",
  ]);

  await expect(page.getByText("Players · 2 of 2")).toBeVisible();
  await openOptions(page, 1);
  await page.getByRole("dialog").getByLabel("Fall speed").selectOption("×0.5");
  await page.getByLabel("Time to lock").selectOption("+500 ms");
  await page.getByLabel("Garbage taken").selectOption("×0.25");
  await page.keyboard.press("Escape");
  const help = "Speed ×0.5 · Lock +500 ms · Garbage ×0.25";
  await expect(guest.locator(".member .handicap")).toHaveText(help);

  for (const each of [page, guest]) await each.getByRole("button", { name: "I'm ready" }).click();
  await Promise.all([
    expect(page.locator(".plate .handicap")).toHaveText(help),
    expect(page.locator(".key-hints span")).toHaveText(["Move", "Turn", "Soft drop", "Hard drop"]),
    expect(page.locator(".board.own .tray.hold")).toHaveAttribute("hidden"),
    expect(guest.locator("[data-touch]")).toHaveCount(6),
    expect(stat(page, "time")).toHaveText(/^0:0[1-9]/),
  ]);
  await expect(page.locator(".result .summary")).toContainText("DrawTime is up");
  await expect(stat(page, "time")).toHaveText("0:00.0");
});

test("a gamepad steps over folded rules, and can unfold and save them", async ({ page }) => {
  const [A, DOWN] = [0, 13];
  const press = await plugInGamepad(page);
  await hostRoom(page);
  await page.locator(".rules summary").focus();
  await press(DOWN);
  await expect(page.locator(".rules :focus")).toHaveCount(0);
  await page.locator(".rules summary").focus();
  await press(A, DOWN);
  await expect(page.locator(".rules fieldset :focus")).toHaveCount(1);
  await page.getByRole("button", { name: "Save rules" }).focus();
  await press(A);
  await expect(page.getByRole("button", { name: "My rules 1", exact: true })).toBeVisible();
});

test("a board shows its chain's charge and margin time, and calls out all-spins and surge", async ({
  page,
}) => {
  await page.goto("help");
  await expect(page.getByRole("heading", { name: "Chain and surge" })).toBeVisible();
  // A chain of five is beyond the tests' player, so the board gets the engine's reports directly.
  const shown = await page.evaluate(async () => {
    const main = document.querySelector("script[type=module]").src;
    const { BoardView } = await import(new URL("board/view.js", main));
    const { doChores } = await import(new URL("board/stage.js", main));
    const view = new BoardView({ league: true });
    view.update({ seat: 0, visible: 20, ripe: 0, ripening: 0, figures: {} });
    const lock = (kind, clear, pressure) => {
      view.handle({ type: "locked", piece: { kind, cells: [] } });
      view.handle({ type: "cleared", clear, rows: [] });
      view.showPressure(pressure);
      doChores(Infinity);
      const parts = view.element.querySelectorAll(".pressure p, .callouts span");
      return [...parts].map((part) => part.textContent);
    };
    const charges = (chain, surge) => ({ charges: [{ seat: 0, chain, surge }] });
    return [
      lock("T", { lines: 1, spin: "mini", back_to_back: 3 }, charges(3, 0)),
      lock("S", { lines: 2, spin: "mini", back_to_back: 4 }, charges(4, 4)),
      lock("O", { lines: 2 }, { margin: 124 }),
    ];
  });
  expect(shown).toEqual([
    ["B2B×3", "T-spin mini", "Single", "B2B ×3"],
    ["Surge4", "S-spin", "Double", "B2B ×4"],
    ["Margin×1.24", "Double", "Surge 4"],
  ]);
});

test.describe("a server whose ladder has league rules", () => {
  test.use({ serverFlags: ["--quick-match-rules", "league"] });

  test("says so during the search", async ({ page }) => {
    await page.goto("quick");
    await expect(page.locator(".ladder-rules")).toContainText("League · First to");
  });
});
