// Form controls with their labels.

import { h } from "./dom.js";
import { icon } from "./icons.js";

/**
 * @param {string} label
 * @param {HTMLElement} control
 * @param {string} [hint]
 */
export function field(label, control, hint) {
  const note = hint && h("span", { class: "hint" }, hint);
  return h("label", { class: "field" }, h("span", null, label), control, note);
}

/**
 * @param {import("./icons.js").IconName} picture
 * @param {string} label
 * @param {(event: MouseEvent) => unknown} onclick
 */
export function iconButton(picture, label, onclick) {
  return h(
    "button",
    { type: "button", class: "button quiet square", title: label, "aria-label": label, onclick },
    icon(picture),
  );
}

/**
 * @template Value
 * @typedef {object} Choice
 * @property {string} label
 * @property {[value: Value, text: string][]} options
 * @property {Value} value
 * @property {(value: Value) => unknown} onChange
 */

/**
 * A row of buttons of which one is pressed.
 * @template Value
 * @param {Choice<Value>} choice
 */
export function segmented({ label, options, value, onChange }) {
  const buttons = options.map(([option, text], index) => {
    /** @param {{ currentTarget: Element }} click */
    const onclick = ({ currentTarget: pressed }) => {
      for (const button of pressed.parentElement?.children ?? []) {
        button.ariaPressed = String(button === pressed);
      }
      onChange(option);
    };
    const key = `${label} ${index}`;
    const state = { "aria-pressed": option === value, "data-key": key };
    return h("button", { type: "button", ...state, onclick }, text);
  });
  return h("div", { class: "segmented", role: "group", "aria-label": label }, buttons);
}

/**
 * @template Value
 * @param {Choice<Value>} choice
 */
export function select({ label, options, value, onChange }) {
  return h(
    "select",
    {
      "aria-label": label,
      "data-key": label,
      onchange: ({ target }) => onChange(options[target.selectedIndex][0]),
    },
    options.map(([option, text]) => h("option", { selected: option === value }, text)),
  );
}

/** @param {{ label: string, hint?: string, value: boolean, onChange: (on: boolean) => unknown }} options */
export function toggle({ label, hint, value, onChange }) {
  const input = h("input", {
    type: "checkbox",
    role: "switch",
    checked: value,
    "data-key": label,
    onchange: ({ target }) => onChange(target.checked),
  });
  const note = hint && h("span", { class: "hint" }, hint);
  return h(
    "label",
    { class: "switch" },
    h("span", { class: "field" }, h("span", null, label), note),
    input,
  );
}
