// Takes a picture of every screen at four sizes and in both themes, to be looked at. Not a test.
//
//   node e2e/screenshots.js FOLDER [LOCALE] [LEG ...]

import { join } from "node:path";
import { chromium } from "@playwright/test";
import { Server } from "./harness/server.js";
import { LEGS, tour } from "./harness/tour.js";
import config from "./playwright.config.js";

const DEVICES = [
  {
    hasTouch: true,
    isMobile: true,
    sizes: [
      { width: 390, height: 844 },
      { width: 844, height: 390 },
    ],
  },
  {
    sizes: [
      { width: 1280, height: 800 },
      { width: 1920, height: 1080 },
    ],
  },
];

const [folder, locale = "en-GB", ...legs] = process.argv.slice(2);
if (!folder) throw new Error("Usage: node e2e/screenshots.js FOLDER [LOCALE] [LEG ...]");

async function photograph(page, screen, sizes) {
  for (const size of sizes.toReversed()) {
    await page.setViewportSize(size);
    for (const colorScheme of ["dark", "light"]) {
      await page.emulateMedia({ colorScheme });
      await page.evaluate(async () => {
        for (let frame = 0; frame < 3; frame++) await new Promise(requestAnimationFrame);
      });
      const path = join(folder, `${screen}_${size.width}_${colorScheme}_${locale}.jpg`);
      await page.screenshot({ path, quality: 85, animations: "disabled" });
    }
  }
}

const browser = await chromium.launch(config.use.launchOptions);
for (const leg of legs.length > 0 ? legs : Object.keys(LEGS)) {
  for (const { sizes, ...device } of DEVICES) {
    const server = await new Server().start();
    const baseURL = server.url;
    const page = await browser.newPage({ baseURL, locale, viewport: sizes[0], ...device });
    const guest = await browser.newPage({ baseURL, locale: "en-GB", viewport: sizes[0] });
    try {
      await tour(leg, { page, guest, server }, (screen) => photograph(page, screen, sizes));
    } finally {
      await Promise.all([page.close(), guest.close(), server.dispose()]);
    }
  }
}
await browser.close();
