// The way from the lobby to the screen on which more people at this device join.

import { t } from "../i18n.js";
import { h } from "../ui/dom.js";
import { icon } from "../ui/icons.js";

const MOST = 4;

/**
 * @param {import("../types/room.js").State} state
 * @param {import("../game/arena.js").Arena} arena
 */
export function addPlayerButton({ locals }, { dispatch }) {
  const onclick = () => dispatch({ type: "joining", from: "from_lobby" });
  return h(
    "button",
    { class: "button", "data-key": "add player", title: t("member.local"), onclick },
    icon("keyboard"),
    t(locals.length < MOST ? "lobby.add_player" : "lobby.local_players"),
  );
}
