// What there is to watch: the games that are being played, and the replays of the best results.

import { playerName } from "../format.js";
import { t } from "../i18n.js";
import { formatRecord, MODERN_MODES } from "../modes.js";
import { api } from "../net/api.js";
import { gameAddress, gameTitle } from "../people/faces.js";
import { followOnline } from "../people/online.js";
import { h } from "../ui/dom.js";
import { emblem } from "../ui/emblem.js";
import { icon } from "../ui/icons.js";
import { notice, page } from "../ui/page.js";
import { patch } from "../ui/patch.js";
import { useStrings, useStyles } from "../ui/resources.js";

/** @import { LiveGame, Scores } from "../types/api.js" */

useStyles("watch-list");
useStrings("watch-list");

const GAMES = 24;

/** @param {import("../router.js").Visit} visit */
export function mount({ root, signal }) {
  const live = h("section", { class: "stack" });
  const records = h("section", { class: "stack" });
  const title = t("nav.watch");
  const links = h(
    "div",
    { class: "row" },
    h("a", { class: "button", href: "people" }, icon("users"), t("people.title")),
    h("a", { class: "button", href: "replay" }, icon("upload"), t("watch_list.file")),
  );
  const heading = h("div", { class: "row spread" }, h("h1", null, title), links);
  root.append(page({ title, class: "watch-list stack" }, heading, live, records));

  followOnline(GAMES, ({ games }) => patch(live, liveGames(games)), signal);
  const tables = MODERN_MODES.map((mode) =>
    api(`scores?mode=${mode}&limit=1`, { signal }).catch(() => null),
  );
  Promise.all(tables).then((tables) => {
    const cards = tables.flatMap((table) => (table ? recordCards(table) : []));
    if (cards.length > 0) patch(records, shelf(t("watch_list.records"), cards));
  });
}

/** @param {LiveGame[]} games */
function liveGames(games) {
  if (games.length === 0) {
    const actions = h("a", { class: "button primary", href: "quick" }, t("home.quick"));
    const content = { title: t("people.no_games"), text: t("watch_list.quiet"), actions };
    return h("div", { class: "panel" }, notice(content));
  }
  const cards = games.map((game) =>
    card(
      gameAddress(game),
      game.players.map(({ id, name }) => emblem(id, name)),
      gameTitle(game),
      h(
        "span",
        { class: "doing", "data-doing": "playing" },
        game.rated ? t("people.rated") : t(`mode.${game.mode}`),
      ),
    ),
  );
  return shelf(t("people.live"), cards);
}

/** @param {Scores} table */
function recordCards({ mode, scores, expired }) {
  return scores
    .filter(({ replay }) => !expired.includes(replay))
    .map((row) =>
      card(
        `replay/${row.replay}`,
        [emblem(row.player)],
        playerName(row),
        `${t(`mode.${mode}`)} · ${formatRecord(mode, row)}`,
      ),
    );
}

/**
 * @param {string} title
 * @param {HTMLElement[]} cards
 */
function shelf(title, cards) {
  return [h("h2", { class: "eyebrow" }, title), h("ul", { class: "shelf" }, cards)];
}

/**
 * @param {string} href
 * @param {HTMLElement[]} faces
 * @param {string} title
 * @param {Node | string} facts
 */
function card(href, faces, title, facts) {
  return h(
    "li",
    { "data-key": href },
    h(
      "a",
      { class: "panel", href, "data-key": href },
      h("span", { class: "cast" }, faces),
      h("b", null, title),
      h("span", { class: "hint" }, facts),
    ),
  );
}
