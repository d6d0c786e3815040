// The form that makes an account, as far as the server's policies allow one.

import { language, t } from "../../i18n.js";
import { openSession } from "../../net/api.js";
import { identity } from "../../net/identity.js";
import { rewriteAddress } from "../../router.js";
import { tabStorage } from "../../storage.js";
import { h } from "../../ui/dom.js";
import { useStrings } from "../../ui/resources.js";
import { toast } from "../../ui/toast.js";
import { form, nameField, passwordField } from "./form.js";

useStrings("account");

useStrings("sign-up");

/**
 * Takes `#name=…` out of the address, and so out of the history. The tab keeps it until it is used.
 * @param {string} name
 * @returns {string | undefined}
 */
export function secretInAddress(name) {
  const given = new URLSearchParams(location.hash.slice(1)).get(name);
  if (given) {
    tabStorage.set(name, given);
    rewriteAddress(location.pathname + location.search);
  }
  return tabStorage.get(name) ?? undefined;
}

/**
 * The form, or why there is none.
 * @param {import("../../types/api.js").Policies} policies
 */
export function signUpUnder({ sign_up, generated_names }) {
  const invitation = secretInAddress("invitation");
  if (sign_up === "closed") return h("p", null, t("error.sign_up_closed"));
  if (sign_up === "invitation" && !invitation) return h("p", null, t("error.invitation_required"));
  return signUpForm({
    invitation,
    action: t("account.claim.action"),
    generated: generated_names,
    onDone: () => tabStorage.set("invitation", null),
  });
}

/**
 * @param {object} options
 * @param {string | undefined} options.invitation
 * @param {string} options.action the button's text
 * @param {boolean} [options.generated] the server chooses the name
 * @param {() => void} options.onDone the invitation is spent
 */
export function signUpForm({ invitation, action, generated, onDone }) {
  const { name } = identity();
  /** @param {Record<string, string>} fields */
  const submit = async (fields) => {
    // If the last claim's answer never came, the name may be taken by this very player.
    const retry = tabStorage.get("unanswered-claim") === fields.name;
    tabStorage.set("unanswered-claim", fields.name);
    const body = { name: "?", ...fields, retry, invitation, language: language() };
    await openSession("me/claim", { body }).catch((error) => {
      if (error.status >= 400 && error.status < 500 && !retry) {
        tabStorage.set("unanswered-claim", null);
      }
      if (error.code === "bad_invitation") onDone();
      throw error;
    });
    tabStorage.set("unanswered-claim", null);
    onDone();
    const given = identity().name ?? "";
    toast(generated ? t("account.claimed_as", { name: given }) : t("account.claimed"));
  };
  const naming = nameField(name, "username");
  naming.querySelector("input")?.toggleAttribute("readonly", Boolean(generated));
  return form(
    { action, style: "primary", submit },
    generated && !name ? h("p", { class: "muted" }, t("error.generated_names")) : naming,
    passwordField("password", t("account.password"), "new-password"),
  );
}
