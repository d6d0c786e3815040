// Stands in for any screen on a server that admits no guests. The address stays, so signing in
// leads on to the same room.

import { t } from "../i18n.js";
import { api } from "../net/api.js";
import { identity, onIdentity } from "../net/identity.js";
import { refresh } from "../router.js";
import { h } from "../ui/dom.js";
import { page } from "../ui/page.js";
import { signInForm } from "./account/sign-in.js";
import { signUpUnder } from "./account/sign-up.js";

/** @param {import("../router.js").Visit} visit */
export async function mount({ root, signal }) {
  onIdentity(({ claimed }) => claimed && refresh(), signal);
  /** @type {import("../types/api.js").ServerInfo} */
  const { policies } = await api("server", { signal });
  root.append(
    page(
      { title: t("account.sign_in"), class: "narrow stack" },
      h(
        "section",
        { class: "panel stack", "aria-label": t("account.sign_in") },
        h("h1", null, t("account.sign_in")),
        h("p", { class: "muted" }, t("error.accounts_only")),
        signInForm(identity()),
      ),
      h(
        "section",
        { class: "panel stack", "aria-label": t("account.claim") },
        h("h2", null, t("account.claim")),
        signUpUnder(policies),
      ),
    ),
  );
}
