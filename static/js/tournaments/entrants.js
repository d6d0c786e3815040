// Who has entered, and one entrant's way through the tournament.

import { t } from "../i18n.js";
import { h } from "../ui/dom.js";
import { icon } from "../ui/icons.js";
import { notice } from "../ui/page.js";
import { serverTime } from "./clock.js";
import { hasProfile, isCheckingIn } from "./cup.js";
import { matchCard } from "./match-card.js";
import { entrantControls, seedArrows } from "./organiser/entrant.js";
import { entrantEmblem } from "./parts.js";
import { absenceBadge, showAll } from "./standings.js";
import { nameOf, placeText, roundName } from "./words.js";

/**
 * @import { TournamentEntrant, TournamentMatch } from "../types/api.js"
 * @import { DialogView } from "../types/room.js"
 * @import { Page } from "./page.js"
 */

const SHOWN_AT_FIRST = 64;

/** @param {Page} page */
export function entrantsView(page) {
  const { cup, me } = page;
  const { entrants } = cup;
  if (entrants.length === 0)
    return notice({ title: t("cup.nobody"), text: t("cup.nobody_text") }, "h3");
  const checking = isCheckingIn(cup, serverTime());
  /** @param {TournamentEntrant} entrant */
  const item = ({ player, seed, bot, checked_in }) =>
    h(
      "li",
      { class: player === me ? "entrant own" : "entrant", "data-key": player },
      h(
        "button",
        { "data-key": `entrant ${player}`, onclick: () => page.openEntrant(player) },
        h("span", { class: "seed" }, seed),
        entrantEmblem(cup, player),
        h("bdi", null, nameOf(cup, player)),
        player === me && h("span", { class: "badge accent" }, t("common.you")),
        bot && h("span", { class: "badge" }, t("common.bot")),
        checking &&
          checked_in &&
          h(
            "span",
            { class: "good", role: "img", "aria-label": t("cup.checked_in") },
            icon("check"),
          ),
        absenceBadge(cup, player),
      ),
      seedArrows(page, player),
    );
  const shown = entrants.filter(
    ({ player }, index) => page.looking.all || index < SHOWN_AT_FIRST || player === me,
  );
  return [
    h("ol", { class: "entrants" }, shown.map(item)),
    shown.length < entrants.length && showAll(page, entrants.length),
  ];
}

/**
 * @param {Page} page
 * @param {string} player
 * @param {TournamentMatch[]} matches those of the tournament, or at least this entrant's
 * @returns {DialogView | undefined}
 */
export function entrantDialog(page, player, matches) {
  const { cup } = page;
  const entrant = cup.entrant(player);
  if (!entrant) return;
  const place = cup.standing(player)?.place;
  const own = matches.filter(({ players }) => players.includes(player));
  const facts = [
    t("cup.seed", { seed: entrant.seed }),
    entrant.rating !== null && t("result.rating", { rating: Math.round(entrant.rating) }),
    place && placeText(place),
  ];
  /** @param {TournamentMatch} match */
  const item = (match) =>
    h(
      "li",
      { "data-key": match.id },
      cup.format !== "arena" && h("p", { class: "eyebrow" }, roundName(cup, match)),
      matchCard(page, match, true),
    );
  const content = [
    h(
      "div",
      { class: "entrant-facts row" },
      entrantEmblem(cup, player),
      h("p", { class: "muted" }, facts.filter(Boolean).join(" · ")),
      absenceBadge(cup, player),
      hasProfile(player) &&
        h("a", { class: "button small", href: `player/${player}` }, t("cup.profile")),
    ),
    own.length > 0 && h("ol", { class: "match-list" }, own.map(item)),
    page.organises && entrantControls(page, entrant),
  ];
  return { title: nameOf(cup, player), content };
}
