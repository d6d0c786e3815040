// Settings as a file that a player can keep, edit and bring to another browser.

import { INPUT_NAMES } from "./key-codes.js";
import { ACTIONS, isRecord, readSettings, SETTINGS_VERSION } from "./schema.js";
import { isTtc, readTtc } from "./ttc.js";

/** @import { Settings } from "./schema.js" */

export const MAX_FILE_BYTES = 64 * 1024;

const STRING = /"(?:\\.|[^"\\\n])*"/.source;
const COMMENT = /\/\/.*|\/\*[\s\S]*?(?:\*\/|$)/.source;
const TRAILING_COMMA = /,(?=\s*[\]}])/.source;

/**
 * @typedef {object} Import What reading a file came to: `settings`, or a `refusal`.
 * @property {Settings} [settings]
 * @property {"file_unreadable" | "settings_too_large" | "settings_unreadable" | "settings_newer" | "settings_unusable"} [refusal]
 * @property {number} [line] where a damaged file goes wrong, if the browser tells
 * @property {{ name: string, value: unknown, reason: "name" | "value" | "key" }[]} [rejected]
 * @property {import("./ttc.js").Reading} [ttc] in place of `rejected`, for a .ttc file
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
  const { saved, line } = parse(new TextDecoder(encodingOf(bytes)).decode(bytes));
  if (saved === undefined) return { refusal: "settings_unreadable", line };
  if (!isRecord(saved)) return { refusal: "settings_unreadable" };
  if (isTtc(saved)) {
    const ttc = readTtc(saved, base);
    return ttc.taken.length > 0
      ? { settings: ttc.settings, ttc }
      : { refusal: "settings_unusable", ttc };
  }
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
 * Reads JSON, and allows comments, curly quotes, odd spaces and trailing commas.
 * @param {string} text
 * @returns {{ saved?: unknown, line?: number }} `line` is where a damaged text goes wrong
 */
function parse(text) {
  const straight = text
    .normalize("NFKC")
    .replace(/\r\n?/g, "\n")
    .replace(/[^\S\n]/g, " ");
  /** @type {(text: string, pattern: string) => string} */
  const without = (text, pattern) =>
    text.replace(
      new RegExp(`(${STRING})|${pattern}`, "g"),
      (all, string) => string ?? all.replace(/./g, " "),
    );
  // Curly quotes may be part of a value, so they are the last thing to be doubted.
  const mended = [straight, straight.replace(/[“”„]/g, '"')].map((text) =>
    without(without(text, COMMENT), TRAILING_COMMA),
  );
  let line;
  for (const attempt of [mended[0], text, mended[1]]) {
    try {
      return {
        saved: JSON.parse(attempt, (_, value) =>
          typeof value === "string" ? plain(value) : value,
        ),
      };
    } catch (error) {
      line = lineOf(String(error), attempt);
    }
  }
  return { line };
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
