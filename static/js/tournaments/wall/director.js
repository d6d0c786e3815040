// Chooses what the wall shows while a tournament runs: a match, or the bracket between two.
// Nothing here touches the page, so it is tested without a browser.

/**
 * @import { TournamentMatch } from "../../types/api.js"
 * @import { Cup } from "../cup.js"
 *
 * @typedef {object} Show Empty at first.
 * @property {{ id: string, code: string, score: string }} [match]
 * @property {number} [until] when a match that is over goes, or else the earliest that one may come
 */

export const RESULT_MS = 4000;
export const INTERVAL_MS = 10_000;

/**
 * @param {Show} show
 * @param {Cup} cup
 * @param {number} now
 * @returns {Show}
 */
export function nextShow(show, cup, now) {
  const best = cup.match(cup.spotlight);
  if (!show.match) {
    const due = best && (now >= (show.until ?? now) || cannotWait(cup, best));
    return due ? showing(best) : show;
  }
  const shown = cup.match(show.match.id);
  if (shown?.state === "playing" && shown.code === show.match.code) {
    // Only the featured match cuts in on a round. Another waits for its end.
    const between = String(shown.score) !== show.match.score;
    return showing(best && (between || (best.featured && !shown.featured)) ? best : shown);
  }
  if (show.until === undefined) return { ...show, until: now + RESULT_MS };
  return now < show.until ? show : { until: now + INTERVAL_MS };
}

/**
 * @param {Cup} cup
 * @param {TournamentMatch} match
 */
function cannotWait({ knockout }, { featured, winner_to }) {
  return featured || (knockout && winner_to === null);
}

/**
 * @param {TournamentMatch} match
 * @returns {Show}
 */
function showing({ id, code, score }) {
  return code ? { match: { id, code, score: String(score) } } : {};
}
