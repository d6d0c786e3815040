// What must hold on every screen: axe finds nothing, a longer language fits, and a gamepad reaches
// every control.

import { readFileSync } from "node:fs";
import { join } from "node:path";
import { beyondTheGamepad, PHONE } from "./harness/devices.js";
import { REPOSITORY } from "./harness/server.js";
import { accessibilityFaults, expect, test } from "./harness/test.js";
import { LEGS, TYPED, tour } from "./harness/tour.js";

/** English in Cyrillic letters, with every word 40% longer. */
function madeUp(entry) {
  if (typeof entry !== "string") return { one: madeUp(entry.one), other: madeUp(entry.other) };
  return entry.replace(/\{\w+\}|[a-z]+/gi, (word) => {
    if (word.startsWith("{")) return word;
    const longer = word + word.slice(0, Math.round(word.length * 0.4));
    return longer.replace(
      /./g,
      (letter) => "авсдеғгніјкљмпорчяѕтцѵшхуз"[Number.parseInt(letter, 36) - 10],
    );
  });
}

/** Runs in the page: its English words, and its text that is cut off or off the screen. */
function inspect() {
  const roomCode = /\b[A-Z\d]{8}\b/g;
  // A ping and a room's code come by chance, so the widest are put in their place.
  const [ping, title] = [".ping", ".arena-bar h1"].map(
    (part) => document.querySelector(part)?.firstChild,
  );
  if (ping?.data) ping.data = ping.data.replace(/\d+/, "8888");
  if (title?.data) title.data = title.data.replace(roomCode, "AWWWWWWW");

  const faults = [];
  const walker = document.createTreeWalker(
    document.querySelector("dialog[open]") ?? document.body,
    NodeFilter.SHOW_TEXT,
  );
  const words = [...document.querySelectorAll("[aria-label], [placeholder], [title]")].flatMap(
    (element) =>
      ["aria-label", "placeholder", "title"].map((name) => element.getAttribute(name) ?? ""),
  );
  while (walker.nextNode()) {
    const text = walker.currentNode;
    const parent = text.parentElement;
    if (!text.data.trim() || !parent.checkVisibility({ visibilityProperty: true })) continue;
    words.push(text.data);
    if (!/[а-я]/.test(text.data)) continue;
    const range = new Range();
    range.selectNode(text);
    const { left, right } = range.getBoundingClientRect();
    const around = [];
    for (let box = parent; box; box = box.parentElement) around.push([box, getComputedStyle(box)]);
    // For screen readers only, or reached by scrolling sideways.
    if (
      around.some(
        ([box, style]) =>
          style.clipPath !== "none" ||
          (style.overflowX === "auto" &&
            box.scrollWidth > box.clientWidth &&
            !box.matches(".stage, dialog")),
      )
    )
      continue;
    const spills = around.some(([box, style]) => {
      if (style.display === "contents") return false;
      const bounds = box.getBoundingClientRect();
      const confines =
        style.overflowX !== "visible" || box.matches("html, button, .button, .panel, .mode");
      return confines && (left < bounds.left - 1 || right > bounds.right + 1);
    });
    if (spills) faults.push(text.data);
  }
  return {
    faults,
    words:
      words
        .join(" ")
        .replace(roomCode, "")
        .match(/[A-Za-z]{3,}/g) ?? [],
  };
}

function speakMadeUpLanguage(page) {
  return page.route("**/locales/**/en.json", (route) => {
    const file = join(REPOSITORY, "static/locales", route.request().url().split("/locales/")[1]);
    const entries = Object.entries(JSON.parse(readFileSync(file, "utf8")));
    return route.fulfill({
      json: Object.fromEntries(entries.map(([key, entry]) => [key, madeUp(entry)])),
    });
  });
}

/** Names, addresses, dates, what is printed on keys, and each language's name for itself. */
async function untranslated(page, guest) {
  const nameOf = (each) =>
    each
      .evaluate(() => JSON.parse(localStorage.getItem("stackfeud:/:identity"))?.name)
      .catch(() => "");
  const local = await page
    .locator(".station input, .room-code")
    .evaluateAll((all) => all.map((each) => each.value ?? each.textContent));
  return [
    await nameOf(page),
    await nameOf(guest),
    ...local,
    TYPED,
    page.url(),
    new Date().toLocaleDateString("en", { dateStyle: "medium" }),
    "Stackfeud Enter Esc Ctrl Backspace Shift Select Start English",
  ].join(" ");
}

for (const [name, device] of [
  ["a laptop in the dark theme", { colorScheme: "dark" }],
  ["a phone in the light theme", { colorScheme: "light", ...PHONE }],
]) {
  for (const leg of Object.keys(LEGS)) {
    test(`on ${name}, axe finds nothing, a language 40% longer fits and a gamepad reaches all: ${leg}`, async ({
      newPlayer,
      server,
    }) => {
      test.slow();
      const [page, guest] = [await newPlayer(device), await newPlayer()];
      await speakMadeUpLanguage(page);
      await tour(leg, { page, guest, server }, async (screen) => {
        const { faults, words } = await page.evaluate(inspect);
        const foreign = await untranslated(page, guest);
        const english = words.filter((word) => !foreign.includes(word));
        const axe = await accessibilityFaults(page);
        const unreached = await page.evaluate(beyondTheGamepad);
        expect
          .soft({ clipped: faults, english, axe, unreached }, screen)
          .toEqual({ clipped: [], english: [], axe: [], unreached: [] });
      });
    });
  }
}
