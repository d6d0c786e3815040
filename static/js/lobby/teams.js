// The seated players by team, with the ways to change teams and to even them out.

import { handicapPhrases } from "../game/handicaps.js";
import { me, roleOf } from "../game/state.js";
import { t } from "../i18n.js";
import { segmented } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { icon } from "../ui/icons.js";
import { useStyles } from "../ui/resources.js";
import { teamLabel, teamName } from "../ui/team-mark.js";
import { preferredBotLevel } from "./bot-level.js";
import { hasOpenSeat, isInAnotherTab, teamsOf } from "./situation.js";

/**
 * @import { Arena } from "../game/arena.js"
 * @import { Member, State } from "../types/room.js"
 */

useStyles("teams");

/**
 * @param {State} state
 * @param {Arena} arena
 * @param {string} title
 * @param {(member: Member) => HTMLElement} row
 */
export function teamLists(state, arena, title, row) {
  const between = state.room?.state === "lobby";
  const lists = teamsOf(state).map((members, team) =>
    h(
      "section",
      { class: "team", "data-team": team, "aria-label": teamName(team) },
      h("header", null, h("h3", null, teamLabel(team)), between && teamButtons(state, arena, team)),
      members.length > 0
        ? h("ul", { class: "members" }, members.map(row))
        : h("p", { class: "hint" }, t("teams.empty")),
    ),
  );
  return h(
    "div",
    { class: "by-team" },
    h(
      "div",
      { class: "row spread" },
      h("h2", { class: "eyebrow" }, title),
      between && me(state)?.host && dealButtons(state, arena),
    ),
    between && suggestion(state, arena),
    h("div", { class: "teams" }, lists),
  );
}

/**
 * For the host, and for whoever plays at this device.
 * @param {State} state
 * @param {Arena} arena
 * @param {Member} who
 */
export function teamChoice(state, arena, { member, team }) {
  const { room, locals } = state;
  const allowed = me(state)?.host || member === room?.you || locals.includes(member);
  if (team === undefined || !allowed || room?.state !== "lobby") return null;
  return segmented({
    label: t("teams.team"),
    options: teamsOf(state).map((_, index) => [index, teamName(index)]),
    value: team,
    onChange: (chosen) => moveToTeam(arena, member, chosen),
  });
}

/**
 * @param {Arena} arena
 * @param {number} member
 * @param {number} team
 */
export function moveToTeam({ state, send, party }, member, team) {
  if (state.locals.includes(member)) party?.sendAs(member, { type: "set_team", team });
  else send({ type: "set_team", team, member: member === state.room?.you ? undefined : member });
}

/**
 * @param {State} state
 * @param {Arena} arena
 * @param {number} team
 */
function teamButtons(state, { send }, team) {
  const [self, name] = [me(state), teamName(team)];
  const seated = roleOf(state) === "player";
  const canJoin = seated ? self?.team !== team : hasOpenSeat(state) && !isInAnotherTab(state);
  const join = () => {
    if (!seated) send({ type: "sit" });
    send({ type: "set_team", team });
  };
  const addBot = () => send({ type: "add_bot", level: preferredBotLevel(), team });
  // One key for all teams: after a move, the focus goes on to a button that is still there.
  const joining = { "aria-label": t("teams.join_named", { name }), "data-key": "join team" };
  const label = t("teams.add_bot", { name });
  const adding = { class: "add-bot button quiet small", title: label, "aria-label": label };
  return [
    canJoin && h("button", { class: "button small", ...joining, onclick: join }, t("teams.join")),
    self?.host &&
      hasOpenSeat(state) &&
      h("button", { ...adding, onclick: addBot }, icon("plus"), icon("bot")),
  ];
}

/**
 * @param {State} state
 * @param {Arena} arena
 */
function dealButtons({ room }, { send }) {
  /** @type {(type: "shuffle_teams" | "balance_teams", picture: "swap" | "trophy") => HTMLElement} */
  const button = (type, picture) =>
    h(
      "button",
      { class: "button quiet small", "data-key": type, onclick: () => send({ type }) },
      icon(picture),
      t(`teams.${type}`),
    );
  return (
    (room?.players.length ?? 0) > 2 &&
    h(
      "div",
      { class: "row deal" },
      button("shuffle_teams", "swap"),
      button("balance_teams", "trophy"),
    )
  );
}

/**
 * @param {State} state
 * @param {Arena} arena
 */
function suggestion(state, { send }) {
  const suggested = state.room?.suggested_handicaps ?? [];
  if (suggested.length === 0) return null;
  const onclick = () => send({ type: "use_suggested_handicaps" });
  const lines = suggested.map((entry) =>
    h("p", null, teamLabel(entry.team), " ", handicapPhrases(entry).join(" · ")),
  );
  return h(
    "div",
    { class: "suggestion" },
    h("div", null, h("p", { class: "muted" }, t("teams.uneven")), lines),
    me(state)?.host && h("button", { class: "button small", onclick }, t("teams.use_suggested")),
  );
}
