// The form that signs in, and settles what becomes of this browser's guest.

import { t } from "../../i18n.js";
import { openSession } from "../../net/api.js";
import { field } from "../../ui/controls.js";
import { h } from "../../ui/dom.js";
import { useStrings } from "../../ui/resources.js";
import { toast } from "../../ui/toast.js";
import { form, nameField, passwordField } from "./form.js";

useStrings("account");

/** @import { Identity } from "../../net/identity-state.js" */

/** @param {Identity} identity a guest, or nobody */
export function signInForm({ token, name, ended }) {
  /** @param {Record<string, string>} body */
  const submit = async (body) => {
    await openSession("sessions", { body });
    toast(t("account.signed_in"));
  };
  return form(
    { action: t("account.sign_in"), style: ended ? "primary" : "", submit },
    nameField(ended?.claimed ? ended.name : "", "username"),
    passwordField("password", t("account.password"), "current-password"),
    token &&
      field(
        t("account.guest_games", { name: name ?? "" }),
        h(
          "select",
          { name: "guest" },
          h("option", { value: "merge" }, t("account.guest_games.merge")),
          h("option", { value: "delete" }, t("account.guest_games.delete")),
        ),
      ),
  );
}

/** @param {Identity} identity */
export function whySignedOut({ ended }) {
  if (!ended?.name) return t("signed_out.text");
  return t(ended.claimed ? "signed_out.account" : "signed_out.was_guest", { name: ended.name });
}
