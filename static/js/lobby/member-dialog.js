// What can be done to one member of a room.

import { playerName } from "../format.js";
import { everyone, me } from "../game/state.js";
import { t } from "../i18n.js";
import { openPerson } from "../people/open.js";
import { report } from "../report/open.js";
import { field, select, toggle } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { BOT_LEVELS, builtInLevel } from "./bot-level.js";
import { handicapForm } from "./handicap-form.js";
import { teamChoice } from "./teams.js";

/**
 * @import { Arena } from "../game/arena.js"
 * @import { ClientMessage } from "../types/engine.js"
 * @import { DialogView, State } from "../types/room.js"
 */

/** @returns {[number, string][]} */
export function botLevelOptions() {
  return BOT_LEVELS.map((level) => [
    level,
    `${level} · ${t(`bot.name_${level}`)} · ${t(`bot.level_${level}`)}`,
  ]);
}

/**
 * @param {State} state
 * @param {Arena} arena
 * @returns {DialogView | undefined}
 */
export function memberDialog(state, arena) {
  const { send, dispatch } = arena;
  const { dialog, room, chat } = state;
  const who = dialog?.kind === "member" && everyone(state).find((m) => m.member === dialog.member);
  if (!who) return;
  const { member, name, id, bot, claimed, muted } = who;
  const self = member === room?.you;
  const beside = !self && state.locals.includes(member);
  const host = me(state)?.host;
  const setsTerms = host && room?.state === "lobby";
  /** @param {ClientMessage} message */
  const finish = (message) => {
    if (beside) arena.party?.sendAs(member, message);
    else send(message);
    dispatch({ type: "dialog" });
  };

  /** @param {SubmitEvent & { target: HTMLFormElement }} event */
  const rename = (event) => {
    event.preventDefault();
    finish({ type: "rename", name: String(new FormData(event.target).get("name")) });
  };
  const newName = h("input", {
    name: "name",
    value: name,
    required: true,
    autocomplete: "nickname",
  });
  const level = builtInLevel(who);
  const levels = select({
    label: t("bot.level"),
    options: botLevelOptions(),
    value: level ?? 0,
    onChange: (level) => send({ type: "set_bot_level", member, level }),
  });
  /** @type {(type: "kick" | "make_host", classes: string) => HTMLElement} */
  const command = (type, classes) => {
    const onclick = () => finish({ type, member });
    return h("button", { class: classes, "data-key": type, onclick }, t(`member.${type}`));
  };
  /** @param {string} id */
  const card = (id) => {
    const onclick = () => {
      dispatch({ type: "dialog" });
      openPerson({ id, name }, room?.settings);
    };
    return h("button", { class: "button", "data-key": "card", onclick }, t("member.person"));
  };

  const leave = { class: "button danger", onclick: () => finish({ type: "leave_room" }) };
  /** @param {string} player */
  const reporting = (player) => {
    const onclick = () => {
      dispatch({ type: "dialog" });
      report({ about: "other", player, name });
    };
    return h("button", { class: "button", "data-key": "report", onclick }, t("report.action"));
  };

  const content = [
    (self || beside) &&
      !claimed &&
      !muted &&
      !chat.policies?.generated_names &&
      h(
        "form",
        { class: "joined", onsubmit: rename },
        field(t(self ? "member.name" : "member.local_name"), newName),
        h("button", { class: "button" }, t("common.save")),
      ),
    setsTerms && level && field(t("bot.level"), levels),
    teamChoice(state, arena, who),
    setsTerms && handicapForm(who, arena),
    id &&
      !beside &&
      id !== me(state)?.id && [
        toggle({
          label: t("member.ignore"),
          value: chat.ignored.includes(id),
          onChange: (on) => dispatch({ type: "chat_ignore", player: id, on }),
        }),
        host &&
          toggle({
            label: t("member.mute"),
            value: Boolean(muted),
            onChange: (on) => send({ type: "mute", member, muted: on }),
          }),
      ],
    h(
      "div",
      { class: "row" },
      id && id !== me(state)?.id && card(id),
      id &&
        h("a", { class: "button", href: `player/${id}`, target: "_blank" }, t("member.profile")),
      id && id !== me(state)?.id && !beside && reporting(id),
      beside && h("button", leave, t("member.remove_local")),
      host &&
        !self &&
        !beside && [!bot && command("make_host", "button"), command("kick", "button danger")],
    ),
  ];
  return { title: playerName(who), content };
}
