import assert from "node:assert/strict";
import { test } from "node:test";
import { readSettingsFile } from "../../static/js/settings/file.js";
import { DEFAULTS } from "../../static/js/settings/schema.js";

const readBytes = (bytes) => readSettingsFile(bytes, DEFAULTS);
const read = (file) => readBytes(Buffer.from(JSON.stringify(file)));
const custom = (lists) => read({ controls: { style: "custom", custom: lists } });

const FILE = {
  controls: { style: "custom", custom: { moveLeft: ["KEYJ", "BUTTON_6"], chat: ["KEYT"] } },
  handling: { arr: "0", das: "5.5", dcd: 1, sdf: 41, safelock: false, cancel: true },
  volume: { music: 0.5 },
  video: { background: "https://pictures.example/“sky”, ].png" },
};

test("frames become milliseconds, numbers may be strings, and 41 is instant", () => {
  const { settings, ttc } = read(FILE);
  assert.deepEqual(settings, {
    ...DEFAULTS,
    das_ms: 92,
    arr_ms: 0,
    das_cut_ms: 17,
    soft_drop_rate: 0,
    drop_guard_ms: 0,
    keyboard: { ...DEFAULTS.keyboard, left: ["KeyJ"], soft_drop: ["ArrowDown"] },
    gamepad: { ...DEFAULTS.gamepad, left: ["Button6"] },
  });
  assert.ok(ttc.taken.includes("keyboard.soft_drop"), "a key that changed hands is reported");
  assert.deepEqual(
    ttc.left.map(({ name }) => name),
    ["cancel", "chat", "volume", "video"],
  );
  const rate = (sdf) => read({ handling: { sdf } }).settings.soft_drop_rate;
  assert.deepEqual([1, 6, "40", "41"].map(rate), [5, 18, 120, 0]);
});

test("a value that makes no sense is named and left, and is never read as zero", () => {
  for (const value of ["", " ", null, true, [], "fast", "1,5", -1, 99]) {
    const { settings, ttc } = read({ handling: { das: 8, arr: value, sdf: value } });
    assert.deepEqual(settings, { ...DEFAULTS, das_ms: 133 });
    assert.deepEqual(
      ttc.left.map(({ name, reason }) => `${name} ${reason}`),
      ["arr value", "sdf value"],
    );
  }
  assert.equal(read({ handling: { sdf: 0 } }).refusal, "settings_unusable");
});

test("a preset style wins over the stale keys beside it, and an unknown one is left", () => {
  const styled = (style) => read({ controls: { style, custom: { hardDrop: ["KEYP"] } } });
  const { hard_drop, soft_drop } = styled("wasd").settings.keyboard;
  assert.deepEqual([hard_drop, soft_drop], [["KeyS"], ["KeyW"]]);
  assert.ok(styled("guideline").settings.keyboard.rotate_ccw.includes("ControlLeft"));
  assert.deepEqual(styled("constructor").ttc.left, [
    { name: "style", reason: "value", value: "constructor" },
  ]);
});

test("keys, buttons and axes get our names, and what is past them is named", () => {
  const { settings, ttc } = custom({
    hold: ["", "SHIFTLEFT", "SHIFTLEFT", "NUMPAD0", "BRACKETLEFT", "AXIS_1_NEG", "BANANA"],
    rotate180: [],
    retry: [..."1234567"].map((digit) => `DIGIT${digit}`),
    exit: [],
  });
  const { hold, rotate_180, restart, pause } = settings.keyboard;
  assert.deepEqual(hold, ["ShiftLeft", "Numpad0", "BracketLeft"]);
  assert.deepEqual([rotate_180, restart.length, pause], [[], 6, ["Escape"]]);
  assert.deepEqual(settings.gamepad, { ...DEFAULTS.gamepad, hold: ["Axis1-"] });
  assert.deepEqual(ttc.left, [
    { name: "hold", reason: "key", value: "BANANA" },
    { name: "retry", reason: "crowded", value: "DIGIT7" },
  ]);
});

test("the file reads the same however an editor saved it", () => {
  const pretty = JSON.stringify(FILE, null, "\t");
  const noted = `// mine\n${pretty.replace('"cancel": true', '"cancel": true, /* new */')}`;
  for (const bytes of [
    Buffer.from(`\ufeff${pretty.replaceAll("\n", "\r\n")}`),
    Buffer.from(`\ufeff${pretty}`, "utf16le"),
    Buffer.from(pretty, "utf16le").swap16(),
    Buffer.from(pretty, "latin1").map((byte) => (byte === 0x1c || byte === 0x1d ? 0x93 : byte)),
    Buffer.from(noted),
    Buffer.from(noted.replaceAll("\n", "\r")),
  ]) {
    assert.deepEqual(readBytes(bytes), read(FILE));
  }
});
