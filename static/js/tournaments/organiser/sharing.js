// Who holds a tournament's controls, and handing them to someone else.

import { t } from "../../i18n.js";
import { api } from "../../net/api.js";
import { field } from "../../ui/controls.js";
import { h } from "../../ui/dom.js";
import { emblem } from "../../ui/emblem.js";
import { hasProfile } from "../cup.js";
import { button } from "../parts.js";

/** @typedef {{ player: string, name: string | null }} Person */

const MAX_OFFERED = 6;
const TYPING_REST_MS = 250;

/**
 * Offers the entrants first, and any player of the server once a name is typed.
 * @param {import("../page.js").Page} page
 */
export function shareControls(page) {
  let [typed, timer] = ["", 0];
  /** @type {Person[]} */
  let found = [];

  const search = async () => {
    const name = typed;
    /** @type {import("../../types/api.js").FoundPlayers} */
    const { players } = await api(`players?${new URLSearchParams({ name })}`).catch(() => ({
      players: [],
    }));
    if (name === typed) found = players.map(({ id, name }) => ({ player: id, name }));
    page.redraw();
  };
  /** @param {{ target: HTMLInputElement }} event */
  const oninput = ({ target }) => {
    [typed, found] = [target.value.trim(), []];
    clearTimeout(timer);
    if (typed) timer = setTimeout(search, TYPING_REST_MS);
    page.redraw();
  };
  /** @type {(person: Person, label: string | false, method: string) => HTMLElement} */
  const row = ({ player, name }, label, method) =>
    h(
      "li",
      { "data-key": player },
      emblem(player),
      h("bdi", null, name ?? t("profile.deleted")),
      label && button(label, () => page.act(method, `organisers/${player}`), "small"),
    );

  page.open(() => {
    if (!page.organises) return;
    const { organisers, entrants } = page.cup;
    const named = entrants.filter(({ name }) => name?.toLowerCase().includes(typed.toLowerCase()));
    const people = new Map([...named, ...found].map((person) => [person.player, person]));
    for (const { player } of organisers) people.delete(player);
    const offered = [...people.values()].filter(({ player }) => hasProfile(player));
    const removal = organisers.length > 1 && t("cup.share.remove");
    const content = [
      h("p", { class: "muted" }, t("cup.share.text")),
      h(
        "ul",
        { class: "person-rows" },
        organisers.map((person) => row(person, removal, "DELETE")),
      ),
      field(t("cup.share.find"), h("input", { type: "search", autocomplete: "off", oninput })),
      offered.length > 0
        ? h(
            "ul",
            { class: "person-rows" },
            offered.slice(0, MAX_OFFERED).map((person) => row(person, t("cup.share.add"), "PUT")),
          )
        : typed && h("p", { class: "hint" }, t("cup.share.nobody")),
    ];
    return { title: t("cup.share.title"), content };
  });
}
