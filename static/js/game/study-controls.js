// The controls of a board that has a bar of tools: the player's keys, undo, and a gamepad's way to the tools.

import { t } from "../i18n.js";
import { attachControls, isTyping } from "../input/controls.js";
import { settings } from "../settings/store.js";
import { isDialogOpen } from "../ui/dialog.js";
import { toast } from "../ui/toast.js";

export const UNDO_KEYS = "Control+Z Backspace";

/**
 * @param {import("../input/controls.js").Sink} sink
 * @param {object} options
 * @param {HTMLElement} options.root has the focus while the board is played
 * @param {AbortSignal} options.signal
 * @param {HTMLElement} options.firstTool
 * @param {() => void} options.undo
 * @param {() => void} options.restart
 * @param {() => void} [options.pause]
 * @param {() => boolean} [options.playing] while false, the game's keys work the menus
 */
export function studyControls(sink, { root, signal, firstTool, undo, restart, pause, playing }) {
  /** A gamepad has one set of buttons for the board and the tools. Pause switches between them. */
  let usingTools = false;
  /** @param {string} source the key or button that was pressed */
  const switchOver = (source) => {
    pause?.();
    usingTools = !usingTools && settings().gamepad.pause.includes(source);
    (usingTools ? firstTool : root).focus();
    if (usingTools) toast(t("practice.tools_hint"));
  };
  for (const type of ["keydown", "pointerdown"]) {
    const leaveTools = () => {
      usingTools = false;
    };
    addEventListener(type, leaveTools, { capture: true, signal });
  }
  const controls = attachControls(sink, {
    signal,
    active: () => !usingTools && (playing?.() ?? true),
    onAction: (action, source) => {
      if (action === "restart") restart();
      else if (action === "pause") switchOver(source);
    },
  });

  /** @param {KeyboardEvent} event */
  const keydown = (event) => {
    const z = /^[a-z]$/i.test(event.key) ? event.key.toLowerCase() === "z" : event.code === "KeyZ";
    const asked = event.code === "Backspace" || (z && (event.ctrlKey || event.metaKey));
    if (!asked || !isForScreen(event)) return;
    event.preventDefault();
    undo();
  };
  addEventListener("keydown", keydown, { signal });
  return controls;
}

/** @param {Event} event a key that the player has bound to the game is already taken */
export function isForScreen(event) {
  return !event.defaultPrevented && !isTyping(event.target) && !isDialogOpen();
}
