import { once } from "node:events";
import { createServer } from "node:http";
import { startCaddy } from "./harness/caddy.js";
import { HOST } from "./harness/server.js";
import { test as base, expect } from "./harness/test.js";

/** Stands in for Authelia: it knows one session, and sends everyone else to a page to sign in. */
async function startPortal() {
  const portal = { user: undefined };
  const server = createServer(({ url, headers }, response) => {
    const { pathname, searchParams } = new URL(url, "http://portal.test");
    const sendTo = (location) => response.writeHead(302, { location }).end();
    if (pathname === "/form") {
      const back = `<input type="hidden" name="back" value="${searchParams.get("back")}">`;
      response.setHeader("content-type", "text/html");
      response.end(`<form action="/enter">${back}<input name="user" aria-label="User"></form>`);
    } else if (pathname === "/enter") {
      portal.user = searchParams.get("user");
      sendTo(searchParams.get("back"));
    } else if (portal.user) response.writeHead(200, { "remote-user": portal.user }).end();
    else {
      const back = `http://${headers["x-forwarded-host"]}${headers["x-forwarded-uri"]}`;
      sendTo(`http://${HOST}:${portal.port}/form?${new URLSearchParams({ back })}`);
    }
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  return Object.assign(portal, { port: server.address().port, stop: () => server.close() });
}

const test = base.extend({
  serverFlags: ({ browserName: _unused }, use) =>
    use(["--auth-header", "Remote-User", "--trusted-proxies", "127.0.0.1"]),
  site: async ({ server }, use) => {
    const portal = await startPortal();
    const caddy = await startCaddy("sign-in.Caddyfile", "DOMAIN", {
      PORTAL: `127.0.0.1:${portal.port}`,
      UPSTREAM: `127.0.0.1:${server.port}`,
    });
    await use({ url: caddy.url, portal });
    await caddy.stop();
    portal.stop();
  },
});

test("behind Caddy the site's user is the player, also after their session ran out or another's began", async ({
  page,
  server,
  site,
  consoleErrors,
}) => {
  consoleErrors.allow(/WebSocket|Failed to load resource|CORS policy/);
  const signIn = async (user) => {
    await page.getByLabel("User").fill(user);
    await page.keyboard.press("Enter");
  };
  await page.setExtraHTTPHeaders({ "Remote-User": "forged" });
  await page.goto(`${site.url}new`);
  await signIn("teacher");
  await expect(page.locator(".member .name")).toHaveText("teacher");
  const room = page.url();

  site.portal.user = undefined;
  await server.stop("SIGTERM");
  await server.start();
  await expect(page.getByText("Your sign-in to this site has run out")).toBeVisible();
  await page.getByRole("button", { name: "Sign in" }).click();
  await signIn("teacher");
  await expect(page.locator(".member .name")).toHaveText("teacher");
  expect(page.url()).toBe(room);

  site.portal.user = "pupil";
  await page.goto(`${site.url}account`);
  await expect(page.getByRole("heading", { level: 1 })).toHaveText("pupil");
  await expect(page.locator("input[type=password]")).toHaveCount(0);

  // With no reload in between: the socket is the first to find out.
  site.portal.user = "another";
  await page.getByRole("banner").getByRole("link").first().click();
  await page.getByRole("link", { name: /friend/i }).click();
  await expect(page.locator(".member .name")).toHaveText("another");
});
