// Events of our own on the window.

interface WindowEventMap {
  /** From `input/gamepad.js`. */
  gamepadinput: CustomEvent<{
    /** Such as `Button3` or `Axis0-`. */
    input: string;
    down: boolean;
    at: number;
    /** The pad's slot. */
    pad: number;
    /** Another pad holds the same input. Some drivers show one pad as two, which would act twice. */
    echo: boolean;
    /** What it did, set by the listener that took it. */
    action?: import("../settings/schema.js").Action;
  }>;
  /** From `input/gamepad.js`: a pad has come or gone. */
  gamepadschanged: Event;
}
