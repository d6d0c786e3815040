// The animation loop, and the chores that it does when a frame has time to spare.

/** Once a frame has taken this long, only overdue chores are done in it. */
const BUDGET_MS = 0.7;
/** A busy frame still does one chore that is this old, and all that are three times as old. */
const PATIENCE_MS = 30;

/** Each with the time that it was asked for, oldest first. @type {Map<() => void, number>} */
const chores = new Map();

/**
 * Calls `draw` once a screen refresh, until the signal aborts.
 * @param {AbortSignal} signal
 * @param {(now: number) => void} draw
 */
export function runFrames(signal, draw) {
  const frame = () => {
    if (signal.aborted) return;
    requestAnimationFrame(frame);
    // The frame's own timestamp can be older than a key event that was already handled.
    const now = performance.now();
    draw(now);
    doChores(now + BUDGET_MS);
  };
  requestAnimationFrame(frame);
}

/**
 * Puts off work that the player does not need at once, such as figures and effects, so that the
 * frame of a lock is not late. A chore that is asked for twice is done once.
 * @param {() => void} chore
 */
export function whenSpare(chore) {
  if (!chores.has(chore)) chores.set(chore, performance.now());
}

/** @param {number} until */
export function doChores(until) {
  let patience = PATIENCE_MS;
  for (const [chore, asked] of chores) {
    const now = performance.now();
    if (now >= until && now < asked + patience) return;
    patience = 3 * PATIENCE_MS;
    chores.delete(chore);
    chore();
  }
}
