// Who is online on every server, a search among all players, and the moderators.

import { t } from "../i18n.js";
import { h } from "../ui/dom.js";
import { emblem } from "../ui/emblem.js";
import { icon } from "../ui/icons.js";
import { list, panel } from "./parts.js";
import { openPlayer } from "./player.js";

/** @import { NamedPlayer, Player } from "../types/api.js" */

/**
 * @param {import("./index.js").Desk} desk
 * @returns {import("./index.js").Tab}
 */
export function peopleTab(desk) {
  let sought = "";
  /** @type {Player[] | undefined} */
  let found;
  async function load() {
    // The link of a profile ends in its player's id.
    const [asked, name] = [sought, sought.replace(/^.*\/player\//, "").trim()];
    const answer = name ? await desk.get(`players?name=${encodeURIComponent(name)}`) : undefined;
    if (asked === sought) found = answer?.players;
  }
  /** @param {{ target: HTMLInputElement }} event */
  const oninput = ({ target }) => {
    sought = target.value;
    load().then(desk.draw, desk.reload);
  };

  /** @type {(player: NamedPlayer, note?: string) => HTMLElement} */
  const row = ({ id, name }, note) =>
    h(
      "li",
      { "data-key": id },
      h(
        "button",
        { class: "admin-person", onclick: () => openPlayer(id, desk) },
        emblem(id),
        h("bdi", null, name),
        h("span", { class: "hint" }, note),
        icon("right"),
      ),
    );
  /** @param {Player} player */
  const standing = ({ banned, claimed }) =>
    t(banned ? "admin.banned" : claimed ? "admin.account" : "admin.guest");

  function view() {
    const { servers, moderators } = desk.site;
    const online = [
      ...new Map(servers.flatMap(({ players }) => players.map((one) => [one.id, one]))).values(),
    ];
    const places = new Map(
      servers.flatMap(({ rooms }) =>
        rooms.flatMap(({ name, code, mode, people }) =>
          people.map(({ id }) => [id, mode === "versus" ? (name ?? code) : t(`mode.${mode}`)]),
        ),
      ),
    );
    const label = t("admin.people.search");
    return [
      h("input", {
        type: "search",
        value: sought,
        placeholder: label,
        "aria-label": label,
        oninput,
      }),
      found
        ? panel(
            t("admin.people.found"),
            list(
              found.map((one) => row(one, standing(one))),
              t("error.no_such_player"),
            ),
          )
        : [
            panel(
              t("admin.people.online"),
              list(
                online.map((one) => row(one, places.get(one.id))),
                t("admin.people.nobody"),
              ),
              servers.some(({ online, players }) => online > players.length) &&
                h("p", { class: "hint" }, t("admin.shortened")),
            ),
            panel(
              t("admin.people.moderators"),
              list(
                moderators.map((one) => row(one)),
                "",
              ),
            ),
          ],
    ];
  }
  return { load, view };
}
