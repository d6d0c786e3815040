// Settings as a file that a player can keep, edit and bring to another browser.

import { ACTIONS, isRecord, readSettings, SETTINGS_VERSION } from "./schema.js";

/** @import { Settings } from "./schema.js" */

export const MAX_FILE_BYTES = 64 * 1024;

/** The values of `KeyboardEvent.code` that browsers give for keys. */
const KEY_CODES = new RegExp(
  `^(${`Key[A-Z] Digit[0-9] F([1-9]|1[0-9]|2[0-4]) Arrow(Left|Right|Up|Down) Page(Up|Down)
  (Shift|Control|Alt|Meta|OS|Bracket)(Left|Right) Space Enter Tab Escape Backspace Delete Insert
  Home End Backquote Backslash Comma Equal Minus Period Quote Semicolon Slash ContextMenu Help
  (Caps|Num|Scroll|Fn)Lock Fn PrintScreen Pause Intl(Backslash|Ro|Yen) Lang[1-5] Convert NonConvert
  KanaMode Hiragana Katakana Numpad([0-9]|Add|Subtract|Multiply|Divide|Decimal|Comma|Enter|Equal)
  Numpad(Backspace|Clear|ClearEntry|Hash|Star|ParenLeft|ParenRight) Eject Power Sleep WakeUp
  Browser(Back|Forward|Favorites|Home|Refresh|Search|Stop) Launch(App1|App2|Mail)
  Media(PlayPause|Select|Stop|TrackNext|TrackPrevious) (Audio)?Volume(Down|Up|Mute)
  Again Copy Cut Find Open Paste Props Select Undo`.replace(/\s+/g, "|")})$`,
);

/** Stricter than for saved settings, which hold only what a device has really sent. */
const INPUT_NAMES = {
  keyboard: KEY_CODES,
  gamepad: /^(Button([1-9]?\d|1[01]\d|12[0-7])|Axis[1-5]?\d[+-])$/,
};

/**
 * @typedef {object} Import What reading a file came to: `settings`, or a `refusal`.
 * @property {Settings} [settings]
 * @property {"file_unreadable" | "settings_too_large" | "settings_unreadable" | "settings_newer" | "settings_unusable"} [refusal]
 * @property {number} [line] where a damaged file goes wrong, if the browser tells
 * @property {{ name: string, value: unknown, reason: "name" | "value" | "key" }[]} [rejected]
 */

/** @param {Settings} settings */
export function writeSettingsFile(settings) {
  return `${JSON.stringify({ version: SETTINGS_VERSION, ...settings }, null, 2)}\n`;
}

/**
 * @param {Uint8Array | undefined} bytes nothing if the browser could not read the file
 * @param {Settings} base supplies whatever the file leaves out or gets wrong
 * @returns {Import}
 */
export function readSettingsFile(bytes, base) {
  if (!bytes) return { refusal: "file_unreadable" };
  if (bytes.length > MAX_FILE_BYTES) return { refusal: "settings_too_large" };
  // Allows comments, curly quotes, odd spaces and trailing commas. No value contains any of them.
  const text = new TextDecoder(encodingOf(bytes))
    .decode(bytes)
    .normalize("NFKC")
    .replace(/\/\/.*/g, "")
    .replace(/[“”„]/g, '"')
    .replace(/[^\S\n]/g, " ")
    .replace(/,(\s*[\]}])/g, "$1");
  let saved;
  try {
    saved = JSON.parse(text, (_, value) => (typeof value === "string" ? plain(value) : value));
  } catch (error) {
    return { refusal: "settings_unreadable", line: lineOf(String(error), text) };
  }
  if (!isRecord(saved)) return { refusal: "settings_unreadable" };
  const isOurs = Object.keys(saved).some((name) => Object.hasOwn(base, name));
  if (!isOurs && Object.keys(saved).some((name) => name !== "version")) {
    return { refusal: "settings_unreadable" };
  }
  if (Number(saved.version) > SETTINGS_VERSION) return { refusal: "settings_newer" };

  const { settings, rejected } = readSettings(saved, base, INPUT_NAMES);
  const reasons = rejected.map((entry) => withReason(entry, base));
  return rejected.length < countValues(saved)
    ? { settings, rejected: reasons }
    : { refusal: "settings_unusable", rejected: reasons };
}

/**
 * Each action's bindings count as one.
 * @param {Record<string, unknown>} saved
 */
function countValues({ version: _, ...values }) {
  return Object.entries(values).flatMap(([name, value]) =>
    Object.hasOwn(INPUT_NAMES, name) && isRecord(value) ? Object.keys(value) : [name],
  ).length;
}

/**
 * @param {{ name: string, value: unknown }} rejected
 * @param {Settings} base
 * @returns {NonNullable<Import["rejected"]>[number]}
 */
function withReason({ name, value }, base) {
  const [device, action] = name.split(".");
  const isBinding =
    (device === "keyboard" || device === "gamepad") && ACTIONS.some((known) => known === action);
  if (!isBinding) return { name, value, reason: Object.hasOwn(base, name) ? "value" : "name" };
  const unknown = Array.isArray(value) && value.find((input) => !INPUT_NAMES[device].test(input));
  return unknown ? { name, value: unknown, reason: "key" } : { name, value, reason: "value" };
}

/**
 * The parser's own words are English in every language, so only the place is taken from them.
 * @param {string} message
 * @param {string} text
 */
function lineOf(message, text) {
  const [, line] = message.match(/\bline (\d+)/) ?? [];
  const [, position] = message.match(/\bposition (\d+)/) ?? [];
  if (line) return Number(line);
  return position ? text.slice(0, Number(position)).split("\n").length : undefined;
}

/**
 * JSON opens with an ASCII character, so UTF-16 shows even without a byte-order mark.
 * @param {Uint8Array} bytes
 */
function encodingOf([first, second]) {
  if (first === 0xfe || first === 0) return "utf-16be";
  return first === 0xff || second === 0 ? "utf-16le" : "utf-8";
}

/** @param {string} text may be a number in quotes */
function plain(text) {
  return /^\s*\d+\s*$/.test(text) ? Number(text) : text.trim();
}
