// The tournaments that are on or coming: the visitor's own, then the public ones.

import { t } from "../../i18n.js";
import { tournamentRows } from "../../tournaments/listing.js";
import { h } from "../../ui/dom.js";

const MAX_SHOWN = 3;

/** @param {import("../../types/api.js").TournamentSummary[]} tournaments */
export function comingTournaments(tournaments) {
  const distinct = new Map(tournaments.map((tournament) => [tournament.id, tournament]));
  const all = h("a", { class: "button quiet small", href: "tournaments" }, t("cup.list.all"));
  return h(
    "section",
    { class: "panel brief" },
    h("div", { class: "row spread" }, h("h2", { class: "eyebrow" }, t("nav.tournaments")), all),
    tournamentRows([...distinct.values()].slice(0, MAX_SHOWN)),
  );
}
