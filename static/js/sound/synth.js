// Short tones and thumps from Web Audio, at the player's volume.

import { settings } from "../settings/store.js";

/** @type {AudioContext | undefined} */
let context;

// Browsers allow sound only after the player has done something.
for (const type of ["keydown", "pointerup"]) addEventListener(type, wake, { capture: true });
if (navigator.userActivation?.hasBeenActive) wake();

function wake() {
  if (settings().muted) return;
  context ??= new AudioContext({ latencyHint: "interactive" });
  if (context.state !== "running") context.resume().catch(() => {});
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

  const oscillator = new OscillatorNode(context, { type: wave });
  oscillator.frequency.setValueAtTime(hertz(note), start);
  oscillator.frequency.exponentialRampToValueAtTime(hertz(note + slide), end);
  const envelope = new GainNode(context, { gain: 0 });
  envelope.gain.setValueAtTime(0, start);
  envelope.gain.linearRampToValueAtTime(gain * (volume / 100) ** 2, start + 0.004);
  envelope.gain.exponentialRampToValueAtTime(0.0001, end);

  oscillator.connect(envelope).connect(context.destination);
  oscillator.start(start);
  oscillator.stop(end);
}

/** @param {number} note */
function hertz(note) {
  return 261.63 * 2 ** (note / 12);
}
