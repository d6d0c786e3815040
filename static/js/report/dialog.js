// Reporting a name, a line of chat or a score: one tap opens this, and the next sends it.

import { t } from "../i18n.js";
import { api } from "../net/api.js";
import { identity } from "../net/identity.js";
import { enterSite } from "../net/site.js";
import { loadCode } from "../router.js";
import { form } from "../screens/account/form.js";
import { field } from "../ui/controls.js";
import { openDialog } from "../ui/dialog.js";
import { h } from "../ui/dom.js";
import { toast } from "../ui/toast.js";

/**
 * @typedef {object} Subject
 * @property {import("../types/api.js").ReportAbout} about
 * @property {string} player
 * @property {string} name
 * @property {string} [quote] the line or the score
 * @property {string} [replay]
 * @property {{ room: string, id: number, text: string }} [line]
 * @property {() => void} [deleteAsHost]
 */

const MAX_REASON = 500;

/** @param {Subject} subject */
export function openReport({ about, player, name, quote, replay, line, deleteAsHost }) {
  /** @param {Record<string, string>} values */
  const submit = async ({ reason }) => {
    await enterSite();
    await api("reports", { body: { about, player, reason, replay, line: line?.id } });
    dialog.close();
    toast(t("report.sent"));
  };
  const reason = h("input", { name: "reason", maxlength: MAX_REASON, autocomplete: "off" });
  const sending = form(
    { action: t("report.send"), style: "primary", submit },
    field(t("report.reason"), reason),
  );
  const dialog = openDialog(
    { title: t(`report.${about}`, { name }), class: "report" },
    quote && h("blockquote", { dir: "auto" }, quote),
    player !== identity().id && [h("p", { class: "muted" }, t("report.text")), sending],
  );
  // Not the field, which would bring up a phone's keyboard.
  sending.querySelector("button")?.focus();

  /** @param {() => unknown} remove */
  const offerDeletion = (remove) => {
    const onclick = () => {
      dialog.close();
      remove();
    };
    const button = h(
      "button",
      { type: "button", class: "button danger", onclick },
      t("report.delete"),
    );
    (sending.isConnected ? sending : dialog).lastElementChild?.append(button);
  };
  if (deleteAsHost) offerDeletion(deleteAsHost);
  else if (line && identity().claimed) {
    const asModerator = async () =>
      (await loadCode(() => import("../admin/act.js"))).askToDeleteLine(line);
    api("me").then(
      ({ moderator }) => moderator && offerDeletion(asModerator),
      () => {},
    );
  }
}
