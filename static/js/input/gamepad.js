// Turns the state of gamepads, which can only be polled, into presses and releases.

/**
 * @typedef {(input: string, down: boolean, at: number) => boolean} Listener
 *   `input` is such as `Button3` or `Axis0-`. Returning true keeps it from earlier listeners.
 */

const POLL_MS = 4;

/** A stick must come back some way before it counts as released, or it would chatter. */
const STICK_ON = 0.6;
const STICK_OFF = 0.4;

/** Latest first. @type {Listener[]} */
let listeners = [];
/** @type {Listener | undefined} */
let fallback;
/** @type {Set<string>} */
let held = new Set();
let timer = 0;

addEventListener("gamepadconnected", start);
start();

/**
 * @param {Listener} listener
 * @param {AbortSignal} signal
 */
export function onGamepad(listener, signal) {
  if (signal.aborted) return;
  listeners = [listener, ...listeners];
  signal.addEventListener("abort", () => {
    listeners = listeners.filter((other) => other !== listener);
  });
}

/** @param {Listener} listener gets what no other wants */
export function onSpareGamepad(listener) {
  fallback = listener;
}

function pads() {
  // Some browsers offer gamepads on HTTPS only.
  return (navigator.getGamepads?.() ?? []).filter((pad) => pad !== null);
}

function start() {
  if (timer === 0 && pads().length > 0) timer = setInterval(poll, POLL_MS);
}

function poll() {
  const connected = pads();
  if (connected.length === 0) {
    clearInterval(timer);
    timer = 0;
  }
  const before = held;
  held = new Set(connected.flatMap((pad) => inputsDown(pad, before)));
  for (const input of before) if (!held.has(input)) report(input, false);
  for (const input of held) if (!before.has(input)) report(input, true);
}

/**
 * @param {Gamepad} pad
 * @param {Set<string>} before
 */
function inputsDown({ buttons, axes }, before) {
  return [
    ...buttons.flatMap(({ pressed }, index) => (pressed ? [`Button${index}`] : [])),
    ...axes.flatMap((value, index) => {
      const input = `Axis${index}${value < 0 ? "-" : "+"}`;
      return Math.abs(value) > (before.has(input) ? STICK_OFF : STICK_ON) ? [input] : [];
    }),
  ];
}

/**
 * @param {string} input
 * @param {boolean} down
 */
function report(input, down) {
  const at = performance.now();
  if (!listeners.some((listener) => listener(input, down, at))) fallback?.(input, down, at);
}
