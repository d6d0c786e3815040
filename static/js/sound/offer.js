// Some browsers start sound only after a click or a key, and a gamepad's buttons are neither. This
// asks for that one click.

import { t } from "../i18n.js";
import { onSettings } from "../settings/store.js";
import { h } from "../ui/dom.js";
import { icon } from "../ui/icons.js";
import { isSoundBlocked, startSound } from "./synth.js";

/** Sound that is allowed still takes a moment to start. */
const STARTING_MS = 500;

/** @type {HTMLElement | undefined} */
let offer;

onSettings(update);
for (const type of ["keydown", "click"]) addEventListener(type, () => offer && offerSound());

/** Tries to start sound, and shows the offer for as long as the browser refuses. */
export function offerSound() {
  const starting = startSound();
  if (offer) Promise.resolve(starting).then(update);
  else if (isSoundBlocked()) setTimeout(update, STARTING_MS);
}

function update() {
  if (!isSoundBlocked()) {
    offer?.remove();
    offer = undefined;
    return;
  }
  offer ??= document.body.appendChild(
    h("button", { class: "button sound-offer" }, icon("muted"), t("gamepad.sound")),
  );
}
