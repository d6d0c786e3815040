// A player's handicaps, in words that everyone in the room sees.

import { formatNumber, formatTicks } from "../format.js";
import { t } from "../i18n.js";
import { h } from "../ui/dom.js";

/**
 * @import { Handicaps } from "../types/engine.js"
 * @typedef {{ handicaps?: Handicaps }} Player
 */

/** @type {Handicaps} */
export const EVEN = { attack: 100, gravity: 100, lock_delay: 0, garbage: 100, rows: 0 };
export const HANDICAP_NAMES = /** @type {(keyof Handicaps)[]} */ (Object.keys(EVEN));

/**
 * @param {keyof Handicaps} name
 * @param {number} value
 */
export function handicapValue(name, value) {
  if (name === "rows") return String(value);
  if (name === "lock_delay") return `+${formatTicks(value)}`;
  return `×${formatNumber(value / 100, value % 10 ? 2 : 1)}`;
}

/**
 * Such as "Attack ×0.5". An even game has none.
 * @param {Player} player
 */
export function handicapPhrases({ handicaps = EVEN }) {
  return HANDICAP_NAMES.filter((name) => handicaps[name] !== EVEN[name]).map((name) =>
    t(`handicap.${name}`, { value: handicapValue(name, handicaps[name]), count: handicaps[name] }),
  );
}

/**
 * @param {Player} player
 * @param {boolean} [brief] there is room for one phrase only
 */
export function handicapBadge(player, brief = false) {
  const phrases = handicapPhrases(player);
  const [count, title] = [phrases.length, phrases.join(" · ")];
  const text = brief && count > 1 ? t("handicap.several", { count }) : title;
  return count > 0 && h("span", { class: "badge accent handicap", title }, text);
}
