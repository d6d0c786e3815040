// A player's emblem. The one made from their id shows at once; if they have chosen another, it takes
// that one's place when the server has answered.

import { builtInLevel } from "../lobby/bot-level.js";
import { api } from "../net/api.js";
import { blocks } from "./blocks.js";
import { BOT_FACES } from "./bot-faces.js";
import { h } from "./dom.js";
import { givenEmblem, pictureOf } from "./emblem-art.js";

const NOBODY = "....... .*****. .*****. .*****. .*****. .*****. .......";
const MAX_DRAWINGS = 500;
/** The server's limit. */
const ASKED_AT_ONCE = 100;
const GATHER_MS = 50;
const ASK_AGAIN_MS = 60_000;

/** @type {Map<string, number>} */
const chosen = new Map();
/** When each player was last asked about. @type {Map<string, number>} */
const asked = new Map();
/** @type {string[]} */
const toAsk = [];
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
  if (Date.now() - (asked.get(id) ?? 0) > ASK_AGAIN_MS) {
    asked.set(id, Date.now());
    if (toAsk.push(id) === 1) setTimeout(ask, GATHER_MS);
  }
  return chosen.get(id) ?? givenEmblem(id);
}

/**
 * @param {string} id the player's own
 * @param {number} number
 */
export async function chooseEmblem(id, number) {
  await api("me/emblem", { method: "PUT", body: { emblem: number } });
  learn(id, number);
}

function ask() {
  while (toAsk.length > 0) {
    api(`emblems?players=${toAsk.splice(0, ASKED_AT_ONCE)}`).then(
      (/** @type {import("../types/api.js").Emblems} */ { emblems }) => {
        for (const { player, emblem } of emblems) learn(player, emblem);
      },
      // The given emblems stand in until the next time.
      () => {},
    );
  }
}

/**
 * @param {string} id
 * @param {number} number
 */
function learn(id, number) {
  chosen.set(id, number);
  for (const shown of document.querySelectorAll(`[data-emblem="${CSS.escape(id)}"]`)) {
    shown.replaceChildren(drawing(pictureOf(number)));
  }
}

/** @param {string} picture */
function drawing(picture) {
  if (drawings.size > MAX_DRAWINGS) drawings.clear();
  const drawn = drawings.get(picture) ?? blocks(picture);
  drawings.set(picture, drawn);
  return drawn.cloneNode(true);
}
