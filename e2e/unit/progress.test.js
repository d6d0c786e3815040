import assert from "node:assert/strict";
import { test } from "node:test";
import { MAX_ENTRIES, mergeEntries, nextEntry } from "../../static/js/progress/entries.js";
import { mergeSettings } from "../../static/js/progress/settings-merge.js";
import { DEFAULTS, KEY_PRESETS } from "../../static/js/settings/schema.js";

const entry = (key, value, at) => ({ key, value, at });

test("two devices' entries merge to the same, whichever comes first", () => {
  const phone = [entry("a", 1, 10), entry("b", null, 40)];
  const desk = [entry("b", 2, 20), entry("a", 3, 30), entry("c", 4, 30)];
  const merged = [entry("a", 3, 30), entry("c", 4, 30), entry("b", null, 40)];
  assert.deepEqual([mergeEntries(phone, desk), mergeEntries(desk, phone)], [merged, merged]);
});

test("a device whose clock is behind can still change an entry", () => {
  const held = [entry("a", 1, 5000)];
  assert.equal(mergeEntries(held, [nextEntry(held, "a", 2, 10)])[0].value, 2);
});

test("the oldest entries make way, and what the server would refuse is refused at once", () => {
  const many = Array.from({ length: MAX_ENTRIES + 2 }, (_, at) => entry(`k${at}`, 1, at));
  assert.deepEqual(mergeEntries([], many), many.slice(2));
  assert.throws(() => nextEntry([], "two words", 1, 0), RangeError);
  assert.throws(() => nextEntry([], "a", "가".repeat(171), 0), RangeError);
});

test("each setting goes by the side that changed it", () => {
  const agreed = { ...DEFAULTS, das_ms: 100 };
  const here = { ...structuredClone(agreed), das_ms: DEFAULTS.das_ms, volume: 10 };
  const account = { ...agreed, keyboard: KEY_PRESETS.wasd, volume: 90 };
  assert.deepEqual(mergeSettings(here, account, agreed), { ...here, keyboard: KEY_PRESETS.wasd });
});
