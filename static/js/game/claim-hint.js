// Suggests an account to a guest who has something to lose.

import { t } from "../i18n.js";
import { identity, onIdentity } from "../net/identity.js";
import { h } from "../ui/dom.js";

/**
 * Hidden from anyone but a guest.
 * @param {AbortSignal} signal
 */
export function claimHint(signal) {
  const hint = h(
    "p",
    { class: "hint claim-hint" },
    t("account.claim.hint"),
    " ",
    h("a", { href: "account" }, t("account.claim.hint_link")),
  );
  const draw = () => {
    hint.hidden = identity().claimed !== false;
  };
  draw();
  onIdentity(draw, signal);
  return hint;
}
