// Settings as a file that a player can keep, edit and bring to another browser.

import { isRecord, readSettings, SETTINGS_VERSION } from "./schema.js";

/** @import { Settings } from "./schema.js" */

export const MAX_FILE_BYTES = 64 * 1024;

/** A file that cannot be used at all. `code` names the string that says why. */
export class SettingsFileError extends Error {
  /** @param {"settings_too_large" | "settings_unreadable" | "settings_newer"} code */
  constructor(code, detail = "") {
    super(detail || code);
    this.code = code;
    this.detail = detail;
  }
}

/** @param {Settings} settings */
export function writeSettingsFile(settings) {
  return `${JSON.stringify({ version: SETTINGS_VERSION, ...settings }, null, 2)}\n`;
}

/**
 * @param {Uint8Array} bytes
 * @param {Settings} base supplies whatever the file leaves out or gets wrong
 */
export function readSettingsFile(bytes, base) {
  if (bytes.length > MAX_FILE_BYTES) throw new SettingsFileError("settings_too_large");
  // No setting holds a quote, a comma, a slash or a space, so liberties are safely undone.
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
    throw new SettingsFileError("settings_unreadable", /** @type {Error} */ (error).message);
  }
  if (!isRecord(saved) || !Object.keys(saved).some((name) => Object.hasOwn(base, name))) {
    throw new SettingsFileError("settings_unreadable");
  }
  if (Number(saved.version) > SETTINGS_VERSION) throw new SettingsFileError("settings_newer");
  return readSettings(saved, base);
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
