// The lines that tell a member what has changed, and whom the room is waiting for. The lobby and
// the result show the same ones.

import { formatTime, playerName } from "../format.js";
import { handicapPhrases } from "../game/handicaps.js";
import { sidesOf } from "../game/sides.js";
import { me, roleOf } from "../game/state.js";
import { language, t } from "../i18n.js";
import { settingText } from "../rules/summary.js";
import { h } from "../ui/dom.js";
import { teamName } from "../ui/team-mark.js";
import { changesSinceMatch, isInAnotherTab, secondsToBench } from "./situation.js";

/** @import { State } from "../types/room.js" */

const NAMES_SHOWN = 3;

/** @param {State} state */
export function noticeLines(state) {
  const lines = state.notices.map((name) => h("p", { "data-key": name }, t(`notice.${name}`)));
  const role = roleOf(state);
  if (role === "spectator" && isInAnotherTab(state))
    lines.push(h("p", null, t("notice.other_tab")));
  const seconds = secondsToBench(state);
  if (seconds !== undefined) {
    const own = role === "player" && !me(state)?.ready;
    // A timer is not read out each second.
    const clock = h("b", { role: "timer", "aria-live": "off" }, formatTime(seconds * 1000, 0));
    const text = t(own ? "lobby.bench_you" : "lobby.bench_others");
    lines.push(h("p", { class: own ? "urgent" : "calm", "data-key": "bench" }, text, " ", clock));
  }
  return lines;
}

/**
 * For the result, where the settings and the members are not on show.
 * @param {State} state
 */
export function changedTerms(state) {
  const { settings, handicaps, teams } = changesSinceMatch(state);
  const now = state.room?.settings;
  const changes = [
    ...settings.map((name) => [t(`rules.${name}`), settingText(name, now?.[name])]),
    ...teams.map((player) => [playerName(player), teamName(player.team ?? 0)]),
    ...handicaps.map((player) => [
      playerName(player),
      handicapPhrases(player).join(" · ") || t("member.even"),
    ]),
  ];
  const items = changes.map(([what, value]) =>
    h("li", null, h("bdi", null, what), ": ", h("b", null, value)),
  );
  if (items.length === 0) return null;
  const list = h("ul", { tabindex: 0, "aria-label": t("result.changed") }, items);
  return h("div", { class: "changes" }, t("result.changed"), list);
}

/** @param {State} state */
export function waitingText(state) {
  const { room, result } = state;
  if (!room || room.state === "playing") return "";
  const place = room.queue.findIndex(({ member }) => member === room.you) + 1;
  if (place > 0) return t("lobby.queue_place", { place });
  if (room.players.length < 2) return t("lobby.needs_opponent");
  if (sidesOf(room.players).length < 2) return t("teams.needs_rivals");
  const others = room.players.filter(({ member }) => member !== room.you);
  const late = others.filter(({ ready }) => !ready);
  if (roleOf(state) === "player" && !me(state)?.ready) {
    if (late.length > 0) return "";
    if (others.length > 1) return t("lobby.waiting_you");
    const offers = state.terms?.rated && result;
    return t(offers ? "result.offered" : "lobby.is_ready", { name: playerName(others[0]) });
  }
  if (late.length === 0) return "";
  if (late.length > NAMES_SHOWN) return t("lobby.waiting_many", { count: late.length });
  const names = new Intl.ListFormat(language()).format(late.map(playerName));
  return t("lobby.waiting_for", { names });
}
