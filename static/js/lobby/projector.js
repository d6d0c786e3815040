// A screen on the wall: the match, who is next, and how to join. It has no controls.

import { playerName } from "../format.js";
import { openArena } from "../game/arena.js";
import { initialState, screenOf } from "../game/state.js";
import { t } from "../i18n.js";
import { h } from "../ui/dom.js";
import { resourcesLoaded, useStyles } from "../ui/resources.js";
import { teamLabel } from "../ui/team-mark.js";
import { localHint, qrCode, roomCode, siteAddress } from "./invite.js";
import { teamsOf } from "./situation.js";

/**
 * @import { Member, RoomView } from "../types/engine.js"
 * @import { Screen } from "../types/room.js"
 */

useStyles("lobby");
useStyles("projector");

const RESULT_SHOWN_MS = 15_000;
const NEXT_UP_IN_MATCH = 2;
const NEXT_UP_BETWEEN = 6;

/** @param {import("../router.js").Visit} visit */
export async function mount(visit) {
  await resourcesLoaded();
  const arena = await openArena(visit, {
    entry: { type: "join_room", code: visit.params.code, watch: true, display: true },
    state: initialState(),
    view,
    react,
  });
  arena?.element.classList.add("projector");
}

/** @type {Screen["view"]} */
function view(state) {
  const { room } = state;
  if (!room) return { title: t("mode.versus") };
  const inMatch = ["round", "result"].includes(screenOf(state));
  return {
    title: t("lobby.title", { code: room.name ?? room.code }),
    tools:
      inMatch &&
      h(
        "div",
        { class: "join-line" },
        h("span", { class: "muted" }, siteAddress()),
        roomCode(room.code),
      ),
    stage: joinCard(room, teamsOf(state)),
    foot: nextUp(room, inMatch ? NEXT_UP_IN_MATCH : NEXT_UP_BETWEEN),
    result: {},
  };
}

/** @type {Screen["react"]} */
function react(_, before, arena) {
  const replay = arena.state.result?.game.replay;
  if (!replay || replay === before.result?.game.replay) return;
  setTimeout(() => {
    if (arena.state.result?.game.replay === replay) arena.dispatch({ type: "dismiss_result" });
  }, RESULT_SHOWN_MS);
}

/**
 * @param {RoomView} room
 * @param {Member[][]} teams
 */
function joinCard({ code, players }, teams) {
  /** @type {(members: Member[], team?: number) => HTMLElement} */
  const names = (members, team) =>
    h(
      "ul",
      { class: players.length > 12 ? "row many" : "row" },
      team !== undefined && h("li", { class: "heading" }, teamLabel(team)),
      members.map(nameBadge),
    );
  return h(
    "section",
    { class: "join-card" },
    qrCode(code),
    h(
      "div",
      null,
      h("h2", null, t("invite.join_at", { address: siteAddress() })),
      roomCode(code),
      localHint(),
    ),
    h("div", { class: "seated" }, teams.length > 0 ? teams.map(names) : names(players)),
  );
}

/**
 * @param {RoomView} room
 * @param {number} most
 */
function nextUp({ queue }, most) {
  if (queue.length === 0) return null;
  return h(
    "section",
    { class: "next-up" },
    h("h2", null, t("lobby.queue")),
    h("ol", null, queue.slice(0, most).map(nameBadge)),
    queue.length > most && h("p", null, t("lobby.more", { count: queue.length - most })),
  );
}

/** @param {Member} member */
function nameBadge(member) {
  return h("li", { class: member.ready ? "badge good" : "badge" }, playerName(member));
}
