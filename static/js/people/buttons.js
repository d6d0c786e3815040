// The way to a challenge from a table or a profile.

import { t } from "../i18n.js";
import { api } from "../net/api.js";
import { identity } from "../net/identity.js";
import { report } from "../report/open.js";
import { h } from "../ui/dom.js";
import { icon } from "../ui/icons.js";
import { useStrings, useStyles } from "../ui/resources.js";
import { openPerson } from "./open.js";

/** @import { Person } from "../types/api.js" */

useStyles("people");
useStrings("people");

/**
 * Adds a button beside the name of each player in a table who is online.
 * @param {Element} table
 * @param {AbortSignal} signal
 */
export async function offerChallenges(table, signal) {
  const links = [...table.querySelectorAll('a[href^="player/"]')];
  const idOf = (/** @type {Element} */ link) => link.getAttribute("href")?.split("/")[1];
  const others = links.filter((link) => idOf(link) !== identity().id);
  for (const person of await whoIsOnline(others.map(idOf), signal)) {
    const label = t("people.challenge_name", { name: person.name });
    const attributes = { title: label, "aria-label": label, onclick: () => openPerson(person) };
    const button = h("button", { class: "button small challenge", ...attributes }, icon("bolt"));
    others.find((link) => idOf(link) === person.id)?.parentElement?.append(button);
  }
}

/**
 * Whether a player is online, and what can be done with them.
 * @param {{ id: string, name: string }} player
 * @param {AbortSignal} signal
 */
export function profileActions(player, signal) {
  if (player.id === identity().id) return null;
  const more = { class: "button", "aria-haspopup": "dialog", onclick: () => openPerson(player) };
  const onclick = () => report({ about: "name", player: player.id, name: player.name });
  const row = h(
    "div",
    { class: "row" },
    h("button", more, t("people.follow_or_block")),
    h("button", { class: "button quiet", onclick }, icon("flag"), t("report.action")),
  );
  whoIsOnline([player.id], signal).then(([person]) => {
    if (!person) return;
    const primary = { class: "button primary", onclick: () => openPerson(person) };
    row.prepend(h("button", primary, icon("bolt"), t("people.challenge")));
    row.append(
      h("span", { class: "doing", "data-doing": person.doing }, t(`people.${person.doing}`)),
    );
  });
  return row;
}

/**
 * @param {unknown[]} ids
 * @param {AbortSignal} signal
 * @returns {Promise<Person[]>} nobody, if the server does not say
 */
async function whoIsOnline(ids, signal) {
  if (ids.length === 0) return [];
  return (await api(`online?players=${ids}`, { signal }).catch(() => null))?.players ?? [];
}
