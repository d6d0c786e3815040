// What the lobby of a named room, its form and the list of one's rooms share.

import { playerName } from "../format.js";
import { t } from "../i18n.js";
import { ApiError } from "../net/api.js";
import { field } from "../ui/controls.js";
import { h } from "../ui/dom.js";

/** @import { RoomSummary } from "../types/api.js" */

const MAX_DESCRIPTION = 200;
const PASSWORD = { minlength: 8, maxlength: 128 };

/** @param {RoomSummary} room */
export function roomBadges({ locked, owned, may_host }) {
  return [
    locked && h("span", { class: "badge" }, t("named.locked")),
    may_host && !owned && h("span", { class: "badge" }, t("named.you_host")),
  ];
}

/**
 * Not a link: following one would leave the room.
 * @param {{ name: string, bot?: boolean }} who
 */
export function personName(who) {
  return h(
    "span",
    { class: "person" },
    h("bdi", null, playerName(who)),
    who.bot && h("span", { class: "badge" }, t("common.bot")),
  );
}

/** @param {string} [value] */
export function descriptionField(value) {
  const input = { name: "description", value, maxlength: MAX_DESCRIPTION, autocomplete: "off" };
  return field(t("named.description"), h("input", input));
}

/**
 * Shown as it is typed, since it is for telling others, and so that no browser fills in the account's.
 * @param {boolean} [locked]
 */
export function roomPasswordField(locked) {
  const plain = { autocomplete: "off", autocapitalize: "off", spellcheck: "false" };
  return field(
    t(locked ? "named.new_password" : "named.password"),
    h("input", { name: "password", ...PASSWORD, ...plain }),
    t(locked ? "named.new_password_hint" : "named.password_hint"),
  );
}

/**
 * Throws a refusal again, in words for a room and not for a player or a match's rules.
 * @param {unknown} error
 * @returns {never}
 */
export function rethrow(error) {
  const code = error instanceof ApiError && error.code;
  throw code === "bad_name" || code === "bad_settings" ? new Error(t(`named.${code}`)) : error;
}
