import { countTones, hideTab, showTab } from "./harness/devices.js";
import { bandLevels, level, peak, renderCues, renderPiece, seconds } from "./harness/sound.js";
import { expect, test } from "./harness/test.js";

const EVENTS = {
  move: { type: "moved" },
  turn: { type: "turned", spin: "none" },
  spin: { type: "turned", spin: "full" },
  hold: { type: "held" },
  lock: { type: "locked" },
  drop: { type: "hard_dropped" },
  single: { type: "cleared", clear: { lines: 1 } },
  quad: { type: "cleared", clear: { lines: 4, combo: 3 } },
  emptied: { type: "cleared", clear: { lines: 2, spin: "full", perfect: true } },
  warning: { type: "garbage_queued" },
  garbage: { type: "garbage_rose" },
  level: { type: "level_up" },
};

/** From the default volumes, of 60, to 100. */
const TO_FULL_VOLUME = (100 / 60) ** 2;

test("rendered offline, the music tightens, never clips, and drowns no cue", async ({ page }) => {
  await page.goto("scores");
  const cues = await renderCues(page, EVENTS);
  const cueBands = cues.map(([name, samples]) => [name, bandLevels(samples, 1)]);
  const loudestCue = Math.max(...cues.map(([, samples]) => peak(samples)));

  for (const [piece, ...tensions] of [
    ["menu", 0],
    ["solo", 0, 1],
    ["versus", 0, 1],
  ]) {
    const renderings = [];
    for (const tension of tensions) renderings.push(await renderPiece(page, piece, tension));
    for (const [index, music] of renderings.entries()) {
      const title = `${piece} at ${tensions[index]}`;
      // A cue is heard if it stands out in any one band from nine tenths of the music.
      const floor = bandLevels(music, 0.9);
      const [[margin, faintest]] = cueBands
        .map(([name, bands]) => [Math.max(...bands.map((dB, band) => dB - floor[band])), name])
        .sort(([a], [b]) => a - b);
      const together = (peak(music) + loudestCue) * TO_FULL_VOLUME;
      console.log(
        `${title}: ${level(music).toFixed(1)} dB; "${faintest}" is ${margin.toFixed(1)} dB above it; peak ${together.toFixed(2)}`,
      );
      expect.soft(level(music), `${title} can be heard`).toBeGreaterThan(-42);
      expect.soft(margin, `"${faintest}" over ${title}`).toBeGreaterThan(3);
      expect.soft(together, `${title} with the loudest cue`).toBeLessThan(1);
    }
    const [calm, tense] = renderings;
    if (!tense) continue;
    expect(seconds(tense)).toBeLessThan(0.85 * seconds(calm));
    expect(level(tense)).toBeGreaterThan(level(calm));
  }
});

/** Lists the page's audio contexts, which it keeps to itself. */
function watchContexts(page) {
  return page.addInitScript(() => {
    window.contexts = {};
    window.AudioContext = class extends AudioContext {
      constructor(options) {
        super(options);
        contexts[options.latencyHint] = this;
      }
    };
  });
}

test("music is fetched when it is switched on, and stops in a hidden tab or when muted", async ({
  page,
}) => {
  const notes = await countTones(page);
  await watchContexts(page);
  const fetched = [];
  page.on("request", (request) => fetched.push(request.url()));
  const state = () => page.evaluate(() => contexts.playback?.state);
  await page.goto("settings");
  await page.getByRole("button", { name: "General" }).click();
  const music = page.getByRole("switch", { name: /^Music/ });
  await expect(music).not.toBeChecked();
  expect(fetched.filter((url) => url.includes("/js/music/"))).toEqual([]);

  await music.check();
  await expect.poll(notes).toBeGreaterThan(5);
  await hideTab(page);
  await expect.poll(state).toBe("suspended");
  await showTab(page);
  await expect.poll(state).toBe("running");
  await page.getByRole("switch", { name: "Mute" }).check();
  await expect.poll(state).toBe("suspended");
});
