// Stands in for a game whose player has been signed out, so that nothing is filed under a new guest
// unasked. The address stays, and signing in leads back to the same room.

import { t } from "../i18n.js";
import { changeIdentity, identity, onIdentity } from "../net/identity.js";
import { h } from "../ui/dom.js";
import { page } from "../ui/page.js";
import { signInForm, whySignedOut } from "./account/sign-in.js";

/**
 * @param {() => void} onward shows the screen that this stands in for
 * @returns {import("../router.js").Screen}
 */
export function signedOutScreen(onward) {
  const asGuest = () => {
    changeIdentity({ type: "left" });
    onward();
  };
  return {
    mount({ root, signal }) {
      onIdentity(({ token }) => token && onward(), signal);
      root.append(
        page(
          { title: t("signed_out.title"), class: "narrow stack" },
          h(
            "section",
            { class: "panel stack" },
            h("h1", null, t("signed_out.title")),
            h("p", { class: "muted" }, whySignedOut(identity())),
            signInForm(identity()),
          ),
          h(
            "section",
            { class: "panel row spread" },
            h("p", { class: "muted" }, t("signed_out.guest_text")),
            h("button", { class: "button", onclick: asGuest }, t("signed_out.guest")),
          ),
        ),
      );
    },
  };
}
