// Every open room, private ones too, the named rooms, and the tournaments.

import { t } from "../i18n.js";
import { h } from "../ui/dom.js";
import { ask, send } from "./act.js";
import { list, panel, smallButton } from "./parts.js";
import { openPlayer } from "./player.js";

/**
 * @import { Gatherings, OpenRoom } from "../types/api.js"
 * @import { Desk } from "./index.js"
 */

/**
 * @param {Desk} desk
 * @returns {import("./index.js").Tab}
 */
export function roomsTab(desk) {
  /** @type {Gatherings} */
  let lasting = { named_rooms: [], tournaments: [] };
  /** @type {(measure: string, subject: string, path: string) => HTMLElement} */
  const ending = (measure, subject, path) => {
    const action = t(`admin.${measure}`);
    const onclick = () =>
      ask({
        title: `${action}: ${subject}`,
        action,
        text: t(`admin.${measure}.text`),
        danger: true,
        reasons: ["rude_name", "abuse", "over"],
        run: (values) => send("DELETE", path, values),
        after: desk.reload,
      });
    return smallButton(action, onclick, "danger");
  };
  /** @param {{ id: string, name: string }} player */
  const person = ({ id, name }) =>
    h(
      "button",
      { class: "admin-name", "data-key": id, onclick: () => openPlayer(id, desk) },
      h("bdi", null, name),
    );

  /** @param {OpenRoom} room */
  function roomRow({ code, name, mode, playing, size, people, public: listed }) {
    const title = mode === "versus" ? (name ?? code) : t(`mode.${mode}`);
    return h(
      "li",
      { "data-key": code },
      h(
        "div",
        null,
        h(
          "p",
          { class: "row" },
          mode === "versus"
            ? h("a", { href: `r/${code}?watch` }, h("b", null, title))
            : h("b", null, title),
          playing && h("span", { class: "badge good" }, t("admin.rooms.playing")),
          listed && h("span", { class: "badge" }, t("admin.rooms.public")),
        ),
        h(
          "p",
          { class: "row hint" },
          people.map(person),
          size > people.length && `+${size - people.length}`,
        ),
      ),
      ending("close_room", title, `rooms/${code}`),
    );
  }

  function view() {
    const { servers } = desk.site;
    const open = servers.flatMap(({ rooms }) => rooms).sort((a, b) => b.size - a.size);
    const named = lasting.named_rooms.map(({ name, owner }) => {
      const part = encodeURIComponent(name);
      return h(
        "li",
        { "data-key": name },
        h(
          "div",
          null,
          h("a", { href: `room/${part}` }, h("b", null, name)),
          h("p", { class: "hint" }, owner && person(owner)),
        ),
        ending("remove_room", name, `named-rooms/${part}`),
      );
    });
    const tournaments = lasting.tournaments.map(({ id, name, state, entrants, organiser }) =>
      h(
        "li",
        { "data-key": id },
        h(
          "div",
          null,
          h("a", { href: `t/${id}` }, h("b", null, name)),
          h(
            "p",
            { class: "row hint" },
            h(
              "span",
              null,
              `${t(`admin.tournament.${state}`)} · ${t("admin.tournament.entrants", { count: entrants })}`,
            ),
            organiser && person(organiser),
          ),
        ),
        ending("remove_tournament", name, `tournaments/${id}`),
      ),
    );
    return [
      panel(
        t("admin.rooms.open"),
        list(open.map(roomRow), t("admin.rooms.none")),
        servers.some(({ open_rooms, rooms }) => open_rooms > rooms.length) &&
          h("p", { class: "hint" }, t("admin.shortened")),
      ),
      panel(t("admin.rooms.tournaments"), list(tournaments, t("admin.rooms.none"))),
      panel(t("admin.rooms.named"), list(named, t("admin.rooms.none"))),
    ];
  }
  return {
    async load() {
      lasting = await desk.get("gatherings");
    },
    view,
  };
}
