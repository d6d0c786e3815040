// The place for touch controls. Their code is fetched only where there is a touch screen.

import { t } from "../i18n.js";
import { h } from "../ui/dom.js";
import { resourcesLoaded } from "../ui/resources.js";
import { toast } from "../ui/toast.js";

const finger = matchMedia("(pointer: coarse)");

/**
 * @param {import("./controls.js").Controls} controls
 * @param {HTMLElement} surface takes the gestures
 * @param {AbortSignal} signal puts the controls away
 * @param {Partial<import("../types/engine.js").Rules>} [rules] the modern ones if left out
 * @returns {HTMLElement} to go below the boards
 */
export function touchPad(controls, surface, signal, rules = {}) {
  const slot = h("div");
  const show = async () => {
    const code = await import("./touch-pad.js").catch(() => toast(t("error.not_loaded")));
    await resourcesLoaded();
    if (code && !signal.aborted) code.showTouchPad(slot, controls, surface, signal, rules);
  };
  if (finger.matches) show();
  else finger.addEventListener("change", show, { once: true, signal });
  return slot;
}
