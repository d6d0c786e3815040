// Reads one gamepad's buttons and axes as named inputs, such as `Button3` or `Axis0-`.

/** A stick must come back some way before it counts as released, or it would chatter. */
const STICK_ON = 0.6;
const STICK_OFF = 0.4;
const CENTRE = 0.15;
/** An axis that stays at its centre for this long is a stick, wherever it was first seen. */
const SETTLED_MS = 1000;

/**
 * A pad with no standard mapping may report its d-pad as one axis, a "hat". That rests above 1, and
 * has eight directions from -1 to 1, clockwise from up. They are named as a standard pad's d-pad.
 */
const HAT_AT_REST = 1.1;
const HAT_BUTTONS = [[12], [12, 15], [15], [13, 15], [13], [13, 14], [14], [12, 14]];

/**
 * @typedef {object} Axis
 * @property {number} rest 0 for a stick; -1 or 1 for a pedal, a trigger or a throttle
 * @property {boolean} hat
 * @property {number} offCentreAt when it was last away from its centre
 */

export class GamepadReader {
  /** @type {Axis[] | undefined} */
  #axes;
  /** @type {string[]} */
  #down = [];
  /** Down since the pad was first seen, so not known to be a press. @type {string[] | undefined} */
  #stuck;
  /** Whether someone has shown that they play with this device. Pedals alone never do. */
  #inUse = false;

  /**
   * @param {Pick<Gamepad, "buttons" | "axes" | "mapping">} pad
   * @param {number} now
   * @returns {string[]} the inputs that the player is holding
   */
  read({ buttons, axes, mapping }, now) {
    this.#axes ??= axes.map((value) => ({
      rest: mapping !== "standard" && Math.abs(value) > STICK_ON ? Math.sign(value) : 0,
      hat: false,
      offCentreAt: now,
    }));
    const pressed = buttons.flatMap(({ pressed }, index) => (pressed ? [`Button${index}`] : []));
    /** @type {string[]} */
    const pedals = [];
    for (const [index, axis] of this.#axes.entries()) {
      const inputs = this.#readAxis(axis, index, axes[index], now);
      const isPedal = !axis.hat && (axis.rest !== 0 || buttons.length === 0);
      (isPedal ? pedals : pressed).push(...inputs);
    }

    this.#down = [...pressed, ...pedals];
    const stuck = (this.#stuck ?? this.#down).filter((input) => this.#down.includes(input));
    this.#stuck = stuck;
    this.#inUse ||= pressed.some((input) => !stuck.includes(input));
    return this.#inUse ? this.#down.filter((input) => !stuck.includes(input)) : [];
  }

  /**
   * @param {Axis} axis
   * @param {number} index
   * @param {number} value
   * @param {number} now
   */
  #readAxis(axis, index, value, now) {
    axis.hat ||= value > HAT_AT_REST;
    if (axis.hat) {
      const direction = (value + 1) * 3.5;
      const exact = Math.abs(direction - Math.round(direction)) < 0.25;
      return ((exact && HAT_BUTTONS[Math.round(direction)]) || []).map((index) => `Button${index}`);
    }
    if (Math.abs(value) > CENTRE) axis.offCentreAt = now;
    else if (now - axis.offCentreAt > SETTLED_MS) axis.rest = 0;

    const input = `Axis${index}${value < 0 ? "-" : "+"}`;
    const pushed = Math.abs(value) > (this.#down.includes(input) ? STICK_OFF : STICK_ON);
    return pushed && Math.sign(value) !== axis.rest ? [input] : [];
  }
}
