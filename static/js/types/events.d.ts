// Events of our own on the window.

interface WindowEventMap {
  /** From `input/gamepad.js`. `input` is such as `Button3` or `Axis0-`. */
  gamepadinput: CustomEvent<{ input: string; down: boolean; at: number }>;
}
