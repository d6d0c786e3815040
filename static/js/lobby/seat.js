// What a member can do about their own seat, and whom the room is waiting for.

import { language, t } from "../i18n.js";
import { h } from "../ui/dom.js";
import { BOT_LEVELS, preferBotLevel } from "./bot-level.js";

/** @import { RoomLink } from "../net/room-link.js" */

const NAMES_SHOWN = 3;

/**
 * @param {RoomLink} link
 * @param {"small" | "large"} size of the first, which is the main one
 * @param {string} [readyLabel]
 */
export function seatButtons(link, size, readyLabel = t("lobby.ready_up")) {
  /** @type {(type: "ready" | "unready" | "sit" | "stand" | "start", label: string, classes: string) => HTMLElement} */
  const button = (type, label, classes) => {
    const key = classes.includes(size) ? "seat" : type;
    // The second click of a double click would land on the button that undoes the first.
    const onclick = (/** @type {MouseEvent} */ { detail }) => detail < 2 && link.send({ type });
    return h("button", { class: `button ${classes}`, "data-key": key, onclick }, label);
  };
  const { role, me, room } = link;
  const players = room?.players ?? [];
  const others = players.filter((player) => player !== me);
  const starters = others.filter(({ ready }) => ready).length + (role === "player" ? 1 : 0);
  const canStart =
    me?.host && room?.state === "lobby" && starters >= 2 && others.some(({ ready }) => !ready);
  const start = canStart ? button("start", t("lobby.start"), "") : null;

  if (role === "queued") return [button("stand", t("lobby.leave_queue"), size), start];
  if (role === "spectator") {
    const full = players.length >= (room?.settings?.seats ?? 0);
    return [button("sit", t(full ? "lobby.join_queue" : "lobby.sit"), `primary ${size}`), start];
  }
  return [
    me?.ready
      ? button("unready", t("lobby.unready"), size)
      : button("ready", readyLabel, `primary ${size}`),
    start,
    button("stand", t("lobby.stand"), "quiet"),
  ];
}

/**
 * For a host who has just beaten a built-in bot, one on one: the next level up takes its seat.
 * @param {RoomLink} link
 */
export function harderBot(link) {
  const { me, room } = link;
  const bot = room?.players.length === 2 && room.players.find(({ id }) => !id);
  if (!bot || !me?.host || !me.streak) return null;
  const level = BOT_LEVELS.find((level) => bot.name === `Bot ${level - 1}`);
  if (!level) return null;
  const onclick = () => {
    preferBotLevel(level);
    link.send({ type: "kick", member: bot.member });
    link.send({ type: "add_bot", level });
    link.send({ type: "ready" });
  };
  return h("button", { class: "button large", "data-key": "harder", onclick }, t("result.harder"));
}

/** @param {RoomLink} link */
export function waitingText({ room, me }) {
  if (!room || room.state === "playing") return "";
  if (room.players.length < 2) return t("lobby.needs_opponent");
  const late = room.players.filter((player) => !player.ready && player !== me);
  if (me && room.players.includes(me) && !me.ready) {
    if (late.length > 0) return "";
    const others = room.players.filter((player) => player !== me);
    return others.length === 1
      ? t("lobby.is_ready", { name: others[0].name })
      : t("lobby.waiting_you");
  }
  if (late.length === 0) return "";
  if (late.length > NAMES_SHOWN) return t("lobby.waiting_many", { count: late.length });
  const names = new Intl.ListFormat(language()).format(late.map(({ name }) => name));
  return t("lobby.waiting_for", { names });
}
