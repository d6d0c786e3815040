// Modal dialogs. One closes on Escape, on a click outside it, and when its screen goes.

import { t } from "../i18n.js";
import { iconButton } from "./controls.js";
import { h } from "./dom.js";

const dialogs = document.getElementsByTagName("dialog");

/** Asked at every key, so it does not search the page. */
export function isDialogOpen() {
  return dialogs.length > 0 && [...dialogs].some(({ open }) => open);
}

/**
 * @param {{ title: string, class?: string }} options
 * @param {import("./dom.js").Children[]} children
 */
export function openDialog({ title, class: classes }, ...children) {
  const close = iconButton("close", t("common.close"), () => dialog.close());
  const dialog = h(
    "dialog",
    { class: classes, "aria-label": title, closedby: "any" },
    h("header", null, h("h2", null, title), close),
    h("div", { class: "stack" }, ...children),
  );
  dialog.addEventListener("close", () => dialog.remove());
  document.querySelector("#screen > *")?.append(dialog);
  dialog.showModal();
  return dialog;
}

/**
 * Asks before something that cannot be undone.
 * @param {{ title: string, text: string, action: string }} words
 * @returns {Promise<boolean>}
 */
export function confirmAction({ title, text, action }) {
  const dialog = openDialog(
    { title },
    h("p", { class: "muted" }, text),
    h(
      "form",
      { method: "dialog", class: "row" },
      h("button", { class: "button danger", value: "yes" }, action),
      h("button", { class: "button", autofocus: true }, t("common.cancel")),
    ),
  );
  return new Promise((resolve) => {
    dialog.addEventListener("close", () => resolve(dialog.returnValue === "yes"));
  });
}
