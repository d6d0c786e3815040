// From a guest to an account and back.

import { expectState, finishGame, hostRoom, startGame } from "./harness/play.js";
import { become, playSolo } from "./harness/records.js";
import { expect, expectAccessible, test } from "./harness/test.js";

const PASSWORD = "correct horse";

const section = (page, name) => page.getByRole("region", { name, exact: true });
const heading = (page) => page.getByRole("heading", { level: 1 });
const signedOut = (page) => page.getByRole("heading", { name: "You were signed out" });

async function submit(page, name, ...values) {
  const inputs = section(page, name).locator("input:visible");
  for (const [index, value] of values.entries()) await inputs.nth(index).fill(value);
  await inputs.last().press("Enter");
}

async function claim(page, name) {
  await page.goto("account");
  await submit(page, "Claim a name", name, PASSWORD);
  await expect(page.getByText("You are signed in")).toBeVisible();
}

async function signIn(page, name, password = PASSWORD) {
  await page.goto("account");
  await submit(page, "Sign in", name, password);
  await expect(page.getByText("You are signed in")).toBeVisible();
}

test.beforeEach(({ consoleErrors }) => consoleErrors.allow(/status of 40[0139]/));

test("a guest renames, claims a name, and finds their history from another browser", async ({
  page,
  newPlayer,
}) => {
  await page.goto("account");
  const [{ token, result }] = await playSolo(page, [{ name: "Guest" }]);
  await become(page, token);
  await page.reload();
  await submit(page, "Change your name", " <b>Ada</b> ");
  await expect(heading(page)).toHaveText("<b>Ada</b>");
  await expectAccessible(page);

  await submit(page, "Claim a name", "Ada", "short");
  await expect(section(page, "Claim a name").getByRole("alert")).toContainText("8 to 128");
  await expect(section(page, "Claim a name").getByLabel("Name")).toHaveValue("Ada");
  await claim(page, "Ada");
  await expectAccessible(page);

  const elsewhere = await newPlayer();
  await elsewhere.goto("account");
  await submit(elsewhere, "Claim a name", "aDA", PASSWORD);
  await expect(elsewhere.getByText("Someone has claimed that name.")).toBeVisible();
  await submit(elsewhere, "Sign in", "Ada", "not the password");
  await expect(elsewhere.getByText("The name or the password is wrong.")).toBeVisible();
  await signIn(elsewhere, "ada");
  await elsewhere.getByRole("link", { name: "View profile" }).click();
  await expect(elsewhere.locator(".bests b")).toHaveText(String(result.standings[0].score));
});

test("a new password and signing out everywhere both end the other sessions", async ({
  page,
  newPlayer,
}) => {
  const elsewhere = await newPlayer();
  await claim(page, "Ada");
  await signIn(elsewhere, "Ada");
  await submit(page, "Change password", PASSWORD, "battery staple");
  await expect(page.getByText("Password changed")).toBeVisible();
  await elsewhere.reload();
  await expect(elsewhere.getByText("This browser is no longer signed in as Ada.")).toBeVisible();

  await signIn(elsewhere, "Ada", "battery staple");
  await elsewhere.getByRole("button", { name: "Sign out", exact: true }).click();
  await expect(heading(elsewhere)).toHaveText("Account");
  await page.reload();
  await expect(heading(page)).toHaveText("Ada");

  await signIn(elsewhere, "Ada", "battery staple");
  await page.getByRole("button", { name: "Sign out everywhere" }).click();
  await page.getByRole("dialog").getByRole("button", { name: "Sign out everywhere" }).click();
  await expect(heading(page)).toHaveText("Account");
  await elsewhere.reload();
  await expect(heading(elsewhere)).toHaveText("Account");
});

test("a browser that was signed out elsewhere says so, and plays as nobody else unasked", async ({
  page,
  newPlayer,
}) => {
  const elsewhere = await newPlayer();
  await claim(elsewhere, "Ada");
  await signIn(page, "Ada");
  await page.goto(".");
  await expect(page.getByRole("banner")).toContainText("Ada");
  await submit(elsewhere, "Change password", PASSWORD, "battery staple");
  await expect(elsewhere.getByText("Password changed")).toBeVisible();

  await page.getByRole("link", { name: /^Marathon/ }).click();
  await expect(signedOut(page)).toBeVisible();
  await expect(page.getByRole("banner")).not.toContainText("Ada");
  await expectAccessible(page);
  await page.reload();
  await expect(page.getByLabel("Name")).toHaveValue("Ada");
  await page.getByLabel("Password").fill("battery staple");
  await page.keyboard.press("Enter");
  await expectState(page, "playing");

  await elsewhere.getByRole("button", { name: "Delete…" }).click();
  await elsewhere.getByRole("dialog").getByLabel("Password").fill("battery staple");
  await elsewhere.keyboard.press("Enter");
  await expect(signedOut(page)).toBeVisible();
  await page.getByRole("button", { name: "Play as a new guest" }).click();
  await expectState(page, "countdown");
});

test("every tab follows a claim, a rename and a sign-out, and a room carries on", async ({
  page,
  context,
}) => {
  await hostRoom(page);
  const address = page.url();
  const [account, other] = [await context.newPage(), await context.newPage()];
  await other.goto("account");
  await expect(other.getByText("You play as a guest")).toBeVisible();
  await claim(account, "Ada");
  await expect(other.getByText("It is also the name that you sign in with.")).toBeVisible();
  await other.goto("help");
  await submit(account, "Change your name", "Lovelace");
  await expect(other.getByRole("banner")).toContainText("Lovelace");
  await expect(page.locator(".member .name")).toHaveText(["Lovelace"]);
  expect(page.url()).toBe(address);

  await account.getByRole("button", { name: "Sign out", exact: true }).click();
  await expect(other.getByRole("banner")).not.toContainText("Lovelace");
  await expect(signedOut(page)).toBeVisible();
});

test("a guest outlasts the browser's storage, and brings their games to an account", async ({
  page,
  newPlayer,
}) => {
  await claim(await newPlayer(), "Ada");
  await startGame(page);
  await finishGame(page);
  await page.goto(".");
  const best = await page.locator(".mode .best:not(:empty)").innerText();

  await page.evaluate(() => localStorage.clear());
  await page.reload();
  await page.getByRole("link", { name: "Claim your name" }).click();
  await expect(page.getByText("You play as a guest")).toBeVisible();
  await submit(page, "Sign in", "Ada", PASSWORD);
  await expect(heading(page)).toHaveText("Ada");
  await page.goto(".");
  await expect(page.locator(".mode .best:not(:empty)")).toHaveText(best);
  await expect(page.locator(".listing ol b")).toHaveText(["Ada"]);
  await expect(page.getByRole("link", { name: "Claim your name" })).toBeHidden();

  await page.evaluate(() => localStorage.clear());
  await page.goto("play/marathon");
  await expect(signedOut(page)).toBeVisible();
});

test("a claim whose answer was lost succeeds on a retry, and a long wait is named", async ({
  page,
  server,
  consoleErrors,
}) => {
  consoleErrors.allow(/ERR_FAILED|status of 429/);
  const loseAnswer = async (route) => {
    await fetch(`${server.directUrl}api/v1/me/claim`, {
      method: "POST",
      body: route.request().postData(),
    });
    await route.abort();
  };
  await page.route("**/me/claim", loseAnswer, { times: 1 });
  const wide = "Ｗ".repeat(20);
  await page.setViewportSize({ width: 390, height: 844 });
  await page.goto("account");
  await submit(page, "Claim a name", wide, PASSWORD);
  await expect(page.getByText("The server does not answer.")).toBeVisible();
  await claim(page, wide);

  await page.getByRole("button", { name: "Delete…" }).click();
  const dialog = page.getByRole("dialog");
  expect(await dialog.evaluate((box) => box.scrollWidth - box.clientWidth)).toBe(0);
  await dialog.getByLabel("Password").fill("not the password");
  await expect(async () => {
    await page.keyboard.press("Enter");
    await expect(dialog.getByRole("alert")).toHaveText(/Try again in \d+ (minute|second)/, {
      timeout: 100,
    });
  }).toPass({ intervals: [0] });
});

test.describe("a server with a password", () => {
  test.use({ serverFlags: ["--password", "open sesame"] });

  test("refuses a wrong one on screens that ask the server nothing", async ({ page }) => {
    await page.goto("help");
    await page.evaluate(() => localStorage.setItem("stackfeud:/:server-password", '"outdated"'));
    for (const path of ["settings", "account", "play/practice"]) {
      await page.goto(path);
      await page.getByLabel("Server password").fill("guess");
      await page.keyboard.press("Enter");
      await expect(page.getByRole("alert")).toHaveText("That is not this server's password.");
    }
  });
});

test("deleting an account needs its password, and frees the name", async ({ page }) => {
  await claim(page, "Ada");
  await page.getByRole("button", { name: "Delete…" }).click();
  const dialog = page.getByRole("dialog");
  await expectAccessible(page);
  await dialog.getByLabel("Password").fill("not the password");
  await dialog.getByRole("button", { name: "Delete for good" }).click();
  await expect(dialog.getByRole("alert")).toHaveText("The password is wrong.");
  await dialog.getByLabel("Password").fill(PASSWORD);
  await dialog.getByRole("button", { name: "Delete for good" }).click();
  await expect(heading(page)).toHaveText("Account");
  await claim(page, "Ada");
});
