// A versus room: its lobby, its matches and their results. `/new` makes one and `/r/<code>` joins.

import { openArena } from "../game/arena.js";
import { t } from "../i18n.js";
import { BOT_LEVELS, preferredBotLevel } from "../lobby/bot-level.js";
import { Chat } from "../lobby/chat.js";
import { joinCard, joinLine } from "../lobby/invite.js";
import { Lobby } from "../lobby/lobby.js";
import { harderBot, seatButtons, waitingText } from "../lobby/seat.js";
import { settingsFromLink } from "../lobby/settings-link.js";
import { guardHistory, navigate, rewriteAddress } from "../router.js";
import { confirmAction } from "../ui/dialog.js";
import { fill, h } from "../ui/dom.js";
import { notice, setTitle } from "../ui/page.js";

/**
 * @import { Arena } from "../game/arena.js"
 * @import { ResultPanel } from "../game/result.js"
 * @import { Entry } from "../net/room-link.js"
 * @import { Visit } from "../router.js"
 */

/** A result follows the end of its match once the server has tried to save it. */
const RESULT_WAIT_MS = 8000;
const PROJECTED_RESULT_MS = 15_000;

/** @param {Visit} visit */
export async function mount(visit) {
  const { params, query } = visit;
  const projector = query.get("view") === "projector";
  /** @type {Entry} */
  const entry = params.code
    ? { type: "join_room", code: params.code, watch: projector || query.has("watch") }
    : { ...settingsFromLink(query), type: "create_room", mode: "versus" };
  setTitle(t("mode.versus"));
  const arena = await openArena(visit, entry);
  if (!arena) return;
  const { link } = arena;

  let entered = false;
  link.on("room", ({ code, rated }) => {
    if (entered) return;
    entered = true;
    const title = rated ? t("home.quick") : t("lobby.title", { code });
    setTitle(title);
    arena.bar.title.append(title);
    if (params.code) return;
    const againstBot = location.pathname.endsWith("/play/versus");
    rewriteAddress(`r/${code}`);
    if (!againstBot) return;
    const level = BOT_LEVELS.find((level) => level === Number(query.get("bot")));
    link.send({ type: "add_bot", level: level ?? preferredBotLevel() });
    link.send({ type: "ready" });
  });

  if (projector) project(arena);
  else takePart(arena);
}

/** @param {Arena} arena */
function takePart(arena) {
  const { link, bar } = arena;
  const chat = new Chat(link);
  const lobby = new Lobby(link);
  /** @type {ResultPanel | undefined} */
  let result;
  /** Of the last match. Afterwards its room is an ordinary one. */
  let rated = false;
  const joinNext = h("span", { class: "join-next" });
  bar.tools.append(joinNext, chat.button);

  const showLobby = () => {
    result = undefined;
    if (link.room?.rated) {
      arena.show(notice({ title: t("quick.found"), text: t("quick.starting") }, "h1"));
      return;
    }
    arena.show(lobby.element);
    chat.dock(lobby.chatSlot);
    fill(joinNext);
    lobby.draw();
  };

  const drawActions = () => {
    const watching = arena.round && !result && link.role !== "player" && !link.room?.rated;
    fill(joinNext, watching && seatButtons(link, "small")[0]);
    if (!result) return;
    const [seat] = seatButtons(link, "large", t("result.rematch"));
    const back = { class: "button large", "data-key": "lobby", onclick: showLobby };
    const opponentStays = (link.room?.players.length ?? 0) > 1;
    if (rated) seat?.classList.remove("primary");
    fill(
      result.actions,
      rated
        ? [
            h("a", { class: "button primary large", href: "quick" }, t("result.new_opponent")),
            opponentStays && seat,
          ]
        : [seat, harderBot(link), h("button", back, t("result.to_lobby"))],
      h(
        "p",
        { class: "hint", role: "status" },
        rated ? opponentStays && t("result.unrated_rematch") : waitingText(link),
      ),
    );
  };

  link.on("room", ({ state }) => {
    if (!arena.round && !result && !lobby.element.isConnected) showLobby();
    else if (lobby.element.isConnected) lobby.draw();
    else if (state === "lobby" && !result && arena.phase !== "over") awaitResult();
    drawActions();
  });
  // After a long absence the match is over and no result comes.
  const awaitResult = () => {
    const { round } = arena;
    const lapsed = () => arena.round === round && !result && !arena.signal.aborted;
    setTimeout(() => lapsed() && showLobby(), RESULT_WAIT_MS);
  };
  link.on("start", () => {
    result = undefined;
    rated = Boolean(link.room?.rated);
    chat.float(arena.element);
    drawActions();
  });
  arena.showResults((panel) => {
    chat.float(arena.element);
    result = panel;
    drawActions();
  });

  arena.onAction = (action) => action === "restart" && result?.again();
  /** Leaving a match loses it, and on a phone Back is a swipe beside the thumb controls. */
  const asksFirst = () => {
    if (!arena.steering || arena.signal.aborted) return false;
    const words = { title: t("leave.title"), text: t("leave.text"), action: t("leave.action") };
    if (!document.querySelector("dialog")) confirmAction(words).then((yes) => yes && navigate("."));
    return true;
  };
  guardHistory(asksFirst);
  bar.home.addEventListener("click", (event) => asksFirst() && event.preventDefault());
}

/**
 * Only the match and how to join it, for a screen on the wall.
 * @param {Arena} arena
 */
function project(arena) {
  const { link } = arena;
  arena.element.classList.add("projector");
  link.on("room", (room) => {
    fill(arena.bar.tools, joinLine(room.code));
    if (!arena.round) arena.show(joinCard(room));
  });
  arena.showResults(() => {
    const { round } = arena;
    const rested = () => arena.round === round && !arena.signal.aborted;
    setTimeout(() => rested() && link.room && arena.show(joinCard(link.room)), PROJECTED_RESULT_MS);
  });
}
