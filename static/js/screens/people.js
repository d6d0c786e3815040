// Everyone who is online, the live games, a search by name, and how the player shows themselves.

import { errorText, t } from "../i18n.js";
import { api } from "../net/api.js";
import { identity } from "../net/identity.js";
import { onSite, sendToSite, social } from "../net/site.js";
import { gameList, personItem } from "../people/lists.js";
import { followOnline, followOwnPeople, headCount } from "../people/online.js";
import { toggle } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { page } from "../ui/page.js";
import { patch } from "../ui/patch.js";

/**
 * @import { OnlineList, OwnPeople, Person } from "../types/api.js"
 * @import { Children } from "../ui/dom.js"
 *
 * @typedef {{ list?: OnlineList, own?: OwnPeople, found?: Person[] | string }} Known `found` is a
 *   text if the search has failed
 */

const LISTED = 100;
const TYPING_MS = 250;

/** @param {import("../router.js").Visit} visit */
export function mount({ root, signal }) {
  /** @type {Known} */
  const known = {};
  const [lists, side] = [h("div", { class: "stack" }), h("div", { class: "stack" })];
  /** @param {Known} news */
  const learn = (news) => {
    Object.assign(known, news);
    patch(lists, people(known));
    patch(side, aside(known));
  };
  const finder = nameField((found) => learn({ found }), signal);
  const heading = h("div", { class: "row spread" }, h("h1", null, t("people.title")), finder);
  root.append(page({ title: t("people.title"), class: "people" }, heading, lists, side));
  learn({});
  followOnline(LISTED, (list) => learn({ list }), signal);
  followOwnPeople((own) => learn({ own }), signal);
  onSite(({ type }) => type === "social" && learn({}), signal);
}

/**
 * @param {(found: Known["found"]) => void} show
 * @param {AbortSignal} signal
 */
function nameField(show, signal) {
  let timer = 0;
  const find = async () => {
    const { value } = input;
    if (!value.trim()) return show(undefined);
    const found = await api(`players?name=${encodeURIComponent(value)}`, { signal }).then(
      ({ players }) => players,
      // Nobody has a name that cannot be one.
      (error) => (error.code === "bad_request" ? [] : errorText(error)),
    );
    if (value === input.value) show(found);
  };
  const label = t("people.find_by_name");
  const input = h("input", {
    type: "search",
    placeholder: label,
    "aria-label": label,
    autocomplete: "off",
    spellcheck: "false",
    oninput() {
      clearTimeout(timer);
      timer = setTimeout(find, TYPING_MS);
    },
  });
  return input;
}

/** @param {Known} known */
function people({ list, own, found }) {
  const following = own?.following ?? [];
  /** @param {Person[]} players */
  const grid = (players) => {
    const record = (/** @type {string} */ id) => following.find((one) => one.id === id)?.record;
    const items = players.map((person) => personItem(person, record(person.id)));
    return h("ul", { class: "people-grid" }, items);
  };
  if (typeof found === "string") return section("found", t("people.found"), hint(found));
  if (found) {
    return section(
      "found",
      t("people.found"),
      found.length ? grid(found) : hint(t("people.nobody")),
    );
  }
  if (!list) return section("online", t("people.online"), hint(t("common.loading")));

  const others = list.players.filter(({ id }) => id !== identity().id);
  const unlisted = list.count - list.players.length;
  const away = following
    .filter(({ id }) => !list.players.some((person) => person.id === id))
    .map((person) => (unlisted > 0 ? person : { ...person, doing: undefined }));
  return [
    section(
      "online",
      headCount(list),
      others.length > 0 ? grid(others) : hint(t("people.alone")),
      unlisted > 0 && hint(t("people.more", { count: unlisted })),
    ),
    away.length > 0 && section("following", t("people.following"), grid(away)),
  ];
}

/** @param {Known} known */
function aside({ list, own }) {
  /** @param {"appear_offline" | "solo_watchable"} option */
  const option = (option) =>
    toggle({
      label: t(`people.${option}`),
      hint: t(`people.${option}_hint`),
      value: social()[option],
      onChange: (on) => sendToSite({ type: "set_presence", [option]: on }),
    });
  const blocked = (own?.blocked ?? []).map(({ id, name }) => {
    const onclick = () => sendToSite({ type: "block", player: id, blocked: false });
    const button = h("button", { class: "button small", onclick }, t("people.unblock"));
    return h("li", { class: "row spread", "data-key": id }, h("bdi", null, name), button);
  });
  const games = list?.games ?? [];
  return [
    section("live", t("people.live"), games.length ? gameList(games) : hint(t("people.no_games"))),
    !identity().ended &&
      section("you", t("common.you"), option("appear_offline"), option("solo_watchable")),
    blocked.length > 0 &&
      section("blocked", t("people.blocked"), h("ul", { class: "stack" }, blocked)),
  ];
}

/**
 * @param {string} key
 * @param {Children} title
 * @param {Children[]} content
 */
function section(key, title, ...content) {
  const heading = h("h2", { class: "row" }, title);
  return h("section", { class: "panel stack", "data-key": key }, heading, ...content);
}

/** @param {string} text */
function hint(text) {
  return h("p", { class: "hint" }, text);
}
