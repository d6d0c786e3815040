// One match in full: how it stands, where it leads, and for an organiser what can be done about it.

import { t } from "../i18n.js";
import { h } from "../ui/dom.js";
import { countdown } from "./clock.js";
import { matchControls } from "./organiser/match.js";
import { faceOff, sightButton } from "./parts.js";
import { roundName, stateText } from "./words.js";

/**
 * @param {import("./page.js").Page} page
 * @param {import("../types/api.js").TournamentMatch} match
 * @returns {import("../types/room.js").DialogView}
 */
export function matchDialog(page, match) {
  const { cup } = page;
  /** @type {(key: string, id: string | null) => string | undefined} */
  const onward = (key, id) => {
    const next = cup.match(id);
    return next && t(key, { round: roundName(cup, next), number: cup.number(id) ?? "" });
  };
  const facts = [
    t("cup.first_to", { count: match.first_to }),
    onward("cup.winner_to", match.winner_to),
    onward("cup.loser_to", match.loser_to),
  ];
  const number = cup.knockout && t("cup.match_number", { number: cup.number(match.id) ?? "" });
  const content = [
    faceOff(cup, match),
    h(
      "div",
      { class: "match-facts" },
      h("p", null, stateText(cup, match), " ", match.deadline && countdown(match.deadline)),
      facts.map((fact) => fact && h("p", { class: "hint" }, fact)),
    ),
    sightButton(cup, match),
    page.organises && matchControls(page, match),
  ];
  return {
    title: [roundName(cup, match), number].filter(Boolean).join(" · "),
    content: content.flat(),
  };
}
