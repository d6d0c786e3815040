// One match as two lines, a name and a score on each.

import { t } from "../i18n.js";
import { h } from "../ui/dom.js";
import { useStyles } from "../ui/resources.js";
import { countdown } from "./clock.js";
import { isUnderWay } from "./cup.js";
import { entrantEmblem, sightOf } from "./parts.js";
import { pairName, roundName, sideName, stateText } from "./words.js";

/**
 * @import { TournamentMatch as Match } from "../types/api.js"
 * @import { Cup } from "./cup.js"
 *
 * @typedef {object} Viewer
 * @property {Cup} cup
 * @property {string} [me]
 * @property {(match: Match) => void} [openMatch] without it the card has no controls
 */

useStyles("bracket");

/**
 * @param {Viewer} viewer
 * @param {Match} match
 * @param {boolean} [captioned] adds a line that says how it stands
 */
export function matchCard({ cup, me, openMatch }, match, captioned = false) {
  const { id, state, players, deadline, featured } = match;
  const own = me !== undefined && players.includes(me);
  const lines = [0, 1].map((side) => line(cup, match, side, me));
  const label = `${roundName(cup, match)}: ${pairName(cup, match)}. ${stateText(cup, match)}`;
  const sight = openMatch && sightOf(cup, match);
  const caption = [featured && state !== "done" && "★ ", stateText(cup, match)];
  return h(
    "div",
    { class: own ? "match-card own" : "match-card", "data-match": id, "data-progress": state },
    cup.knockout && h("span", { class: "number" }, cup.number(id)),
    openMatch
      ? h("button", { class: "lines", "aria-label": label, onclick: () => openMatch(match) }, lines)
      : h("div", { class: "lines" }, lines),
    sight &&
      h(
        "a",
        {
          href: sight.href,
          title: sight.label,
          "aria-label": `${sight.label}: ${pairName(cup, match)}`,
        },
        sight.face,
      ),
    captioned &&
      (isUnderWay(match) || featured || (state === "done" && match.ending !== "played")) &&
      h("p", { class: "caption" }, h("span", null, caption), deadline && countdown(deadline)),
  );
}

/**
 * @param {Cup} cup
 * @param {Match} match
 * @param {number} side
 * @param {string | undefined} me
 */
function line(cup, match, side, me) {
  const { players, state, winner, score } = match;
  const player = players[side];
  const outcome = !player ? "unknown" : !winner ? "" : winner === player ? "won" : "lost";
  const figure = score?.[side] ?? (outcome === "won" ? "✓" : state === "done" ? "–" : "");
  return h(
    "span",
    { class: `line ${outcome} ${player === me ? "me" : ""}` },
    player && entrantEmblem(cup, player),
    h("bdi", null, sideName(cup, match, side)),
    player === me && h("span", { class: "badge accent" }, t("common.you")),
    h("b", null, figure),
  );
}
