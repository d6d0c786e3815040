// Short tones and thumps from Web Audio, at the player's volume.

import { settings } from "../settings/store.js";

/** Enough for a clear on top of a drop. More are made when they are needed. */
const USUAL_VOICES = { triangle: 8, sine: 4, square: 2, sawtooth: 1 };
/** After this many seconds of silence the voices stop, to spare a battery. */
const VOICES_KEPT = 60;

/** @typedef {{ oscillator: OscillatorNode, pitch: AudioParam, level: AudioParam, wave: string, free: number }} Voice */

/** @type {AudioContext | undefined} */
let context;
/** Voices are reused, because making one is the slowest part of a tone. @type {Voice[]} */
const voices = [];

// Browsers allow sound only after the player has done something.
for (const type of ["keydown", "pointerup"]) addEventListener(type, startSound, { capture: true });
if (navigator.userActivation?.hasBeenActive) startSound();

/** The promise, if there is one, settles once the browser has allowed sound. */
export function startSound() {
  if (settings().muted) return;
  context ??= new AudioContext({ latencyHint: "interactive" });
  if (context.state !== "running") return context.resume().catch(() => {});
}

export function isSoundBlocked() {
  return !settings().muted && settings().volume > 0 && context?.state === "suspended";
}

/**
 * @param {number} note semitones above middle C
 * @param {object} [shape]
 * @param {number} [shape.ms]
 * @param {number} [shape.delay] in milliseconds
 * @param {number} [shape.gain] 0 to 1
 * @param {number} [shape.slide] semitones to move by while it sounds
 * @param {OscillatorType} [shape.wave]
 */
export function tone(note, { ms = 90, delay = 0, gain = 0.3, slide = 0, wave = "triangle" } = {}) {
  const { muted, volume } = settings();
  // A suspended context would keep every tone, and play them all at once later.
  if (muted || volume === 0 || context?.state !== "running") return;
  const start = context.currentTime + delay / 1000;
  const end = start + ms / 1000;

  const voice = freeVoice(context, wave);
  voice.pitch.setValueAtTime(hertz(note), start);
  if (slide) voice.pitch.exponentialRampToValueAtTime(hertz(note + slide), end);
  voice.level.setValueAtTime(0, start);
  voice.level.linearRampToValueAtTime(gain * (volume / 100) ** 2, start + 0.004);
  voice.level.exponentialRampToValueAtTime(0.0001, end);
  voice.level.setValueAtTime(0, end);
  voice.free = end;
}

/**
 * @param {AudioContext} context
 * @param {OscillatorType} wave
 */
function freeVoice(context, wave) {
  if (voices.length === 0) {
    // The first tone is a countdown's, so this is done before play begins.
    for (const [wave, count] of Object.entries(USUAL_VOICES)) {
      for (let made = 0; made < count; made++) addVoice(context, wave);
    }
    stopWhenSilent(context);
  }
  const now = context.currentTime;
  return (
    voices.find((voice) => voice.wave === wave && voice.free <= now) ?? addVoice(context, wave)
  );
}

/**
 * @param {AudioContext} context
 * @param {string} wave
 */
function addVoice(context, wave) {
  const oscillator = new OscillatorNode(context, { type: /** @type {OscillatorType} */ (wave) });
  const envelope = new GainNode(context, { gain: 0 });
  oscillator.connect(envelope).connect(context.destination);
  oscillator.start();
  const voice = { oscillator, pitch: oscillator.frequency, level: envelope.gain, wave, free: 0 };
  voices.push(voice);
  return voice;
}

/** @param {AudioContext} context */
function stopWhenSilent(context) {
  setTimeout(() => {
    const since = context.currentTime - VOICES_KEPT;
    if (voices.some(({ free }) => free > since)) return stopWhenSilent(context);
    for (const { oscillator } of voices.splice(0)) oscillator.stop();
  }, VOICES_KEPT * 1000);
}

/** @param {number} note */
function hertz(note) {
  return 261.63 * 2 ** (note / 12);
}
