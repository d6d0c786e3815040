// What is printed on a key or a button. Bindings name physical keys, whose print depends on the layout.

import { t } from "../i18n.js";
import { browserStorage } from "../storage.js";

const SYMBOLS = /** @type {Record<string, string>} */ ({
  ArrowLeft: "←",
  ArrowRight: "→",
  ArrowUp: "↑",
  ArrowDown: "↓",
  Escape: "Esc",
  ShiftLeft: "Shift",
  ControlLeft: "Ctrl",
  AltLeft: "Alt",
  Backquote: "`",
  Minus: "-",
  Equal: "=",
  BracketLeft: "[",
  BracketRight: "]",
  Backslash: "\\",
  Semicolon: ";",
  Quote: "'",
  Comma: ",",
  Period: ".",
  Slash: "/",
});

const BUTTONS = "A B X Y LB RB LT RT Select Start L3 R3 ✚↑ ✚↓ ✚← ✚→".split(" ");

/** @type {Record<string, string>} */
const learned = browserStorage.get("key-labels") ?? {};

/** Only Chromium gives the layout, and only on HTTPS. Elsewhere labels come from key events. */
export async function readKeyboardLayout() {
  const { keyboard } =
    /** @type {{ keyboard?: { getLayoutMap(): Promise<Map<string, string>> } }} */ (
      /** @type {unknown} */ (navigator)
    );
  const layout = await keyboard?.getLayoutMap().catch(() => undefined);
  for (const [code, key] of layout ?? []) learned[code] ??= key;
}

/** @param {KeyboardEvent} event */
export function learnKeyLabel({ code, key, shiftKey, altKey }) {
  const printed = key?.length === 1 && key !== " " && !code.startsWith("Numpad");
  if (!printed || shiftKey || altKey || learned[code] === key) return;
  learned[code] = key;
  browserStorage.set("key-labels", learned);
}

/** @param {string} code */
export function keyLabel(code) {
  if (code === "Space") return t("key.space");
  const right = code.match(/^(Shift|Control|Alt)Right$/);
  if (right) return t("key.right", { key: SYMBOLS[`${right[1]}Left`] });
  const print = learned[code];
  // The capital of ß is two letters.
  if (print) return print.toUpperCase().length === 1 ? print.toUpperCase() : print;
  return SYMBOLS[code] ?? code.replace(/^(Key|Digit)/, "").replace(/^Numpad/, "Num ");
}

/** @param {string} input such as `Button3` or `Axis0-` */
export function gamepadLabel(input) {
  const index = Number(input.replace(/\D/g, ""));
  if (input.startsWith("Button")) return BUTTONS[index] ?? `#${index}`;
  const arrow = (index % 2 ? "↑↓" : "←→")[input.endsWith("+") ? 1 : 0];
  return `${["L", "R"][index >> 1] ?? `#${index}`} ${arrow}`;
}
