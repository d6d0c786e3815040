import { PHONE } from "./harness/devices.js";
import { expectState, hostRoom, openOptions, readyUp, say } from "./harness/play.js";
import { scriptedPlayer } from "./harness/scripted.js";
import { expect, expectAccessible, test } from "./harness/test.js";

const team = (page, name) => page.getByRole("region", { name: `Team ${name}` });

test("a 2v2, from picking teams to its replay and a profile", async ({ page, newPlayer }) => {
  const invite = await hostRoom(page);
  const code = invite.split("/").pop();
  const [mate, wall] = [await newPlayer(PHONE), await newPlayer()];
  const join = (name) => scriptedPlayer(mate, name, { type: "join_room", code });
  const rivals = [];
  let mateName;

  await test.step("players pick teams, and uneven ones get a handicap", async () => {
    await page.getByLabel("Teams").selectOption("2 teams");
    await mate.goto(invite);
    await expect(mate.getByText("Players · 2 of 4")).toBeVisible();
    mateName = await team(mate, "Star").locator(".member .name").textContent();
    await mate.getByRole("button", { name: "Join Team Moon" }).click();
    await expect(page.getByText("Everyone is on one team")).toBeVisible();

    rivals.push(await join("Cy"));
    await expect(mate.locator(".suggestion")).toContainText("Team Star");
    await expectAccessible(page);
    await page.getByRole("button", { name: "Apply" }).click();
    await expect(team(mate, "Star").locator(".handicap")).toBeVisible();
    rivals.push(await join("Di"));
    await expect(team(page, "Star").locator(".member .name")).toHaveText(["Cy", "Di"]);
    await expect(page.locator(".handicap")).toHaveCount(0);

    await openOptions(page, 3);
    for (const [name, count] of [
      ["Moon", 3],
      ["Star", 2],
    ]) {
      await page.getByRole("button", { name: `Team ${name}`, exact: true }).click();
      await expect(team(mate, name).locator(".member")).toHaveCount(count);
    }
    await page.keyboard.press("Escape");
  });

  await test.step("team-mates stand together, and a fallen player watches theirs", async () => {
    await wall.goto(`${invite}?view=projector`);
    await expect(wall.locator(".join-card ul").last()).toHaveText("Team StarCyDi");
    for (const rival of rivals) await rival.send("ready");
    await readyUp(page, mate);
    await expect(page.locator(".crowd-team")).toHaveText([`Team Moon${mateName}`, "Team StarCyDi"]);
    await expect(page.locator(".crowd-team").last().locator(".marked")).toHaveCount(1);
    for (const [index, name] of ["Moon", "Moon", "Star", "Star"].entries()) {
      const mark = wall.locator(".plate").nth(index).getByRole("img");
      await expect(mark).toHaveAccessibleName(`Team ${name}`);
    }
    await expectAccessible(page);

    await expect(async () => {
      await page.keyboard.press("Space");
      expect(await page.locator(".verdict").count()).toBe(1);
    }).toPass({ intervals: [70] });
    await expect(wall.locator(".verdict")).toContainText("The team plays on");
    await expect(page.locator(".plate .name")).toHaveText(mateName);
    await expect(mate.getByRole("img", { name: "1 of 2 left" })).toBeVisible();
  });

  await test.step("what the fallen player tells their team, nobody else hears", async () => {
    await page.getByRole("button", { name: "Chat" }).click();
    await page.getByRole("button", { name: "Team", exact: true }).click();
    await page.getByLabel("Tell your team").fill("go for Cy");
    await page.keyboard.press("Enter");
    await page.getByRole("button", { name: "Team", exact: true }).click();
    await say(page, "good game");
    await mate.getByRole("button", { name: "Chat" }).click();
    await expect(mate.getByRole("log").locator("p")).toHaveText([/^Team .*go for Cy/, /good game/]);
    const late = await join("Eve");
    await expect
      .poll(() => late.heard("chat_history"))
      .toMatchObject([{ lines: [{ text: "good game" }] }]);
    await expect.poll(() => rivals[0].heard("chat")).toMatchObject([{ text: "good game" }]);
    for (const each of [page, mate]) await each.getByRole("button", { name: "Close" }).click();
  });

  await test.step("the fallen player wins with the team, and there is a rematch", async () => {
    for (const rival of rivals) await rival.topOut();
    for (const each of [page, mate]) await expect(each.locator(".result h2")).toHaveText("Victory");
    await expect(wall.locator(".result h2")).toHaveText("Team Moon wins");
    await expect(page.locator(".team-row")).toHaveText([/^1Team Moon/, /^2Team Star/]);
    await expectAccessible(page);
    const replay = await page.getByRole("link", { name: "Watch replay" }).getAttribute("href");

    for (const rival of rivals) await rival.send("ready");
    for (const each of [page, mate])
      await each.getByRole("button", { name: "Rematch" }).press("Enter");
    await expectState(page, "countdown");
    await expect(page.locator(".crowd-team").last()).toHaveText("Team StarCyDi");

    await wall.goto(replay);
    await expect(wall.getByText("Verified")).toBeVisible();
    await wall.keyboard.press("End");
    await expect(wall.locator(".crowd-team").first().locator(".winner")).toHaveCount(2);
    await expect(wall.locator(".crowd-team").last().locator(".place")).toHaveText(["2", "2"]);

    const [{ players }] = await rivals[0].heard("room");
    await wall.goto(`player/${players[0].id}`);
    await expect(wall.locator(".games li")).toContainText(`with${mateName}vsCyDiWon`);
  });
});

test("the host fills a team with bots, and deals the teams anew", async ({ page }) => {
  await hostRoom(page, "teams=2&seats=4");
  for (const count of [1, 2, 3]) {
    await page.getByRole("button", { name: "Add a bot to Team Star" }).click();
    await expect(team(page, "Star").locator(".member")).toHaveCount(count);
  }
  await page.getByRole("button", { name: "Shuffle" }).click();
  await expect(team(page, "Moon").locator(".member")).toHaveCount(2);
  await page.getByRole("button", { name: /^Join Team/ }).click();
  await expect(page.locator(".suggestion")).toBeVisible();
  await page.getByRole("button", { name: "Balance by rating" }).click();
  await expect(team(page, "Moon").locator(".member")).toHaveCount(2);
});
