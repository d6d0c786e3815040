// The built-in bots' faces, by level, as for `blocks`. They are grey, which no player's emblem is.

export const BOT_FACES = /** @type {Record<number, string>} */ ({
  1: "...S... ...S... .ggggg. .gSgSg. .ggggg. .gg.gg. ..ggg..",
  2: ".II.II. ..g.g.. ggggggg gIIgIIg ggggggg gg...gg .ggggg.",
  3: "..OOO.. .ggggg. OgggggO OgOgOgO .ggggg. .gOOOg. .ggggg.",
  4: "T.....T TgggggT ggggggg gTTTTTg gggTggg .ggggg. .g.g.g.",
  5: "Z..Z..Z ZZZZZZZ ggggggg gZgggZg gZZgZZg ggggggg .g...g.",
});
