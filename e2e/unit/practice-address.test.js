import assert from "node:assert/strict";
import { test } from "node:test";
import { positionInLink, practiceAddress } from "../../static/js/screens/practice/address.js";

test("a position's link is read from whatever it is pasted in", () => {
  const position = { rows: ["GGGGGGGGG.", "tT........"], hold: "Z", queue: "IIIIOOOOTTTTSZ" };
  const link = `https://example.org/games/${practiceAddress(position)}`;
  for (const text of [
    link,
    ` ${link}\n`,
    `Try ${link}.`,
    `<${link}>`,
    `[this](${link}#top)`,
    link.replaceAll("&", "&amp;"),
  ]) {
    assert.deepEqual(positionInLink(text), position, text);
  }
});

test("other text is left for the fumen reader", () => {
  for (const text of ["", "hello", "play/practice", "play/practice?fumen=v115@vhAAgH"]) {
    assert.equal(positionInLink(text), null);
  }
});
