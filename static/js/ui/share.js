// Hands text to the player: on the clipboard, or as a file.

import { t } from "../i18n.js";
import { h } from "./dom.js";
import { toast } from "./toast.js";

/**
 * Copies, and says so. Call it from a click.
 * @param {string} text
 */
export async function copyText(text) {
  try {
    await navigator.clipboard.writeText(text);
    toast(t("common.copied"));
  } catch {
    // Plain HTTP on a LAN has no `navigator.clipboard`.
    toast(copyBySelection(text) ? t("common.copied") : text);
  }
}

/** @param {string} text */
function copyBySelection(text) {
  const focused = document.activeElement;
  const area = h("textarea", { class: "visually-hidden", readonly: true }, text);
  ([...document.querySelectorAll("dialog[open]")].at(-1) ?? document.body).append(area);
  area.select();
  const copied = document.execCommand("copy");
  area.remove();
  if (focused instanceof HTMLElement) focused.focus();
  return copied;
}

/**
 * @param {string} name
 * @param {string} json
 */
export function downloadJson(name, json) {
  download(name, json, "application/json");
}

/**
 * @param {string} name
 * @param {string | Blob} content
 * @param {string} type
 */
export function download(name, content, type) {
  const href = URL.createObjectURL(new Blob([content], { type }));
  h("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
