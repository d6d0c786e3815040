// Sees what passes too quickly to ask about, and stages clears that are too hard to play.

/** From the next load on, lists each opening, ribbon, burst and replay as it appears. */
export async function watchMoments(page) {
  await page.addInitScript(() => {
    window.moments = [];
    new MutationObserver(() => {
      for (const element of document.querySelectorAll(".opening, .ribbon, .burst, .rewound")) {
        const parts = [...element.childNodes].map((part) => part.textContent);
        const words = [`${element.className}:`, ...parts].filter(Boolean).join(" ");
        if (element.words !== words) moments.push({ words, at: performance.now() });
        element.words = words;
      }
    }).observe(document, { subtree: true, childList: true, characterData: true });
  });
  return () => page.evaluate(() => moments.map(({ words }) => words));
}

/** Runs in the page. The engine's next frames each report a perfect clear on the player's board. */
export async function stagePerfectClears({ frames = 1 } = {}) {
  const main = document.querySelector("script[type=module]").src;
  const { prototype } = (await import(new URL("../pkg/stackfeud.js", main))).Session;
  const original = prototype.frame;
  const clear = { type: "cleared", clear: { lines: 4, perfect: true }, rows: [0, 1, 2, 3] };
  await new Promise((resolve) => {
    prototype.frame = function (now) {
      const frame = JSON.parse(original.call(this, now));
      frame.events.push({ ...clear, seat: frame.seat ?? 0 });
      if (--frames === 0) {
        prototype.frame = original;
        resolve();
      }
      return JSON.stringify(frame);
    };
  });
}
