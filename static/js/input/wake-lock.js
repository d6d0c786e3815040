// Keeps the screen on for someone who plays by gamepad, which most systems do not count as activity.

const AWAKE_MS = 10 * 60_000;

/** @type {Promise<WakeLockSentinel | undefined> | undefined} */
let lock;
let timer = 0;

/** Holds the screen awake for ten minutes from now. Browsers allow it on HTTPS and `localhost` only. */
export function keepScreenAwake() {
  lock ??= navigator.wakeLock?.request("screen").then((sentinel) => {
    // The browser also releases it, when the tab is hidden.
    sentinel.addEventListener("release", forget);
    return sentinel;
  }, forget);
  clearTimeout(timer);
  timer = setTimeout(async () => (await lock)?.release(), AWAKE_MS);
}

/** @returns {undefined} */
function forget() {
  lock = undefined;
}
