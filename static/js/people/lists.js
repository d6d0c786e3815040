// People and live games as lists.

import { t } from "../i18n.js";
import { h } from "../ui/dom.js";
import { emblem } from "../ui/emblem.js";
import { face, gameAddress, gameTitle } from "./faces.js";
import { personButton } from "./open.js";

/** @import { HeadToHead, LiveGame, Person } from "../types/api.js" */

/**
 * A list's item that opens the person's dialog.
 * @param {Person} person
 * @param {HeadToHead | null} [record]
 */
export function personItem(person, record) {
  return h("li", { "data-key": person.id }, personButton(person, face(person, record)));
}

/** @param {LiveGame[]} games */
export function gameList(games) {
  const rows = games.map((game) =>
    h(
      "li",
      { "data-key": game.id },
      h(
        "a",
        { href: gameAddress(game), "data-key": game.id },
        game.players.slice(0, 2).map(({ id, name }) => emblem(id, name)),
        h("b", null, gameTitle(game)),
        game.rated && h("span", { class: "badge accent" }, t("people.rated")),
      ),
    ),
  );
  return h("ul", { class: "live-games" }, rows);
}
