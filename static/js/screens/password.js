// Stands in for every screen of a server that asks for a password, until the right one is given.

import { t } from "../i18n.js";
import { ApiError, api } from "../net/api.js";
import { setServerPassword } from "../net/identity.js";
import { refresh } from "../router.js";
import { serverInfo } from "../server-info.js";
import { h } from "../ui/dom.js";
import { page } from "../ui/page.js";
import { form, passwordField } from "./account/form.js";

/** @param {import("../router.js").Visit} visit */
export function mount({ root }) {
  /** @param {Record<string, string>} fields */
  const submit = async ({ password }) => {
    await api("rooms", { password }).catch((error) => {
      throw error.code === "password_required" ? new ApiError("bad_password", "") : error;
    });
    setServerPassword(password);
    refresh();
  };
  root.append(
    page(
      { title: t("password.label"), class: "narrow" },
      h(
        "section",
        { class: "panel stack" },
        h("h1", null, serverInfo.name),
        h("p", { class: "muted" }, t("password.text")),
        form(
          { action: t("password.enter"), style: "primary", submit },
          passwordField("password", t("password.label"), "current-password"),
        ),
      ),
    ),
  );
  root.querySelector("input")?.focus();
}
