// The name that someone types to take part. It makes a guest, or renames the one that they are.

import { t } from "../i18n.js";
import { api } from "../net/api.js";
import { changeIdentity, identity } from "../net/identity.js";
import { enterSite } from "../net/site.js";
import { field } from "../ui/controls.js";
import { h } from "../ui/dom.js";

/** An account has its name, and is not asked. */
export function ownNameField() {
  const { name, claimed, passing } = identity();
  const plain = { autocomplete: "nickname", spellcheck: "false", enterkeyhint: "go" };
  const input = h("input", {
    name: "player",
    value: passing ? "" : name,
    required: true,
    ...plain,
  });
  return !claimed && field(t("cup.your_name"), input);
}

/**
 * Afterwards the browser has a player.
 * @param {HTMLFormElement} form with `ownNameField`, if that was asked
 */
export async function takeName(form) {
  const name = new FormData(form).get("player")?.toString().trim();
  // Whoever types a name after their session has ended has chosen a new guest.
  if (identity().ended) changeIdentity({ type: "left" });
  await enterSite();
  const { token = "", name: present } = identity();
  if (name === undefined || name === present) return;
  /** @type {import("../types/api.js").Renamed} */
  const { player } = await api("me/name", { method: "PUT", body: { name } });
  changeIdentity({ type: "described", token, player });
}
