// A versus room. `/new` makes one, `/play/versus` makes one with a bot in it, `/play/together` one for
// people at this device, and `/r/<code>` joins.
// The lobby's code is fetched when it is first shown, so that a match against a bot starts sooner.

import { openArena } from "../game/arena.js";
import { NO_CHAT } from "../game/chat-log.js";
import { canTarget, everyone, initialState, me, screenOf } from "../game/state.js";
import { errorText, t } from "../i18n.js";
import { BOT_LEVELS, preferredBotLevel } from "../lobby/bot-level.js";
import { identity } from "../net/identity.js";
import { loadCode, navigate, remember, remembered, rewriteAddress } from "../router.js";
import { cues } from "../sound/cues.js";
import { browserStorage, tabStorage } from "../storage.js";
import { toast } from "../ui/toast.js";

/**
 * @import { Arena } from "../game/arena.js"
 * @import { Entry, Event, Screen, State, View } from "../types/room.js"
 */

const lobbyCode = () => import("../lobby/index.js");
const partyCode = () => import("../local/index.js");
const tournamentCode = () => import("../tournaments/match-room.js");

/** The ways in which the room of a tournament's match comes to its end. */
const MATCH_ENDS = ["match_over", "match_stopped", "room_gone", "room_idle", "no_such_room"];

/** @param {import("../router.js").Visit} visit */
export async function mount(visit) {
  const { params, query } = visit;
  if (params.code && query.get("view") === "projector") {
    return (await import("../lobby/projector.js")).mount(visit);
  }
  const againstBot = location.pathname.endsWith("/play/versus");
  const level = BOT_LEVELS.find((level) => level === Number(query.get("bot")));
  const links = String(query) && !params.code && (await import("../lobby/settings-link.js"));
  /** @type {Entry} */
  const entry = params.code
    ? { type: "join_room", code: params.code, watch: query.has("watch") }
    : { ...(links ? links.settingsFromLink(query) : {}), type: "create_room", mode: "versus" };
  const { token, passing } = identity();
  if (params.code && (!token || passing)) tabStorage.set("offers-name", true);
  const together = location.pathname.endsWith("/play/together");
  const returning = [tabStorage, browserStorage].some(
    (shelf) => shelf.get("party")?.page === location.pathname,
  );
  const party = (together || returning) && (await loadCode(partyCode, visit.signal));

  const arena = await openArena(visit, {
    entry: { ...entry, one_seat: true },
    state: initialState({
      ...remembered(),
      startsItself: againstBot,
      offersName: tabStorage.get("offers-name"),
      joining: together ? "from_home" : undefined,
      targeting: tabStorage.get("targeting"),
      chat: { ...NO_CHAT, ignored: browserStorage.get("ignored") ?? [] },
    }),
    view,
    react(event, before, arena) {
      const { room } = arena.state;
      // Also when another server of the site has taken the room over, under a code of its own.
      if (room && room.code !== before.room?.code) {
        const path = room.name ? `room/${encodeURIComponent(room.name)}` : `r/${room.code}`;
        rewriteAddress(params.code ? path + location.search : path);
      }
      if (event.type === "room" && !before.room && !params.code) {
        if (againstBot) arena.send({ type: "add_bot", level: level ?? preferredBotLevel() });
        if (againstBot) arena.send({ type: "ready" });
      }
      react(event, before, arena);
      arena.party?.react(event, before);
      if (event.type === "joining" && event.from && !arena.party) fetchParty(arena);
      followTournament(event, arena, query.get("t"));
    },
  });
  if (!arena) return;
  if (party) party.shareDevice(arena);
  const clock = setInterval(() => arena.dispatch({ type: "tick" }), 250);
  arena.signal.addEventListener("abort", () => clearInterval(clock));
}

/** @param {Arena} arena */
async function fetchParty(arena) {
  try {
    (await loadCode(partyCode, arena.signal)).shareDevice(arena);
  } catch (error) {
    toast(errorText(error));
    arena.dispatch({ type: "joining" });
  }
}

/**
 * @param {State} state
 * @param {Arena} arena
 * @returns {View}
 */
function view(state, arena) {
  const { room, round, terms, hidden, startsItself, play } = state;
  const screen = screenOf(state);
  let title = room ? t("lobby.title", { code: room.name ?? room.code }) : t("mode.versus");
  if (room?.tournament) title = room.tournament.name;
  if (room?.rated || (terms?.rated && screen === "result")) title = t("home.quick");
  const called = hidden && screen === "round" && Boolean(round?.local.length);
  // The first countdown against a bot needs nothing of the lobby.
  const early = startsItself || (screen === "round" && ["idle", "countdown"].includes(play.phase));
  const lobby = arena.use(lobbyCode, early ? "not_yet" : screen === "round" ? "soon" : "now");
  const tabTitle = called ? t("round.started") : title;
  const alone = { title, tabTitle, ...lobby?.view(state, arena) };
  if (!room?.tournament) return arena.party?.view(alone) ?? alone;
  const tournament = arena.use(tournamentCode, "now");
  return tournament ? { ...alone, ...tournament.view(state, arena, room.tournament) } : { title };
}

/**
 * @param {Event} event
 * @param {Arena} arena
 * @param {string | null} linked the tournament that the address names, for a room that has gone
 */
function followTournament(event, arena, linked) {
  const { room, round, shutOut } = arena.state;
  const id = room?.tournament?.id ?? linked;
  if (id && shutOut && MATCH_ENDS.includes(shutOut.code)) {
    if (shutOut.code === "match_stopped" && round) toast(errorText(shutOut));
    navigate(`t/${encodeURIComponent(id)}`, { replace: true });
  } else if (room?.tournament)
    arena.use(tournamentCode, "now")?.react(event, arena, room.tournament);
}

/** @type {Screen["react"]} */
function react(event, before, { state, send }) {
  const { chat, terms, dismissed, targeting, notices } = state;
  if (before.offersName && !state.offersName) tabStorage.set("offers-name", null);
  if (terms !== before.terms || dismissed !== before.dismissed) remember({ terms, dismissed });
  if (chat.ignored !== before.chat.ignored) browserStorage.set("ignored", chat.ignored);

  if (canTarget(state) && (event.type === "start" || targeting !== before.targeting)) {
    tabStorage.set("targeting", targeting);
    send({ type: "target", rule: targeting });
  }
  if (state.inside && (event.type === "entered" || event.type === "chat_submit")) {
    const sent = event.type === "entered" ? 0 : before.chat.unsent.length;
    for (const line of chat.unsent.slice(sent)) send({ type: "chat", ...line });
  }

  // A hidden tab draws no frames, so it does not play the countdown's sounds.
  if (event.type === "start" && state.hidden && typeof event.seat === "number") cues.go();
  for (const notice of notices.filter((notice) => !before.notices.includes(notice))) {
    cues.notice();
    if (state.room?.state === "playing") toast(t(`notice.${notice}`));
  }
  const self = me(state);
  const company = everyone(state).some(({ id }) => id && id !== self?.id);
  // A search for a rated opponent listens for this, and stops.
  if (event.type === "room" && company) dispatchEvent(new Event("joinedpeople"));
}
