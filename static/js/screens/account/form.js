// A form that sends its fields, and shows a refusal without losing what was typed.

import { errorText, t } from "../../i18n.js";
import { ApiError } from "../../net/api.js";
import { field } from "../../ui/controls.js";
import { h } from "../../ui/dom.js";
import { useStrings, useStyles } from "../../ui/resources.js";

useStyles("account");
useStrings("account");
useStrings("policy");

/**
 * @param {object} options
 * @param {string} options.action the button's text
 * @param {string} [options.style] a class for the button
 * @param {(values: Record<string, string>) => Promise<unknown>} options.submit
 * @param {import("../../ui/dom.js").Child[]} fields
 */
export function form({ action, style = "", submit }, ...fields) {
  const problem = h("p", { class: "bad", role: "alert" });
  const element = h(
    "form",
    { class: "account-form" },
    fields,
    problem,
    h("div", { class: "row" }, h("button", { class: `button ${style}` }, action)),
  );
  element.addEventListener("submit", async (event) => {
    event.preventDefault();
    if (element.ariaBusy === "true") return;
    element.ariaBusy = "true";
    problem.textContent = "";
    try {
      await submit(
        Object.fromEntries(
          [...new FormData(element)].map(([name, value]) => [name, String(value)]),
        ),
      );
    } catch (error) {
      const wrong = error instanceof ApiError && error.code === "wrong_password";
      const nameless = !element.elements.namedItem("name");
      problem.textContent = wrong && nameless ? t("account.wrong_password") : errorText(error);
    }
    element.ariaBusy = "false";
  });
  return element;
}

/**
 * @param {string | undefined} value
 * @param {"nickname" | "username"} autocomplete
 */
export function nameField(value, autocomplete) {
  const plain = { autocapitalize: "off", spellcheck: "false" };
  return field(
    t("account.name"),
    h("input", { name: "name", value, required: true, autocomplete, ...plain }),
  );
}

/**
 * @param {string} name
 * @param {string} label
 * @param {"current-password" | "new-password"} autocomplete
 */
export function passwordField(name, label, autocomplete) {
  const hint = autocomplete === "new-password" ? t("account.password_hint") : undefined;
  return field(label, h("input", { type: "password", name, required: true, autocomplete }), hint);
}
