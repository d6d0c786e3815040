import assert from "node:assert/strict";
import { test } from "node:test";
import {
  EMBLEM_COUNT,
  PARTS,
  partsOf,
  pictureOf,
  stepPart,
} from "../../static/js/ui/emblem-art.js";

test("every emblem is a picture of its own, and any stored number has one", () => {
  const pictures = Array.from({ length: 65_536 }, (_, number) => pictureOf(number));
  assert.equal(new Set(pictures).size, EMBLEM_COUNT);
  for (const picture of pictures) assert.match(picture, /^([IOTLJSZ.]{7} ){6}[IOTLJSZ.]{7}$/);
});

test("a step changes one part, and goes round at its ends", () => {
  for (const part of Object.keys(PARTS)) {
    const last = stepPart(0, part, -1);
    assert.deepEqual(partsOf(last), { ...partsOf(0), [part]: PARTS[part] - 1 });
    assert.equal(stepPart(last, part, 1), 0);
  }
});
