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
 * @param {{ title: string, class?: string, keepOpen?: boolean }} options `keepOpen` ignores a
 *   click outside
 * @param {import("./dom.js").Children[]} children
 */
export function openDialog({ title, class: classes, keepOpen }, ...children) {
  const close = iconButton("close", t("common.close"), () => dialog.close());
  const dialog = h(
    "dialog",
    { class: classes, "aria-label": title },
    h("header", null, h("h2", null, title), close),
    h("div", { class: "stack" }, ...children),
  );
  dialog.addEventListener("close", () => dialog.remove());
  if (!keepOpen) closeOnClickOutside(dialog);
  document.querySelector("#screen > *")?.append(dialog);
  dialog.showModal();
  return dialog;
}

/**
 * Not every browser has `closedby`. A drag that began inside, to select text, does not count.
 * @param {HTMLDialogElement} dialog
 */
function closeOnClickOutside(dialog) {
  /** @param {MouseEvent} event */
  const isOutside = ({ target, clientX: x, clientY: y }) => {
    const { left, right, top, bottom } = dialog.getBoundingClientRect();
    return target === dialog && (x < left || x > right || y < top || y > bottom);
  };
  let beganOutside = false;
  dialog.addEventListener("pointerdown", (event) => {
    beganOutside = isOutside(event);
  });
  dialog.addEventListener("click", (event) => beganOutside && isOutside(event) && dialog.close());
}

/**
 * Asks before something that cannot be undone.
 * @param {{ title: string, text: string, action: string, details?: import("./dom.js").Child }} words
 * @returns {Promise<boolean>}
 */
export function confirmAction({ title, text, action, details }) {
  const dialog = openDialog(
    { title },
    h("p", { class: "muted" }, text),
    details,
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
