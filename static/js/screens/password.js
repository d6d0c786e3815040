// Stands in for every screen of a server that asks for a password, until one is given.

import { t } from "../i18n.js";
import { setServerPassword } from "../net/identity.js";
import { serverInfo } from "../net/server-info.js";
import { refresh } from "../router.js";
import { field } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { page } from "../ui/page.js";

/** A wrong password is found out by the next screen, which brings this one back. */
let tried = false;

/** @param {import("../router.js").Visit} visit */
export function mount({ root }) {
  const input = h("input", { type: "password", required: true, autocomplete: "current-password" });
  /** @param {SubmitEvent} event */
  const onsubmit = (event) => {
    event.preventDefault();
    tried = true;
    setServerPassword(input.value);
    refresh();
  };
  root.append(
    page(
      { title: t("password.label"), class: "narrow" },
      h(
        "form",
        { class: "panel stack", onsubmit },
        h("h1", null, serverInfo.name),
        h("p", { class: "muted" }, t("password.text")),
        field(t("password.label"), input),
        tried && h("p", { class: "bad", role: "alert" }, t("error.bad_password")),
        h("button", { class: "button primary" }, t("password.enter")),
      ),
    ),
  );
  input.focus();
}
