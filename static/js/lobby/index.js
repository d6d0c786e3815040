// What a member of a versus room sees around the boards: the lobby, the chat, the buttons on a
// result, and the dialogs about people.

import { nextRoom } from "../game/notices.js";
import { roleOf, screenOf } from "../game/state.js";
import { t } from "../i18n.js";
import { navigate } from "../router.js";
import { iconButton } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { notice } from "../ui/page.js";
import { useStyles } from "../ui/resources.js";
import { chatButton, chatDrawer } from "./chat.js";
import { lobby } from "./lobby.js";
import { memberDialog } from "./member-dialog.js";
import { memberLists } from "./members.js";
import { changedTerms, noticeLines, waitingText } from "./news.js";
import { harderBotButton, seatButton, seatChoices, startButton } from "./seat.js";

/**
 * @import { Arena } from "../game/arena.js"
 * @import { ResultParts, State, View } from "../types/room.js"
 */

useStyles("lobby");

/**
 * @param {State} state
 * @param {Arena} arena
 * @returns {Partial<View>}
 */
export function view(state, arena) {
  const { room, round, chat, dialog } = state;
  const screen = screenOf(state);
  if (!room || screen === "connecting") return {};
  const dialogView =
    dialog?.kind === "people"
      ? { title: t("lobby.people"), content: memberLists(state, arena) }
      : memberDialog(state, arena);
  if (screen === "lobby") return { stage: lobby(state, arena), dialog: dialogView };

  const watching = screen !== "result" && roleOf(state) !== "player" && !room.rated;
  const pausable = screen === "round" && round?.start.pausable;
  const starting = room.state === "lobby";
  const waiting = starting
    ? { title: t("quick.found"), text: t("quick.starting") }
    : { title: t("round.between"), text: t("round.between_text") };
  return {
    tools: [
      watching &&
        h("span", { class: "join-next" }, seatButton(seatChoices(state)[0], arena, "small")),
      pausable && iconButton("pause", t("action.pause"), () => arena.togglePause()),
      chatButton(state, arena),
    ],
    stage: notice(waiting, "h1"),
    result: screen === "result" ? resultParts(state, arena) : undefined,
    drawer: chat.open && chatDrawer(state, arena),
    dialog: dialogView,
  };
}

/**
 * @param {State} state
 * @param {Arena} arena
 * @returns {ResultParts}
 */
function resultParts(state, arena) {
  const { room, terms, shutOut, result } = state;
  /** @type {(href: string, label: string) => HTMLElement} */
  const link = (href, label) => h("a", { class: "button primary large", href }, label);
  /** @param {(string | false)[]} lines */
  const hint = (...lines) =>
    h("p", { class: "hint", role: "status" }, lines.filter(Boolean).join(" "));
  const [choice] = seatChoices(state, result?.seat !== undefined);
  const news = [noticeLines(state), changedTerms(state)];

  const own = result?.game.standings.find(({ seat }) => seat === result.seat);
  if (own && (terms?.rated || own.rating_change)) {
    const opponentStays = !shutOut && (room?.players.length ?? 0) > 1;
    return {
      again: () => navigate("quick"),
      news: opponentStays && news,
      actions: [
        link("quick", t("result.new_opponent")),
        opponentStays && seatButton({ ...choice, primary: false }, arena, "large"),
        opponentStays && hint(waitingText(state), t("result.unrated_rematch")),
      ],
    };
  }
  if (shutOut) {
    const reopens = room?.name && shutOut.code === "room_idle";
    const [next, label] = reopens
      ? [location.href, "home.join"]
      : [nextRoom(room), "home.new_room"];
    return { again: () => navigate(next), actions: link(next, t(label)) };
  }
  const onclick = () => arena.dispatch({ type: "dismiss_result" });
  return {
    again: () => choice.primary && arena.send({ type: choice.type }),
    news,
    actions: [
      seatButton(choice, arena, "large"),
      startButton(state, arena, "large"),
      harderBotButton(state, arena),
      h("button", { class: "button large", "data-key": "lobby", onclick }, t("result.to_lobby")),
      hint(waitingText(state)),
    ],
  };
}
