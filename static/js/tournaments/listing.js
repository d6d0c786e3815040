// Tournaments as rows that lead to their pages: in the list, on Home, in a room and on a profile.

import { formatDate } from "../format.js";
import { t } from "../i18n.js";
import { h } from "../ui/dom.js";
import { formatMoment } from "./clock.js";
import { emblem } from "./parts.js";
import { placeText } from "./words.js";

/** @import { TournamentPlacing, TournamentSummary } from "../types/api.js" */

/** @param {TournamentSummary[]} tournaments */
export function tournamentRows(tournaments) {
  const rows = tournaments.map(
    ({ id, name, format, state, entrants, starts_at, finished_at, winner }) => {
      const when = finished_at
        ? formatDate(finished_at)
        : state === "open" && starts_at && formatMoment(starts_at);
      const facts = [when || t(`cup.format.${format}`), t("cup.players", { count: entrants })];
      const mark = winner
        ? h("span", { class: "winner" }, t("cup.won_by", { name: winner }))
        : stateBadge(state);
      return row({ id, name, format, facts, mark });
    },
  );
  return h("ul", { class: "cup-rows" }, rows);
}

/** @param {TournamentPlacing[]} placings */
export function placingRows(placings) {
  const rows = placings.map(({ tournament: id, name, format, place, entrants, finished_at }) => {
    const facts = [formatDate(finished_at), t("cup.players", { count: entrants })];
    const mark = h("b", { class: "medal", "data-place": place }, placeText(place));
    return row({ id, name, format, facts, mark });
  });
  return h("ul", { class: "cup-rows" }, rows);
}

/** @param {TournamentSummary["state"] | "paused"} state */
export function stateBadge(state) {
  return h("span", { class: `badge cup-state ${state}` }, t(`cup.state.${state}`));
}

/** @param {Pick<TournamentSummary, "id" | "name" | "format"> & { facts: string[], mark: Element }} content */
function row({ id, name, format, facts, mark }) {
  const words = h(
    "span",
    { class: "words" },
    h("bdi", null, name),
    h("span", { class: "hint" }, facts.join(" · ")),
  );
  return h("li", null, h("a", { href: `t/${id}`, "data-key": id }, emblem(format), words, mark));
}
