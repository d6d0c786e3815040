// A room between matches: the invitation, who is there, the rules and the chat.

import { t } from "../i18n.js";
import { select } from "../ui/controls.js";
import { fill, h } from "../ui/dom.js";
import { icon } from "../ui/icons.js";
import { useStyles } from "../ui/styles.js";
import { BOT_LEVELS, preferBotLevel, preferredBotLevel } from "./bot-level.js";
import { invitePanel } from "./invite.js";
import { memberLists } from "./members.js";
import { rulesPanel } from "./rules.js";
import { seatButtons, waitingText } from "./seat.js";

/** @import { RoomLink } from "../net/room-link.js" */

useStyles("lobby");

export class Lobby {
  chatSlot = h("div", { class: "chat-slot" });
  #invite = h("div");
  #members = h("div", { class: "stack" });
  #buttons = h("div", { class: "row" });
  #waiting = h("p", { class: "hint", role: "status" });
  #rules = h("section", { class: "panel stack" });
  #rulesShown = "";
  #bots;
  #link;

  /** @param {RoomLink} link */
  constructor(link) {
    this.#link = link;
    this.#bots = botPicker(link);
    const actions = h("div", { class: "seat-actions" }, this.#buttons, this.#waiting);
    this.element = h(
      "div",
      { class: "lobby" },
      h(
        "div",
        { class: "column" },
        this.#invite,
        h("section", { class: "panel people" }, this.#members, this.#bots, actions),
      ),
      h("div", { class: "column" }, this.#rules, this.chatSlot),
    );
  }

  draw() {
    const link = this.#link;
    const { room, me } = link;
    if (!room?.settings) return;
    const host = Boolean(me?.host);
    if (!this.#invite.firstChild) this.#invite.append(invitePanel(room.code));
    fill(this.#members, memberLists(link, room));
    this.#bots.hidden =
      !host || (room.players.length >= room.settings.seats && !room.settings.winner_stays);
    fill(this.#buttons, seatButtons(link, "large"));
    fill(this.#waiting, waitingText(link));

    // Only on a change, or someone's arrival would close the list that the host has open.
    const rules = JSON.stringify([host, room.settings]);
    if (rules !== this.#rulesShown) fill(this.#rules, rulesPanel(link, room.settings, host));
    this.#rulesShown = rules;
  }
}

/** @param {RoomLink} link */
function botPicker(link) {
  const onclick = () => link.send({ type: "add_bot", level: preferredBotLevel() });
  return h(
    "div",
    { class: "joined bot-picker" },
    select({
      label: t("bot.level"),
      options: BOT_LEVELS.map((level) => [level, `${level} · ${t(`bot.level_${level}`)}`]),
      value: preferredBotLevel(),
      onChange: preferBotLevel,
    }),
    h("button", { class: "button", onclick }, icon("bot"), t("lobby.add_bot")),
  );
}
