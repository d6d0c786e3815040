// The dialog that gives the position as a fumen, and takes one.

import { errorText, t } from "../../i18n.js";
import { field } from "../../ui/controls.js";
import { openDialog } from "../../ui/dialog.js";
import { h } from "../../ui/dom.js";
import { useStrings } from "../../ui/resources.js";
import { copyText } from "../../ui/share.js";

useStrings("practice");

/** @param {{ current: () => string, load: (text: string) => void }} position both may throw */
export function openFumenDialog({ current, load }) {
  const problem = h("p", { class: "bad", role: "alert" });
  /** @param {() => void} action */
  const attempt = (action) => {
    try {
      action();
      dialog.close();
    } catch (error) {
      problem.textContent = errorText(error);
    }
  };
  const input = h("input", {
    required: true,
    autofocus: true,
    spellcheck: "false",
    placeholder: "v115@…",
  });
  /** @param {SubmitEvent} event */
  const onsubmit = (event) => {
    event.preventDefault();
    attempt(() => load(input.value));
  };
  const copy = () => attempt(() => copyText(current()));
  const dialog = openDialog(
    { title: t("practice.fumen") },
    h("p", { class: "muted" }, t("practice.fumen.text")),
    h(
      "form",
      { class: "stack", onsubmit },
      field(t("practice.fumen.paste"), input),
      problem,
      h(
        "div",
        { class: "row" },
        h("button", { class: "button primary" }, t("practice.fumen.load")),
        h("button", { type: "button", class: "button", onclick: copy }, t("practice.fumen.copy")),
      ),
    ),
  );
}
