// The lists of the people in a room.

import { playerName } from "../format.js";
import { handicapBadge } from "../game/handicaps.js";
import { me } from "../game/state.js";
import { t } from "../i18n.js";
import { iconButton } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { emblem } from "../ui/emblem.js";
import { icon } from "../ui/icons.js";
import { useStrings } from "../ui/resources.js";
import { builtInLevel } from "./bot-level.js";
import { teamLists } from "./teams.js";

/**
 * @import { Arena } from "../game/arena.js"
 * @import { Member, State } from "../types/room.js"
 */

useStrings("lobby");

/**
 * @param {State} state
 * @param {Arena} arena
 */
export function memberLists(state, arena) {
  if (!state.room) return [];
  const { players, queue, spectators, watching, settings } = state.room;
  const inLobby = state.room.state === "lobby";
  const self = me(state);
  /** @type {(member: Member, badge?: HTMLElement | false) => HTMLElement} */
  const row = (member, badge) => memberRow(member, self, badge, arena);
  const seats = settings?.seats ?? players.length;
  /** @param {Member} player */
  const playerRow = (player) => row(player, (inLobby || !player.connected) && readiness(player));
  const seated = t("lobby.players", { count: players.length, seats });
  const unlisted = watching - queue.length - spectators.length;
  const openSeat = h(
    "li",
    { class: "member open", "data-key": "open" },
    h("span", { class: "spinner" }),
    t(players.length < 2 ? "lobby.open_seat" : "lobby.open_seats", {
      count: seats - players.length,
    }),
  );
  /** @type {(title: string, ...rows: import("../ui/dom.js").Children[]) => HTMLElement} */
  const list = (title, ...rows) =>
    h("div", null, h("h2", { class: "eyebrow" }, title), h("ul", { class: "members" }, ...rows));

  return [
    settings?.teams
      ? teamLists(state, arena, seated, playerRow)
      : list(seated, players.map(playerRow), inLobby && players.length < seats && openSeat),
    queue.length > 0 &&
      list(
        t("lobby.queue"),
        queue.map((member, index) => row(member, h("span", { class: "badge" }, `#${index + 1}`))),
      ),
    spectators.length > 0 &&
      list(
        t("lobby.spectators"),
        spectators.map((member) => row(member)),
      ),
    unlisted > 0 && h("p", { class: "hint" }, t("lobby.more", { count: unlisted })),
  ];
}

/** @param {Member} member */
function readiness({ connected, ready }) {
  if (!connected) return h("span", { class: "badge" }, t("lobby.away"));
  if (ready) return h("span", { class: "badge good" }, icon("check"), t("lobby.ready"));
  return h("span", { class: "badge" }, t("lobby.not_ready"));
}

/**
 * A member's number in the room, on their colour. Names can be shared or imitated, and this cannot.
 * @param {number} member
 * @param {boolean} [host]
 */
export function memberTag(member, host = false) {
  const label = [t("member.number", { number: member }), host && t("lobby.host")].filter(Boolean);
  const words = { role: "img", "aria-label": label.join(", "), title: label.join(", ") };
  const look = { class: "member-tag", "--colour": colourOf(member), "data-number": member };
  return h("span", { ...look, ...words }, host && icon("crown"));
}

/** @param {number} member */
export function colourOf(member) {
  return `var(--piece-${"iltsojz"[member % 7]})`;
}

/**
 * @param {Member} member
 * @param {Member | undefined} self
 * @param {HTMLElement | false | undefined} badge
 * @param {Arena} arena
 */
function memberRow(member, self, badge, { state, dispatch }) {
  const name = playerName(member);
  const { id, bot, host, rating, provisional, wins, streak, muted } = member;
  const more = iconButton("more", t("member.options", { name }), () =>
    dispatch({ type: "dialog", dialog: { kind: "member", member: member.member } }),
  );
  more.dataset.key = `member ${member.member}`;
  const level = builtInLevel(member);
  const facts = [
    id && id === self?.id && t(member === self ? "common.you" : "member.other_tab"),
    member !== self && state.locals.includes(member.member) && t("member.local"),
    host && t("lobby.host"),
    bot && t("common.bot"),
    level && t(`bot.level_${level}`),
    rating && t("result.rating", { rating: `${rating}${provisional ? "?" : ""}` }),
    wins > 0 && t("lobby.wins", { count: wins }),
    muted && t("member.muted"),
  ];
  return h(
    "li",
    { class: "member", "data-key": member.member },
    h(
      "span",
      { class: "member-mark", "--colour": colourOf(member.member), "data-number": member.member },
      emblem(id, member.name),
    ),
    h(
      "div",
      { class: "who" },
      h("b", { class: "name" }, name),
      h(
        "span",
        { class: "hint" },
        facts.filter(Boolean).join(" · "),
        !!level && h("span", { class: "manner" }, ` · ${t(`bot.line_${level}`)}`),
      ),
    ),
    h(
      "div",
      { class: "row" },
      streak > 1 && h("span", { class: "badge accent" }, t("lobby.streak", { count: streak })),
      badge,
    ),
    more,
    handicapBadge(member),
  );
}
