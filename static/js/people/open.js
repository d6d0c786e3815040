// The way to a player's dialog, whose code is fetched when it is first opened.

import { errorText } from "../i18n.js";
import { loadCode } from "../router.js";
import { h } from "../ui/dom.js";
import { toast } from "../ui/toast.js";

/**
 * Opens what can be done with a player: challenging, watching, following and blocking.
 * @param {{ id: string, name: string }} who
 * @param {object | null} [settings] to offer in a challenge, in place of those of the last one
 */
export function openPerson(who, settings) {
  loadCode(() => import("./person.js")).then(
    (code) => code.personDialog(who, settings),
    (error) => toast(errorText(error)),
  );
}

/**
 * A button that opens it.
 * @param {{ id: string, name: string }} who
 * @param {import("../ui/dom.js").Children} content
 * @param {{ class?: string, settings?: object | null }} [options]
 */
export function personButton(who, content, { class: look = "person", settings } = {}) {
  const attributes = { class: look, "data-key": who.id, "aria-haspopup": "dialog" };
  return h("button", { ...attributes, onclick: () => openPerson(who, settings) }, content);
}
