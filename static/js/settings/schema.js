// What a player can set, the defaults, and the one reader of saved or imported settings.

export const SETTINGS_VERSION = 1;

export const GAME_KEYS = /** @type {const} */ ([
  "left",
  "right",
  "soft_drop",
  "hard_drop",
  "rotate_cw",
  "rotate_ccw",
  "rotate_180",
  "hold",
  "sonic_drop",
]);
export const ACTIONS = /** @type {const} */ ([...GAME_KEYS, "restart", "pause", "target"]);
export const MAX_BINDINGS = 6;

/**
 * @typedef {(typeof GAME_KEYS)[number]} GameKey
 * @typedef {(typeof ACTIONS)[number]} Action
 * @typedef {Record<Action, string[]>} Bindings
 * @typedef {typeof DEFAULTS} Settings
 */

/** @param {Action} action */
export function isGameKey(action) {
  return GAME_KEYS.some((key) => key === action);
}

/** By `KeyboardEvent.code`, which names the physical key whatever the layout. */
export const KEY_PRESETS = /** @satisfies {Record<string, Bindings>} */ ({
  arrows: {
    left: ["ArrowLeft", "KeyH"],
    right: ["ArrowRight", "KeyL"],
    soft_drop: ["ArrowDown", "KeyJ"],
    hard_drop: ["Space"],
    rotate_cw: ["ArrowUp", "KeyX", "KeyK"],
    rotate_ccw: ["KeyZ"],
    rotate_180: ["KeyA"],
    hold: ["KeyC", "ShiftLeft", "ShiftRight"],
    sonic_drop: [],
    restart: ["KeyR"],
    pause: ["Escape"],
    target: ["KeyT"],
  },
  wasd: {
    left: ["KeyA"],
    right: ["KeyD"],
    soft_drop: ["KeyS"],
    hard_drop: ["KeyW", "Space"],
    rotate_cw: ["ArrowRight"],
    rotate_ccw: ["ArrowLeft"],
    rotate_180: ["ArrowUp"],
    hold: ["ShiftLeft", "ShiftRight"],
    sonic_drop: [],
    restart: ["KeyR"],
    pause: ["Escape"],
    target: ["KeyT"],
  },
});

/** @type {Bindings} Numbered as in the standard gamepad layout. */
export const GAMEPAD_DEFAULTS = {
  left: ["Button14", "Axis0-"],
  right: ["Button15", "Axis0+"],
  soft_drop: ["Button13", "Axis1+"],
  hard_drop: ["Button12"],
  rotate_cw: ["Button1"],
  rotate_ccw: ["Button0"],
  rotate_180: ["Button3"],
  hold: ["Button4", "Button5"],
  sonic_drop: [],
  restart: ["Button8"],
  pause: ["Button9"],
  target: ["Button2"],
};

/** A soft-drop rate is in rows a second. It, and ARR, are instant at 0. */
export const HANDLING_PRESETS = {
  relaxed: { das_ms: 250, arr_ms: 67, soft_drop_rate: 15, das_cut_ms: 0 },
  standard: { das_ms: 167, arr_ms: 33, soft_drop_rate: 30, das_cut_ms: 0 },
  fast: { das_ms: 117, arr_ms: 17, soft_drop_rate: 60, das_cut_ms: 0 },
  expert: { das_ms: 83, arr_ms: 0, soft_drop_rate: 0, das_cut_ms: 17 },
};

export const DEFAULTS = {
  ...HANDLING_PRESETS.standard,
  drop_guard_ms: 120,
  spawn_keys: false,
  keyboard: /** @type {Bindings} */ (KEY_PRESETS.arrows),
  gamepad: GAMEPAD_DEFAULTS,
  touch: "buttons",
  theme: "system",
  effects: "system",
  skin: "joined",
  backdrop: "plain",
  ghost: 50,
  grid: 50,
  all_figures: false,
  patterns: false,
  volume: 60,
  muted: false,
  music: false,
  music_volume: 60,
  language: "auto",
};

export const RANGES = {
  das_ms: [17, 333],
  arr_ms: [0, 83],
  soft_drop_rate: [5, 120],
  das_cut_ms: [0, 333],
  drop_guard_ms: [0, 333],
  ghost: [0, 100],
  grid: [0, 100],
  volume: [0, 100],
  music_volume: [0, 100],
};

export const CHOICES = {
  touch: ["buttons", "gestures"],
  theme: ["system", "dark", "light"],
  skin: ["joined", "flat", "bevel", "candy", "neon"],
  backdrop: ["plain", "dusk", "aurora", "graph", "stars"],
  effects: ["system", "full", "calm", "off"],
};

const INPUT_NAMES = {
  keyboard: /^(F\d\d?|([A-Z][a-z]{1,12}){1,4}[A-Z\d]?)$/,
  gamepad: /^(Button\d+|Axis\d+[+-])$/,
};

/**
 * Lays `saved` over `base`. A value that makes no sense is left out and named in `rejected`.
 * @param {Record<string, unknown>} saved
 * @param {Settings} base
 */
export function readSettings(saved, base, inputNames = INPUT_NAMES) {
  /** @type {Record<string, unknown>} */
  const read = { ...base };
  /** @type {{ name: string, value: unknown }[]} */
  const rejected = [];
  for (const [name, value] of Object.entries(saved)) {
    if (name === "version") continue;
    if ((name === "keyboard" || name === "gamepad") && isRecord(value)) {
      const bindings = { ...base[name] };
      for (const [key, inputs] of Object.entries(value)) {
        const action = ACTIONS.find((action) => action === key);
        if (action && areInputs(inputs, inputNames[name])) bindings[action] = [...new Set(inputs)];
        else rejected.push({ name: `${name}.${key}`, value: inputs });
      }
      read[name] = bindings;
    } else if (isAllowed(name, value)) read[name] = value;
    else rejected.push({ name, value });
  }
  return { settings: /** @type {Settings} */ (read), rejected };
}

/**
 * @param {unknown} value
 * @returns {value is Record<string, unknown>}
 */
export function isRecord(value) {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

/**
 * @param {unknown} value
 * @param {RegExp} pattern
 * @returns {value is string[]}
 */
function areInputs(value, pattern) {
  return (
    Array.isArray(value) &&
    value.length <= MAX_BINDINGS &&
    value.every((input) => typeof input === "string" && pattern.test(input))
  );
}

/**
 * @param {string} name
 * @param {unknown} value
 */
function isAllowed(name, value) {
  if (!Object.hasOwn(DEFAULTS, name)) return false;
  if (name === "soft_drop_rate" && value === 0) return true;
  if (name in RANGES) {
    const [least, most] = RANGES[/** @type {keyof typeof RANGES} */ (name)];
    return Number.isInteger(value) && Number(value) >= least && Number(value) <= most;
  }
  if (name in CHOICES) {
    return CHOICES[/** @type {keyof typeof CHOICES} */ (name)].some((choice) => choice === value);
  }
  if (name === "language") {
    return typeof value === "string" && /^(auto|[a-z]{2,3}(-\w{2,8})*)$/.test(value);
  }
  return (
    typeof value === "boolean" &&
    typeof DEFAULTS[/** @type {keyof Settings} */ (name)] === "boolean"
  );
}
