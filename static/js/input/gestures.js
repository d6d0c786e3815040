// Steering by strokes and taps on the boards.

/** @import { Controls } from "./controls.js" */

/** In CSS pixels: a drag of this much is one cell. */
const STEP = 26;
/** In CSS pixels a millisecond, over the end of a stroke. */
const FLICK_SPEED = 0.7;
const FLICK_MS = 90;
const TAP_MS = 300;

/**
 * Dragging moves and lowers the piece, a tap turns it, and a flick drops (down) or holds (up).
 * @param {Controls} controls
 * @param {HTMLElement} surface
 * @param {AbortSignal} signal
 */
export function followGestures(controls, surface, signal) {
  /**
   * By finger. `x` and `y` are where the drag last moved the piece.
   * @type {Map<number, { x: number, y: number, moved: boolean, start: PointerEvent, recent: PointerEvent[] }>}
   */
  const strokes = new Map();
  /** @type {(type: `pointer${"down" | "move" | "up" | "cancel"}`, listener: (event: PointerEvent) => void) => void} */
  const on = (type, listener) => surface.addEventListener(type, listener, { signal });
  surface.classList.add("gesture-surface");
  signal.addEventListener("abort", () => surface.classList.remove("gesture-surface"));

  on("pointerdown", (event) => {
    if (event.pointerType === "mouse") return;
    const { clientX: x, clientY: y } = event;
    strokes.set(event.pointerId, { x, y, moved: false, start: event, recent: [event] });
  });

  on("pointermove", (event) => {
    const stroke = strokes.get(event.pointerId);
    if (!stroke) return;
    const fresh = stroke.recent.filter(({ timeStamp }) => event.timeStamp - timeStamp < FLICK_MS);
    stroke.recent = [...(fresh.length > 0 ? fresh : stroke.recent.slice(-1)), event];
    while (Math.abs(event.clientX - stroke.x) >= STEP || event.clientY - stroke.y >= STEP) {
      const across = event.clientX - stroke.x;
      const sideways = Math.abs(across) > event.clientY - stroke.y;
      controls.tap(sideways ? (across < 0 ? "left" : "right") : "soft_drop", event.timeStamp);
      // Each step discards the thumb's drift in the other direction, so that a drop keeps its column.
      stroke.x = sideways ? stroke.x + Math.sign(across) * STEP : event.clientX;
      stroke.y = sideways ? event.clientY : stroke.y + STEP;
      stroke.moved = true;
    }
  });

  on("pointerup", (event) => {
    const stroke = strokes.get(event.pointerId);
    if (!stroke) return;
    strokes.delete(event.pointerId);
    const { start, recent, moved } = stroke;
    const at = event.timeStamp;
    const down = event.clientY - recent[0].clientY;
    const upright = Math.abs(down) > Math.max(STEP, Math.abs(event.clientX - recent[0].clientX));
    if (upright && Math.abs(down) > FLICK_SPEED * (at - recent[0].timeStamp)) {
      controls.tap(down > 0 ? "hard_drop" : "hold", at);
    } else if (start.clientY - event.clientY > 2 * STEP && !moved) controls.tap("hold", at);
    else if (!moved && at - start.timeStamp < TAP_MS) {
      controls.tap(event.clientX < innerWidth / 3 ? "rotate_ccw" : "rotate_cw", at);
    }
  });

  on("pointercancel", (event) => strokes.delete(event.pointerId));
}
