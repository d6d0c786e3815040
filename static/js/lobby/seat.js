// The buttons with which a member changes their own seat, and a host starts the match.

import { me, roleOf } from "../game/state.js";
import { t } from "../i18n.js";
import { h } from "../ui/dom.js";
import { BOT_LEVELS, builtInLevel, preferBotLevel } from "./bot-level.js";
import { canStartNow, hasOpenSeat, isInAnotherTab } from "./situation.js";

/**
 * @import { Arena } from "../game/arena.js"
 * @import { State } from "../types/room.js"
 * @typedef {{ type: "ready" | "unready" | "sit" | "stand", label: string, primary?: boolean }} Choice
 */

/**
 * @param {State} state
 * @param {boolean} [rematch] whether the member has just played
 * @returns {Choice[]} the main one first
 */
export function seatChoices(state, rematch = false) {
  const role = roleOf(state);
  if (role === "queued") return [{ type: "stand", label: t("lobby.leave_queue") }];
  if (role === "spectator") {
    const full = !hasOpenSeat(state);
    const label = t(full ? "lobby.join_queue" : "lobby.sit");
    if (!isInAnotherTab(state)) return [{ type: "sit", label, primary: true }];
    return [{ type: "sit", label: full ? label : t("lobby.sit_again") }];
  }
  return [
    me(state)?.ready
      ? { type: "unready", label: t("lobby.unready") }
      : { type: "ready", label: t(rematch ? "result.rematch" : "lobby.ready_up"), primary: true },
    { type: "stand", label: t("lobby.stand") },
  ];
}

/**
 * @param {Choice} choice
 * @param {Arena} arena
 * @param {"small" | "large" | "quiet"} look
 */
export function seatButton({ type, label, primary }, { send }, look) {
  // The second click of a double click would land on the button that undoes the first.
  const onclick = (/** @type {MouseEvent} */ { detail }) => detail < 2 && send({ type });
  const classes = `button ${look}${primary ? " primary" : ""}`;
  return h("button", { class: classes, "data-key": `seat ${look}`, onclick }, label);
}

/**
 * @param {State} state
 * @param {Arena} arena
 * @param {string} look
 */
export function startButton(state, { send }, look) {
  const onclick = () => send({ type: "start" });
  const attributes = { class: `button ${look}`, "data-key": "start", onclick };
  return canStartNow(state) && h("button", attributes, t("lobby.start"));
}

/**
 * For a host who has just beaten a built-in bot, one on one.
 * @param {State} state
 * @param {Arena} arena
 */
export function harderBotButton(state, { send }) {
  const self = me(state);
  const bot = state.room?.players.length === 2 && state.room.players.find(builtInLevel);
  const level = bot && BOT_LEVELS.find((level) => level - 1 === builtInLevel(bot));
  if (!level || !self?.host || !self.streak) return null;
  const onclick = () => {
    preferBotLevel(level);
    send({ type: "set_bot_level", member: bot.member, level });
    send({ type: "ready" });
  };
  return h("button", { class: "button large", "data-key": "harder", onclick }, t("result.harder"));
}
