// The handling and the keys in a .ttc file, which another game of this kind exports.

import { INPUT_NAMES, KEY_CODES } from "./key-codes.js";
import { ACTIONS, DEFAULTS, isGameKey, isRecord, MAX_BINDINGS, RANGES } from "./schema.js";

/**
 * @import { Action, Settings } from "./schema.js"
 * @typedef {"keyboard" | "gamepad"} Device
 * @typedef {keyof typeof RANGES | "spawn_keys" | `${Device}.${Action}`} Taken the name of one of our settings
 * @typedef {{ name: string, value?: unknown, reason: "unmatched" | "value" | "key" | "crowded" }} Left
 *   `name` is the file's own; `unmatched`: we have no such setting
 * @typedef {{ settings: Settings, taken: Taken[], left: Left[] }} Reading
 */

const FRAME_MS = 1000 / 60;
const INSTANT_SDF = 41;
/** `sdf` multiplies gravity, and at the lowest gravity each step of it is this many rows a second. */
const ROWS_PER_SDF = 3;

/** @type {Map<string, [keyof typeof RANGES, (value: number) => number]>} */
const NUMBERS = new Map([
  ["das", ["das_ms", millis]],
  ["arr", ["arr_ms", millis]],
  ["dcd", ["das_cut_ms", millis]],
  ["sdf", ["soft_drop_rate", softDropRate]],
]);

/** @type {Map<string, Action>} */
const ACTION_NAMES = new Map([
  ["moveLeft", "left"],
  ["moveRight", "right"],
  ["softDrop", "soft_drop"],
  ["hardDrop", "hard_drop"],
  ["rotateCW", "rotate_cw"],
  ["rotateCCW", "rotate_ccw"],
  ["rotate180", "rotate_180"],
  ["hold", "hold"],
  ["retry", "restart"],
  ["exit", "pause"],
]);

/** A file only names these. */
const STYLES = new Map([
  [
    "guideline",
    {
      moveLeft: ["ArrowLeft"],
      moveRight: ["ArrowRight"],
      softDrop: ["ArrowDown"],
      hardDrop: ["Space"],
      rotateCW: ["ArrowUp", "KeyX"],
      rotateCCW: ["ControlLeft", "ControlRight", "KeyZ"],
      rotate180: ["KeyA"],
      hold: ["ShiftLeft", "ShiftRight", "KeyC"],
    },
  ],
  [
    "wasd",
    {
      moveLeft: ["KeyA"],
      moveRight: ["KeyD"],
      softDrop: ["KeyW"],
      hardDrop: ["KeyS"],
      rotateCW: ["ArrowRight"],
      rotateCCW: ["ArrowLeft"],
      rotate180: ["ArrowUp"],
      hold: ["ShiftLeft", "ShiftRight"],
    },
  ],
]);

/** @param {Record<string, unknown>} file */
export function isTtc(file) {
  return isRecord(file.handling) || isRecord(file.controls);
}

/**
 * @param {Record<string, unknown>} file
 * @param {Settings} base supplies whatever the file leaves out or gets wrong
 * @returns {Reading}
 */
export function readTtc(file, base) {
  /** @type {Reading} */
  const reading = { settings: structuredClone(base), taken: [], left: [] };
  const { handling, controls, ...others } = file;
  if (isRecord(handling)) readHandling(handling, reading);
  else if (handling !== undefined) leave(reading, "handling", "value", handling);
  if (isRecord(controls)) readControls(controls, reading);
  else if (controls !== undefined) leave(reading, "controls", "value", controls);
  leaveUnmatched(reading, others);
  return reading;
}

/**
 * @param {Record<string, unknown>} handling
 * @param {Reading} reading
 */
function readHandling({ safelock, irs, ihs, ...values }, reading) {
  const { settings, taken } = reading;
  for (const [name, [setting, convert]] of NUMBERS) {
    if (values[name] === undefined) continue;
    const value = convert(numberIn(values[name]));
    const [least, most] = RANGES[setting];
    if ((value >= least && value <= most) || (name === "sdf" && value === 0)) {
      settings[setting] = value;
      taken.push(setting);
    } else leave(reading, name, "value", values[name]);
  }

  const guards = wordIn(safelock);
  if (guards === "true" || guards === "false") {
    settings.drop_guard_ms =
      guards === "true" ? settings.drop_guard_ms || DEFAULTS.drop_guard_ms : 0;
    taken.push("drop_guard_ms");
  } else if (safelock !== undefined) leave(reading, "safelock", "value", safelock);

  // We have one switch for both, and nothing like "tap".
  const onSpawn = [irs, ihs].map(wordIn);
  if (onSpawn.every((way) => way === "hold") || onSpawn.every((way) => way === "off")) {
    settings.spawn_keys = onSpawn[0] === "hold";
    taken.push("spawn_keys");
  } else leaveUnmatched(reading, { irs, ihs });

  leaveUnmatched(reading, values, NUMBERS);
}

/**
 * @param {Record<string, unknown>} controls
 * @param {Reading} reading
 */
function readControls({ style, custom, ...others }, reading) {
  // Under another style, `custom` may hold keys that the player gave up long ago.
  const lists = wordIn(style) === "custom" ? custom : STYLES.get(wordIn(style));
  if (isRecord(lists)) {
    for (const [name, action] of ACTION_NAMES) {
      if (lists[name] !== undefined) bind(reading, action, name, lists[name]);
    }
    freeTakenInputs(reading);
    leaveUnmatched(reading, lists, ACTION_NAMES);
  } else if (wordIn(style) === "custom") leave(reading, "custom", "value", custom ?? null);
  else leave(reading, "style", "value", style ?? null);
  leaveUnmatched(reading, others);
}

/**
 * The file has keys and buttons in one list. A device that the list does not name keeps its own.
 * @param {Reading} reading
 * @param {Action} action
 * @param {string} name the file's for the action
 * @param {unknown} list
 */
function bind(reading, action, name, list) {
  if (!Array.isArray(list)) return leave(reading, name, "value", list);
  const named = list.filter((input) => wordIn(input) !== "");
  /** @type {Record<Device, string[]>} */
  const found = { keyboard: [], gamepad: [] };
  for (const input of named) {
    const [device, ours] = inputOf(wordIn(input)) ?? [];
    if (!device || !ours) leave(reading, name, "key", input);
    else if (found[device].includes(ours)) continue;
    else if (found[device].length < MAX_BINDINGS) found[device].push(ours);
    else leave(reading, name, "crowded", input);
  }
  const isUnbound = named.length === 0 && isGameKey(action);
  for (const device of /** @type {const} */ (["keyboard", "gamepad"])) {
    if (found[device].length === 0 && !(isUnbound && device === "keyboard")) continue;
    reading.settings[device][action] = found[device];
    reading.taken.push(`${device}.${action}`);
  }
}

/**
 * An input that the file gave to one action must not go on doing another.
 * @param {Reading} reading
 */
function freeTakenInputs({ settings, taken }) {
  for (const device of /** @type {const} */ (["keyboard", "gamepad"])) {
    const bindings = settings[device];
    const set = ACTIONS.filter((action) => taken.includes(`${device}.${action}`));
    const used = set.flatMap((action) => bindings[action]);
    for (const action of ACTIONS) {
      if (set.includes(action) || !bindings[action].some((input) => used.includes(input))) continue;
      bindings[action] = bindings[action].filter((input) => !used.includes(input));
      taken.push(`${device}.${action}`);
    }
  }
}

/**
 * @param {string} word in lower case
 * @returns {[Device, string] | undefined}
 */
function inputOf(word) {
  const code = KEY_CODES.find((code) => code.toLowerCase() === word);
  if (code) return ["keyboard", code];
  const input = word
    .replace(/^button_(\d+)$/, "Button$1")
    .replace(/^axis_(\d+)_neg$/, "Axis$1-")
    .replace(/^axis_(\d+)_pos$/, "Axis$1+");
  return INPUT_NAMES.gamepad.test(input) ? ["gamepad", input] : undefined;
}

/** @param {number} frames */
function millis(frames) {
  return Math.round(frames * FRAME_MS);
}

/** @param {number} sdf */
function softDropRate(sdf) {
  if (sdf === INSTANT_SDF) return 0;
  return sdf >= 1 ? Math.max(Math.round(sdf * ROWS_PER_SDF), RANGES.soft_drop_rate[0]) : Number.NaN;
}

/** @param {unknown} value a number, or one in quotes */
function numberIn(value) {
  return /^(\d+\.?\d*|\.\d+)$/.test(wordIn(value)) ? Number(value) : Number.NaN;
}

/** @param {unknown} value */
function wordIn(value) {
  const text = typeof value === "object" && value ? JSON.stringify(value) : String(value ?? "");
  return text.trim().toLowerCase();
}

/**
 * @param {Reading} reading
 * @param {string} name
 * @param {Left["reason"]} reason
 * @param {unknown} value
 */
function leave({ left }, name, reason, value) {
  left.push({ name, reason, value });
}

/**
 * @param {Reading} reading
 * @param {Record<string, unknown>} values
 * @param {Map<string, unknown>} [known] the names among them that were read
 */
function leaveUnmatched({ left }, values, known) {
  for (const [name, value] of Object.entries(values)) {
    if (value !== undefined && !known?.has(name)) left.push({ name, reason: "unmatched" });
  }
}
