// Renders the page's own music and cues offline, and measures them.

const RATE = 24_000;
/** About 21 ms. */
const WINDOW = 512;
const CUE_SECONDS = 3;
const MOST_CUES = 28;
/** The centres of the third-octave bands from 63 Hz to 8 kHz. */
const BANDS = Array.from({ length: 22 }, (_, band) => 62.5 * 2 ** (band / 3));

/** Runs in the page. Floats cross to the test fastest as text. */
function defineHelpers() {
  const main = document.querySelector("script[type=module]").src;
  window.load = (path) => import(new URL(path, main));
  window.render = async (context) => {
    const { buffer } = (await context.startRendering()).getChannelData(0);
    const reader = new FileReader();
    reader.readAsDataURL(new Blob([buffer]));
    await new Promise((resolve) => reader.addEventListener("load", resolve));
    return reader.result.split(",")[1];
  };
}

async function rendered(page, script, values) {
  await page.evaluate(defineHelpers);
  const text = await page.evaluate(script, { ...values, rate: RATE });
  return new Float32Array(new Uint8Array(Buffer.from(text, "base64")).buffer);
}

/** The samples of a piece from its first bar to its last, at the page's music volume. */
export function renderPiece(page, name, tension) {
  const script = async ({ name, tension, rate }) => {
    const { Rendition, gainFor } = await load("music/rendition.js");
    const { bars, tempo } = (await load("music/pieces.js")).PIECES[name];
    const { settings } = await load("settings/store.js");
    const seconds = (bars.length * 4 * 60) / (tempo[0] + (tempo[1] - tempo[0]) * tension);
    const context = new OfflineAudioContext(1, seconds * rate, rate);
    const volume = new GainNode(context, { gain: gainFor(settings().music_volume) });
    volume.connect(context.destination);
    const rendition = new Rendition(name, volume);
    // A second at a time, since notes that wait for their turn slow the rendering down.
    rendition.playUntil(1.5, tension);
    for (let second = 1; second < seconds - 0.1; second++) {
      context.suspend(second).then(() => {
        rendition.playUntil(second + 1.5, tension);
        context.resume();
      });
    }
    return render(context);
  };
  return rendered(page, script, { name, tension });
}

/**
 * The samples of each cue and fanfare, and of `events` on a board, by name, at the page's volume.
 * The page must not have loaded its cues yet.
 */
export async function renderCues(page, events) {
  const script = async ({ events, rate, slot, slots }) => {
    let clock = 0;
    const offline = Object.defineProperties(new OfflineAudioContext(1, slots * slot * rate, rate), {
      state: { value: "running" },
      currentTime: { get: () => clock },
    });
    window.AudioContext = new Proxy(AudioContext, { construct: () => offline });
    const { cues, soundEffect } = await load("sound/cues.js");
    const { fanfares } = await load("moments/fanfares.js");
    (await load("sound/synth.js")).startSound();
    const sounds = Object.entries({ ...cues, ...fanfares }).concat(
      Object.entries(events).map(([name, event]) => [name, () => soundEffect(event)]),
    );
    window.rendered = sounds.map(([name]) => name);
    for (const [, sound] of sounds) {
      sound();
      clock += slot;
    }
    return render(offline);
  };
  const samples = await rendered(page, script, { events, slot: CUE_SECONDS, slots: MOST_CUES });
  const names = await page.evaluate(() => rendered);
  const length = CUE_SECONDS * RATE;
  return names.map((name, index) => [name, samples.subarray(index * length, (index + 1) * length)]);
}

export const seconds = (samples) => samples.length / RATE;

export const peak = (samples) => samples.reduce((most, x) => Math.max(most, Math.abs(x)), 0);

/** The mean power, in decibels below full scale. */
export function level(samples) {
  return 10 * Math.log10(samples.reduce((sum, x) => sum + x * x, 0) / samples.length);
}

/** For each band, the level in decibels that `share` of the windows stay at or under. */
export function bandLevels(samples, share) {
  return BANDS.map((hertz) => {
    // A two-pole band-pass filter, a third of an octave wide.
    const angle = (2 * Math.PI * hertz) / RATE;
    const width = Math.sin(angle) / (2 * 4.3);
    const [feed, back1, back2] = [width, 2 * Math.cos(angle), width - 1].map(
      (weight) => weight / (1 + width),
    );
    const filtered = new Float32Array(samples.length);
    for (let at = 2; at < samples.length; at++) {
      filtered[at] =
        feed * (samples[at] - samples[at - 2]) +
        back1 * filtered[at - 1] +
        back2 * filtered[at - 2];
    }
    const levels = [];
    for (let at = 0; at + WINDOW <= samples.length; at += WINDOW) {
      levels.push(level(filtered.subarray(at, at + WINDOW)));
    }
    return Float64Array.from(levels).sort()[Math.floor(share * (levels.length - 1))];
  });
}
