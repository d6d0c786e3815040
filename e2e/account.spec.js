// From a guest to an account and back.

import { become, playSolo } from "./harness/records.js";
import { expect, expectAccessible, test } from "./harness/test.js";

const PASSWORD = "correct horse";

const section = (page, name) => page.getByRole("region", { name, exact: true });
const heading = (page) => page.getByRole("heading", { level: 1 });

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
  await expect(elsewhere.getByText("You have been signed out.")).toBeVisible();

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

test("deleting an account needs its password, and frees the name", async ({ page }) => {
  await claim(page, "Ada");
  await page.getByRole("button", { name: "Delete…" }).click();
  const dialog = page.getByRole("dialog");
  await expectAccessible(page);
  await dialog.getByLabel("Password").fill("not the password");
  await dialog.getByRole("button", { name: "Delete for good" }).click();
  await expect(dialog.getByRole("alert")).toContainText("wrong");
  await dialog.getByLabel("Password").fill(PASSWORD);
  await dialog.getByRole("button", { name: "Delete for good" }).click();
  await expect(heading(page)).toHaveText("Account");
  await claim(page, "Ada");
});
