// Playwright's `test`, with a fresh server for each test. Any console error fails the test.

import AxeBuilder from "@axe-core/playwright";
import { test as base, expect } from "@playwright/test";
import { Server } from "./server.js";

export { expect };

export const test = base.extend({
  serverFlags: [[], { option: true }],

  server: async ({ serverFlags }, use) => {
    const server = await new Server(serverFlags).start();
    await use(server);
    await server.dispose();
  },

  baseURL: ({ server }, use) => use(server.url),

  /** A test that provokes a failed request says so: `consoleErrors.allow(/404/)`. */
  consoleErrors: async ({ server: _outlivesThis }, use) => {
    const seen = [];
    const allowed = [];
    await use({
      allow: (pattern) => allowed.push(pattern),
      watch(context) {
        context.on("weberror", (error) => seen.push(String(error.error().stack)));
        context.on("console", (message) => {
          if (message.type() === "error") seen.push(`${message.text()} ${message.location().url}`);
        });
      },
    });
    expect(seen.filter((text) => !allowed.some((pattern) => pattern.test(text)))).toEqual([]);
  },

  context: async ({ consoleErrors, context }, use) => {
    consoleErrors.watch(context);
    await use(context);
    await context.close();
  },

  /** Opens a page in another fresh browser: `const guest = await newPlayer()`. */
  newPlayer: async ({ browser, baseURL, consoleErrors }, use) => {
    const contexts = [];
    await use(async (options = {}) => {
      const context = await browser.newContext({ baseURL, ...options });
      consoleErrors.watch(context);
      contexts.push(context);
      return context.newPage();
    });
    for (const context of contexts) await context.close();
  },
});

/** All that axe-core finds, however slight. */
export async function accessibilityFaults(page) {
  // Legacy mode runs in the page itself. The other opens a second page for frames, and we have none.
  const axe = new AxeBuilder({ page }).setLegacyMode().options({ resultTypes: ["violations"] });
  const { violations } = await axe.analyze();
  return violations.flatMap(({ id, nodes }) =>
    nodes.map((node) => `${id}: ${node.html} ${node.failureSummary}`),
  );
}

export async function expectAccessible(page) {
  expect(await accessibilityFaults(page)).toEqual([]);
}
