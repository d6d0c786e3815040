// What an emblem looks like. It is a number, whose digits pick the parts of a face. Players have
// stored theirs, so the lists keep their lengths and their order.

/** The left half of each row and its middle cell. `a` has the colour, and `b` the trim. */
const CROWNS = [
  "b... bb..",
  ".... .bbb",
  ".b.b .bbb",
  "..bb bbbb",
  ".b.. .b..",
  "..bb ...b",
  "bb.. .b..",
  "...b ..bb",
];
const EYES = [
  "aaaa a.aa aaaa",
  ".aaa aa.a aaaa",
  "aaaa a..a aaaa",
  ".aaa ba.a baaa",
  "aaaa a.aa baaa",
  ".aaa aaa. aaaa",
  "abba a.aa aaaa",
  "aaaa a.ba aaaa",
];
const MOUTHS = [
  "aa.. .aaa",
  "a... aaaa",
  "aaaa a.a.",
  "aaab .aaa",
  "abbb .aaa",
  ".aa. .aaa",
  ".aaa bb..",
  "a.b. aaaa",
];
const COLOURS = "IOTLJSZ";

/** How many there are of each part, lowest digit first. The trim is any other colour. */
export const PARTS = {
  colour: COLOURS.length,
  trim: COLOURS.length - 1,
  crown: CROWNS.length,
  eyes: EYES.length,
  mouth: MOUTHS.length,
};
export const EMBLEM_COUNT = Object.values(PARTS).reduce((product, count) => product * count);

/** @typedef {keyof typeof PARTS} Part */

/** @param {number} number */
export function partsOf(number) {
  let rest = number;
  const digits = Object.entries(PARTS).map(([part, count]) => {
    const digit = rest % count;
    rest = Math.floor(rest / count);
    return [part, digit];
  });
  return /** @type {Record<Part, number>} */ (Object.fromEntries(digits));
}

/**
 * @param {number} number
 * @returns {string} seven rows, as for `blocks`
 */
export function pictureOf(number) {
  const { colour, trim, crown, eyes, mouth } = partsOf(number);
  return `${CROWNS[crown]} ${EYES[eyes]} ${MOUTHS[mouth]}`
    .replace(/(\S)(\S)(\S)(\S)/g, "$1$2$3$4$3$2$1")
    .replaceAll("a", COLOURS[colour])
    .replaceAll("b", COLOURS[(colour + 1 + trim) % COLOURS.length]);
}

/**
 * The emblem of a player who has chosen none.
 * @param {string} id
 */
export function givenEmblem(id) {
  return (
    [...id].reduce((sum, letter) => (sum * 131 + letter.charCodeAt(0)) % 999_983, 0) % EMBLEM_COUNT
  );
}

/**
 * The emblem that differs in one part. After the last of a part comes its first.
 * @param {number} number
 * @param {Part} part
 * @param {number} step
 */
export function stepPart(number, part, step) {
  const digits = partsOf(number);
  digits[part] = (digits[part] + step + PARTS[part]) % PARTS[part];
  const parts = /** @type {Part[]} */ (Object.keys(PARTS));
  return parts.reduceRight((sum, name) => sum * PARTS[name] + digits[name], 0);
}
