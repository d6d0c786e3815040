// The parts that tables and profiles share: a player's name and picture, a rating, and the way to a replay.

import { playerName } from "../format.js";
import { t } from "../i18n.js";
import { h } from "./dom.js";
import { emblem } from "./emblem.js";
import { icon } from "./icons.js";

/**
 * Links to the profile where there is one.
 * @param {{ player: string | null, name: string | null, claimed?: boolean, bot?: boolean }} who
 *   a deleted player has no name
 */
export function playerLink({ player, name, claimed, bot }) {
  const shown = h("bdi", null, name ? playerName({ name, bot }) : t("profile.deleted"));
  return h(
    "span",
    { class: "player-link" },
    emblem(player, name),
    player ? h("a", { href: `player/${player}` }, shown) : shown,
    claimed &&
      h(
        "span",
        { role: "img", "aria-label": t("profile.claimed"), title: t("profile.claimed") },
        icon("check"),
      ),
    bot && h("span", { class: "badge" }, t("common.bot")),
  );
}

/**
 * A small button to a game's replay.
 * @param {string} replay
 * @param {string} label names the game, for screen readers
 */
export function replayLink(replay, label) {
  const attributes = {
    class: "button quiet square",
    title: t("replay.watch"),
    "aria-label": label,
  };
  return h("a", { href: `replay/${replay}`, ...attributes }, icon("play"));
}

/**
 * A provisional rating has a question mark.
 * @param {{ rating: number, provisional: boolean }} player
 */
export function formatRating({ rating, provisional }) {
  return `${Math.round(rating)}${provisional ? "?" : ""}`;
}

/** Stands where a replay's link would. */
export function expiredNote() {
  return h(
    "span",
    { class: "hint expired", title: t("error.replay_expired") },
    t("profile.expired"),
  );
}
