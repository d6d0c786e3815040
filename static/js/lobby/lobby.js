// A room between matches: the invitation, who is there, the rules and the chat.

import { me } from "../game/state.js";
import { t } from "../i18n.js";
import { select } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { icon } from "../ui/icons.js";
import { addPlayerButton } from "./add-player.js";
import { preferBotLevel, preferredBotLevel } from "./bot-level.js";
import { chatPanel } from "./chat.js";
import { invitePanel } from "./invite.js";
import { botLevelOptions } from "./member-dialog.js";
import { memberLists } from "./members.js";
import { nameOffer } from "./name-offer.js";
import { noticeLines, waitingText } from "./news.js";
import { rulesPanel } from "./rules.js";
import { seatButton, seatChoices, startButton } from "./seat.js";
import { hasOpenSeat } from "./situation.js";

/**
 * @import { Arena } from "../game/arena.js"
 * @import { State } from "../types/room.js"
 */

const namedCode = () => import("../named/panel.js");

/**
 * @param {State} state
 * @param {Arena} arena
 */
export function lobby(state, arena) {
  const { room } = state;
  if (!room?.settings) return null;
  const { settings } = room;
  const host = Boolean(me(state)?.host);
  const [main, other] = seatChoices(state);
  const named = arena.use(namedCode, room.name ? "now" : "not_yet")?.namedParts(state, arena);
  const actions = h(
    "div",
    { class: "seat-actions" },
    h("div", { class: "news", role: "status" }, noticeLines(state)),
    h(
      "div",
      { class: "row" },
      seatButton(main, arena, "large"),
      startButton(state, arena, ""),
      addPlayerButton(state, arena),
      other && seatButton(other, arena, "quiet"),
    ),
    h("p", { class: "hint", role: "status" }, waitingText(state)),
  );
  return h(
    "div",
    { class: "lobby" },
    named?.head,
    h(
      "div",
      { class: "column" },
      invitePanel(room),
      h(
        "section",
        { class: "panel people" },
        nameOffer(state, arena),
        h("div", { class: "stack" }, memberLists(state, arena)),
        host && (hasOpenSeat(state) || settings.winner_stays) && botPicker(arena),
        actions,
      ),
    ),
    h(
      "div",
      { class: "column" },
      h("section", { class: "rules-panel panel stack" }, rulesPanel(arena, settings, host)),
      chatPanel(state, arena),
    ),
    named?.side,
  );
}

/** @param {Arena} arena */
function botPicker({ send }) {
  const onclick = () => send({ type: "add_bot", level: preferredBotLevel() });
  return h(
    "div",
    { class: "joined bot-picker" },
    select({
      label: t("bot.level"),
      options: botLevelOptions(),
      value: preferredBotLevel(),
      onChange: preferBotLevel,
    }),
    h("button", { class: "button", onclick }, icon("bot"), t("lobby.add_bot")),
  );
}
