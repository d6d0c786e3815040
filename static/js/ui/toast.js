// Passing messages, for the eye and for screen readers.

import { h } from "./dom.js";

const SHOWN_MS = 4000;

/** @param {string} text */
export function toast(text) {
  const element = h("p", { class: "toast" }, text);
  document.getElementById("toasts")?.replaceChildren(element);
  setTimeout(() => element.remove(), SHOWN_MS);
}

/**
 * Says something to screen readers only.
 * @param {string} text
 */
export function announce(text) {
  document.getElementById("announcer")?.replaceChildren(h("p", null, text));
}
