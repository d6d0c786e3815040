// The people in a room, and what can be done to each.

import { handicapBadge, handicapText } from "../game/scoreboard.js";
import { t } from "../i18n.js";
import { field, iconButton, select, toggle } from "../ui/controls.js";
import { openDialog } from "../ui/dialog.js";
import { h } from "../ui/dom.js";
import { icon } from "../ui/icons.js";
import { ignore, isIgnored } from "./chat.js";

/**
 * @import { RoomLink } from "../net/room-link.js"
 * @import { ClientMessage, Member, RoomView } from "../types/engine.js"
 */

const HANDICAPS = [10, 25, 50, 75, 100, 125, 150, 200, 300, 400];

/**
 * @param {RoomLink} link
 * @param {RoomView} room
 */
export function memberLists(link, { players, queue, spectators, watching, settings }) {
  const seats = settings?.seats ?? players.length;
  const unlisted = watching - queue.length - spectators.length;
  const openSeat = h(
    "li",
    { class: "member open" },
    h("span", { class: "spinner" }),
    t(players.length < 2 ? "lobby.open_seat" : "lobby.open_seats", {
      count: seats - players.length,
    }),
  );
  /** @type {(title: string, ...rows: import("../ui/dom.js").Children[]) => HTMLElement} */
  const list = (title, ...rows) =>
    h("div", null, h("h2", { class: "eyebrow" }, title), h("ul", { class: "members" }, ...rows));

  return [
    list(
      t("lobby.players", { count: players.length, seats }),
      players.map((player) => row(link, player, readiness(player))),
      players.length < seats && openSeat,
    ),
    queue.length > 0 &&
      list(
        t("lobby.queue"),
        queue.map((member, index) =>
          row(link, member, h("span", { class: "badge" }, `#${index + 1}`)),
        ),
      ),
    spectators.length > 0 &&
      list(
        t("lobby.spectators"),
        spectators.map((member) => row(link, member, null)),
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
 * @param {RoomLink} link
 * @param {Member} member
 * @param {HTMLElement | null} state
 */
function row(link, member, state) {
  const { name, bot, host, rating, provisional, handicap, wins, streak, muted } = member;
  const more = iconButton("more", t("member.options", { name }), () => openMember(link, member));
  more.dataset.key = `member ${member.member}`;
  const facts = [
    member === link.me && t("common.you"),
    host && t("lobby.host"),
    bot && t("common.bot"),
    rating && t("result.rating", { rating: `${rating}${provisional ? "?" : ""}` }),
    wins > 0 && t("lobby.wins", { count: wins }),
    muted && t("member.muted"),
  ];
  const colour = `var(--piece-${"iltsojz"[member.member % 7]})`;
  return h(
    "li",
    { class: "member" },
    h(
      "span",
      { class: "member-mark", "--colour": colour },
      icon(bot ? "bot" : host ? "crown" : "user"),
    ),
    h(
      "div",
      { class: "who" },
      h("b", { class: "name" }, name),
      h("span", { class: "hint" }, facts.filter(Boolean).join(" · ")),
    ),
    h(
      "div",
      { class: "row" },
      streak > 1 && h("span", { class: "badge accent" }, t("lobby.streak", { count: streak })),
      handicapBadge(handicap),
      state,
    ),
    more,
  );
}

/**
 * @param {RoomLink} link
 * @param {Member} who
 */
function openMember(link, { member, name, id, bot, claimed, handicap, muted }) {
  const self = member === link.room?.you;
  const host = link.me?.host;
  /** @param {ClientMessage} message */
  const finish = (message) => {
    link.send(message);
    dialog.close();
  };

  const newName = h("input", { value: name, required: true, autocomplete: "nickname" });
  /** @param {SubmitEvent} event */
  const rename = (event) => {
    event.preventDefault();
    finish({ type: "rename", name: newName.value });
  };
  const percents = [...new Set([...HANDICAPS, handicap])].sort((a, b) => a - b);
  const handicaps = select({
    label: t("member.handicap"),
    options: percents.map((percent) => [percent, handicapText(percent)]),
    value: handicap,
    onChange: (percent) => link.send({ type: "handicap", member, percent }),
  });
  /** @type {(type: "kick" | "make_host", classes: string) => HTMLElement} */
  const command = (type, classes) =>
    h("button", { class: classes, onclick: () => finish({ type, member }) }, t(`member.${type}`));

  const dialog = openDialog(
    { title: name },
    self &&
      !claimed &&
      h(
        "form",
        { class: "joined", onsubmit: rename },
        field(t("member.name"), newName),
        h("button", { class: "button" }, t("common.save")),
      ),
    host && field(t("member.handicap"), handicaps, t("member.handicap_hint")),
    !self &&
      !bot && [
        toggle({
          label: t("member.ignore"),
          value: isIgnored(link, member),
          onChange: (on) => ignore(link, member, on),
        }),
        host &&
          toggle({
            label: t("member.mute"),
            value: Boolean(muted),
            onChange: (on) => link.send({ type: "mute", member, muted: on }),
          }),
      ],
    h(
      "div",
      { class: "row" },
      id &&
        h("a", { class: "button", href: `player/${id}`, target: "_blank" }, t("member.profile")),
      host && !self && [!bot && command("make_host", "button"), command("kick", "button danger")],
    ),
  );
}
