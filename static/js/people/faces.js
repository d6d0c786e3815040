// How a person looks, and what a live game is called.

import { playerName } from "../format.js";
import { t } from "../i18n.js";
import { social } from "../net/site.js";
import { h } from "../ui/dom.js";
import { emblem } from "../ui/emblem.js";
import { icon } from "../ui/icons.js";
import { formatRating } from "../ui/records.js";
import { useStrings, useStyles } from "../ui/resources.js";

/** @import { HeadToHead, LiveGame, Person } from "../types/api.js" */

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
    emblem(id),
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
