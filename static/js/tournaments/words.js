// A tournament's people, rounds and outcomes in words.

import { formatNumber, playerName } from "../format.js";
import { errorText, language, t } from "../i18n.js";
import { ApiError } from "../net/api.js";
import { useStrings } from "../ui/resources.js";
import { formatMoment, isSoon, serverTime } from "./clock.js";
import { isCheckingIn } from "./cup.js";

/**
 * @import { TournamentMatch as Match } from "../types/api.js"
 * @import { Cup } from "./cup.js"
 */

useStrings("tournaments");
useStrings("policy");

/** Any Monday that is the first of its month. */
const MONDAY = new Date(2024, 0, 1);

/**
 * @param {Cup} cup
 * @param {string | null | undefined} player
 */
export function nameOf(cup, player) {
  const { name, bot } = cup.entrant(player) ?? {};
  return name ? playerName({ name, bot }) : t("profile.deleted");
}

/**
 * Who has one of a match's two places, or which match will say so.
 * @param {Cup} cup
 * @param {Match} match
 * @param {number} side
 */
export function sideName(cup, { players, sources }, side) {
  const source = sources[side];
  if (players[side] || !source) return nameOf(cup, players[side]);
  return t(`cup.${source.takes}_of`, { number: cup.number(source.match) ?? "" });
}

/**
 * @param {Cup} cup
 * @param {Match} match
 */
export function pairName(cup, match) {
  return t("cup.pair", { first: sideName(cup, match, 0), second: sideName(cup, match, 1) });
}

/**
 * Such as "Semi-final" or "Losers' round 2".
 * @param {Cup} cup
 * @param {Match} match
 */
export function roundName({ format, lastRounds, rounds }, { bracket, round }) {
  const toGo = (lastRounds.get(bracket) ?? round) - round;
  if (bracket === "arena") return t("cup.format.arena");
  if (bracket === "final") return t("cup.round.grand");
  if (bracket === "reset") return t("cup.round.reset");
  if (bracket === "rounds") return t("cup.round.of", { round, rounds: rounds ?? round });
  if (format === "double") return t(`cup.round.${bracket}${toGo ? "" : "_final"}`, { round });
  return t(`cup.round.${["final", "semi", "quarter"][toGo] ?? "plain"}`, { round });
}

/**
 * How a match stands, or how it ended.
 * @param {Cup} cup
 * @param {Match} match
 */
export function stateText(cup, { state, ending, winner }) {
  if (state !== "done") return t(`cup.match.${state}`);
  if (!winner) return t(ending === "absent" ? "cup.ending.nobody" : "result.draw");
  return t(`cup.ending.${ending}`, { name: nameOf(cup, winner) });
}

/**
 * Such as "3rd".
 * @param {number} place
 */
export function placeText(place) {
  const form = new Intl.PluralRules(language(), { type: "ordinal" }).select(place);
  return t(`cup.ordinal.${["one", "two", "few"].includes(form) ? form : "other"}`, { place });
}

/**
 * Points and tie-breaks move in halves and quarters.
 * @param {number} value
 */
export function formatPoints(value) {
  return formatNumber(value, Number.isInteger(value) ? 0 : Number.isInteger(value * 2) ? 1 : 2);
}

/** @param {number} seconds */
export function durationText(seconds) {
  if (seconds % 60) return t("cup.seconds", { count: seconds });
  return t("cup.minutes", { count: seconds / 60 });
}

/** @param {Cup} cup */
export function startText(cup) {
  const { starts_at, check_in_at } = cup;
  if (starts_at === null) return t("cup.starts_by_hand");
  const start = t("cup.starts_at", { when: formatMoment(starts_at) });
  if (check_in_at === null || isCheckingIn(cup, serverTime())) return start;
  return `${start} ${t("cup.check_in_at", { when: formatMoment(check_in_at) })}`;
}

/**
 * The clock that matters to everyone, if one runs.
 * @param {Cup} cup
 */
export function eventClock({ state, starts_at, paused_until, ends_at }) {
  if (state === "open" && starts_at && isSoon(starts_at))
    return { label: t("cup.clock.start"), until: starts_at };
  if (state !== "running") return null;
  if (paused_until) return { label: t("cup.clock.pause"), until: paused_until };
  return ends_at ? { label: t("cup.clock.end"), until: ends_at } : null;
}

/** @param {number} weekday from 1 for Monday */
export function weekdayName(weekday) {
  const day = new Date(MONDAY).setDate(weekday);
  return new Intl.DateTimeFormat(language(), { weekday: "long" }).format(day);
}

/** @param {string[]} names */
export function listText(names) {
  return new Intl.ListFormat(language()).format(names);
}

/**
 * A refusal of settings names the one at fault in its own words.
 * @param {unknown} error
 */
export function refusalText(error) {
  const named = error instanceof ApiError && error.code === "bad_settings";
  return named ? `${errorText(error)} (${error.message})` : errorText(error);
}
