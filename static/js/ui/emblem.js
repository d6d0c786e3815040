// A player's emblem. The one made from their id shows at once; if they have chosen another, it takes
// that one's place when the server has answered.

import { builtInLevel } from "../lobby/bot-level.js";
import { blocks } from "./blocks.js";
import { BOT_FACES } from "./bot-faces.js";
import { h } from "./dom.js";
import { givenEmblem, pictureOf } from "./emblem-art.js";

const NOBODY = "....... .*****. .*****. .*****. .*****. .*****. .......";
const MAX_DRAWINGS = 500;

/** @type {Map<string, number>} */
const chosen = new Map();
/** By picture: a lobby of a hundred is drawn anew at each message. @type {Map<string, Node>} */
const drawings = new Map();

/**
 * It is as wide as the CSS variable `--face`.
 * @param {string | null | undefined} id
 * @param {string | null} [name] as the server gave it: a built-in bot is known by it
 */
export function emblem(id, name) {
  return h("span", { class: "avatar", "data-emblem": id }, drawing(emblemPicture(id, name)));
}

/**
 * @param {string | null | undefined} id
 * @param {string | null} [name]
 * @returns {string} as for `blocks`
 */
export function emblemPicture(id, name) {
  // A tournament has stand-in ids, with a hyphen, for its bots and for deleted players.
  if (id && !id.includes("-")) return pictureOf(emblemNumber(id));
  return BOT_FACES[builtInLevel({ name: name ?? "" }) ?? 0] ?? NOBODY;
}

/** @param {string} id */
export function emblemNumber(id) {
  return chosen.get(id) ?? givenEmblem(id);
}

/** @param {string} picture */
function drawing(picture) {
  if (drawings.size > MAX_DRAWINGS) drawings.clear();
  const drawn = drawings.get(picture) ?? blocks(picture);
  drawings.set(picture, drawn);
  return drawn.cloneNode(true);
}
