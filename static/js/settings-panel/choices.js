// Controls for the settings that are one of a few values, or on or off.

import { t } from "../i18n.js";
import { CHOICES } from "../settings/schema.js";
import { changeSettings, settings } from "../settings/store.js";
import { segmented, toggle } from "../ui/controls.js";
import { h } from "../ui/dom.js";

/** @type {Parameters<typeof import("./slider.js").slider>[1]} */
export const PERCENT = { unit: "%", spoken: (percent) => `${percent}%` };

/**
 * @param {keyof typeof CHOICES} name
 * @param {(option: string) => Element} [sample] shows what an option looks like
 */
export function choice(name, sample) {
  const label = t(`settings.${name}`);
  const buttons = segmented({
    label,
    options: CHOICES[name].map((option) => [option, t(`${name}.${option}`)]),
    value: settings()[name],
    onChange: (option) => changeSettings({ [name]: option }),
  });
  if (sample) {
    buttons.classList.add("samples");
    for (const [index, option] of CHOICES[name].entries()) {
      buttons.children[index].prepend(sample(option));
    }
  }
  return h("div", { class: "field" }, h("span", null, label), buttons);
}

/**
 * @param {"all_figures" | "patterns" | "music" | "muted"} name
 * @param {string} [hint]
 */
export function flag(name, hint) {
  return toggle({
    label: t(`settings.${name}`),
    hint,
    value: settings()[name],
    onChange: (on) => changeSettings({ [name]: on }),
  });
}
