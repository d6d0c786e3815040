// A screen on the wall: the match, who is next, and how to join. It has no controls.

import { playerName } from "../format.js";
import { openArena } from "../game/arena.js";
import { everyone, initialState, inPlay, screenOf } from "../game/state.js";
import { t } from "../i18n.js";
import { h } from "../ui/dom.js";
import { emblem } from "../ui/emblem.js";
import { resourcesLoaded, useStrings, useStyles } from "../ui/resources.js";
import { teamLabel } from "../ui/team-mark.js";
import { localHint, qrCode, roomCode, siteAddress } from "./invite.js";
import { teamsOf } from "./situation.js";

/**
 * @import { Member, RoomView } from "../types/engine.js"
 * @import { Screen, State } from "../types/room.js"
 * @typedef {{ id?: string | null, name: string, bot?: boolean, ready?: boolean }} Named
 */

useStyles("lobby");
useStyles("projector");
useStrings("moments");

const RESULT_SHOWN_MS = 15_000;
const NEXT_UP_IN_MATCH = 2;
const NEXT_UP_BETWEEN = 4;
/** In a larger room, the latest to come are named: each wants to see that they are in. */
const MOST_NAMED = 12;
/** Among more wells than this, a name under each would be too small to read. */
const MOST_NAMED_WELLS = 8;
const STILL_IN_NAMED = 3;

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
    foot: stillIn(state) || nextUp(room, inMatch ? NEXT_UP_IN_MATCH : NEXT_UP_BETWEEN),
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
  // A team has one line, and its heading takes a part of it.
  const most = teams.length > 0 ? MOST_NAMED / 4 : MOST_NAMED;
  /** @type {(members: Member[], team?: number) => HTMLElement} */
  const names = (members, team) =>
    h(
      "ul",
      { class: "row" },
      team !== undefined && h("li", { class: "heading" }, teamLabel(team)),
      members.slice(-most).map(nameBadge),
      members.length > most && h("li", { class: "heading muted" }, more(members.length - most)),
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
  return queue.length > 0 && strip("next-up", t("lobby.queue"), queue, most);
}

/**
 * Those of a large crowd who have not fallen, by their knock-outs.
 * @param {State} state
 */
function stillIn(state) {
  const { round } = state;
  if (!round || screenOf(state) !== "round") return null;
  const { seats } = round.start;
  if (seats.length <= MOST_NAMED_WELLS) return null;
  /** @param {number} seat */
  const knockouts = (seat) => round.outs.filter(({ by }) => by === seat).length;
  const members = everyone(state);
  const left = [...seats.keys()]
    .filter((seat) => inPlay(round, seat))
    .sort((a, b) => knockouts(b) - knockouts(a))
    .map((seat) => {
      const { member, name, bot } = seats[seat];
      return { name, bot, id: members.find((each) => each.member === member)?.id };
    });
  return strip("still-in", t("moment.still_in"), left, STILL_IN_NAMED);
}

/**
 * @param {string} kind its class
 * @param {string} title
 * @param {Named[]} people
 * @param {number} most
 */
function strip(kind, title, people, most) {
  return h(
    "section",
    { class: `name-strip ${kind}` },
    h("h2", null, title),
    h("ol", null, people.slice(0, most).map(nameBadge)),
    people.length > most && h("p", null, more(people.length - most)),
  );
}

/** @param {number} count */
function more(count) {
  return t("lobby.more", { count });
}

/** @param {Named} person */
function nameBadge(person) {
  const look = { class: person.ready ? "badge good" : "badge" };
  return h("li", look, emblem(person.id, person.name), h("bdi", null, playerName(person)));
}
