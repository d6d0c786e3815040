import assert from "node:assert/strict";
import { test } from "node:test";
import { readSettingsFile, writeSettingsFile } from "../../static/js/settings/file.js";
import { DEFAULTS, KEY_PRESETS } from "../../static/js/settings/schema.js";

const read = (file) =>
  readSettingsFile(Buffer.from(typeof file === "string" ? file : JSON.stringify(file)), DEFAULTS);

test("a file with nothing usable is refused, with each reason", () => {
  for (const file of [{}, { version: 1 }, { keyboard: {} }, { das_ms: 5000 }, { keyboard: [] }]) {
    const { refusal, settings } = read(file);
    assert.deepEqual([refusal, settings], ["settings_unusable", undefined]);
  }
  const file = {
    arr_ms: -1,
    colour: 1,
    keyboard: { left: ["KeyQ", "Banana"] },
    gamepad: { hold: ["Button999"] },
  };
  assert.deepEqual(read(file), {
    refusal: "settings_unusable",
    rejected: [
      { name: "arr_ms", value: -1, reason: "value" },
      { name: "colour", value: 1, reason: "name" },
      { name: "keyboard.left", value: "Banana", reason: "key" },
      { name: "gamepad.hold", value: "Button999", reason: "key" },
    ],
  });
});

test("a value that is already in force is usable", () => {
  assert.deepEqual(read({ das_ms: DEFAULTS.das_ms }), { settings: DEFAULTS, rejected: [] });
});

test("every preset, and the keys of other layouts, come back from a file", () => {
  const unusual = {
    ...KEY_PRESETS.arrows,
    left: ["IntlBackslash", "Lang1", "NonConvert", "NumpadEnter", "F13", "MetaRight"],
    right: ["Digit0", "Numpad6", "BracketLeft", "Quote", "CapsLock", "PageDown"],
  };
  for (const keyboard of [...Object.values(KEY_PRESETS), unusual]) {
    const settings = { ...DEFAULTS, keyboard };
    assert.deepEqual(read(writeSettingsFile(settings)), { settings, rejected: [] });
  }
});

test("a damaged file gives a line, and none of the parser's English", () => {
  const text = '{\n  "das_ms": 100\n  "arr_ms": 0\n}';
  assert.deepEqual(read(text), { refusal: "settings_unreadable", line: 3 });
  assert.deepEqual(readSettingsFile(undefined, DEFAULTS), { refusal: "file_unreadable" });
});
