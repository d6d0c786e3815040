// The animation loop.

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
    draw(performance.now());
  };
  requestAnimationFrame(frame);
}
