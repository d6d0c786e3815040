// How a person and a live game look in a list.

import { playerName } from "../format.js";
import { t } from "../i18n.js";
import { social } from "../net/site.js";
import { h } from "../ui/dom.js";
import { icon } from "../ui/icons.js";
import { avatar, formatRating } from "../ui/records.js";
import { useStrings, useStyles } from "../ui/resources.js";

/** @import { HeadToHead, LiveGame, OnlineList, Person } from "../types/api.js" */

useStyles("people");
useStrings("people");

/**
 * @param {Person} person
 * @param {HeadToHead | null} [record] the player's own against them
 */
export function face(person, record) {
  const { id, name, claimed, bot, doing, rated_games } = person;
  /** @type {(picture: "check" | "star", label: string) => HTMLElement} */
  const mark = (picture, label) =>
    h("span", { class: picture, role: "img", "aria-label": label, title: label }, icon(picture));
  const facts = [
    t(`people.${doing ?? "away"}`),
    rated_games > 0 && formatRating(person),
    record && t("people.record", { wins: record.wins, losses: record.losses }),
  ];
  return [
    avatar(id),
    h(
      "span",
      { class: "called" },
      h("bdi", null, name),
      claimed && mark("check", t("people.account")),
      social().follows.includes(id) && mark("star", t("people.followed")),
      bot && h("span", { class: "badge" }, t("common.bot")),
    ),
    h("span", { class: "doing hint", "data-doing": doing }, facts.filter(Boolean).join(" · ")),
  ];
}

/** @param {Pick<OnlineList, "count" | "searching">} list */
export function headCount({ count, searching }) {
  return [
    h("b", { class: "doing", "data-doing": "idle" }, t("people.online_count", { count })),
    searching > 0 &&
      h("span", { class: "hint" }, t("people.searching_count", { count: searching })),
  ];
}

/** @param {LiveGame} game */
export function gameTitle({ mode, seats, players }) {
  const [first, second] = players.map(playerName);
  if (seats === 1) return `${first} · ${t(`mode.${mode}`)}`;
  if (seats === 2) return t("people.duel", { first, second });
  return t("people.crowd", { first, count: seats - 1 });
}

/**
 * A public room is entered, which brings its chat and its queue.
 * @param {LiveGame} game
 */
export function gameAddress({ id, room }) {
  return room ? `r/${room}?watch` : `watch/${id}`;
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
        icon("eye"),
        h("b", null, gameTitle(game)),
        game.rated && h("span", { class: "badge accent" }, t("people.rated")),
      ),
    ),
  );
  return h("ul", { class: "live-games" }, rows);
}
