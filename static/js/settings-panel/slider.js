// A number among the settings, as a slider with a field for the exact value.

import { t } from "../i18n.js";
import { RANGES } from "../settings/schema.js";
import { soleProfile } from "../settings/store.js";
import { h } from "../ui/dom.js";
import { useStrings } from "../ui/resources.js";

useStrings("settings");

/** In CSS pixels: a finger that has gone this far, and more up or down than across, is scrolling. */
const SCROLL_PX = 10;

/**
 * @param {keyof typeof RANGES} name
 * @param {object} words
 * @param {string} words.unit
 * @param {(value: number) => string} [words.note] shown beside the number
 * @param {(value: number) => string} words.spoken the whole value, for screen readers
 * @param {() => void} [onSaved]
 */
export function slider(name, { unit, note, spoken }, onSaved, profile = soleProfile) {
  const { settings, change } = profile;
  const [least, most] = RANGES[name];
  // An instant soft drop is stored as 0, but on the slider it lies beyond the fastest.
  const hasInstant = name === "soft_drop_rate";
  const max = hasInstant ? most + 1 : most;
  const label = t(`settings.${name}`);
  const range = h("input", { type: "range", min: least, max, "aria-label": label });
  const number = h("input", {
    type: "number",
    inputmode: "numeric",
    min: hasInstant ? 0 : least,
    max: most,
    required: true,
    "aria-label": t("settings.exactly", { name: label, unit }),
  });
  const reading = h("span", { class: "note" });

  /** @param {number} value */
  const show = (value) => {
    range.valueAsNumber = value < least ? max : value;
    range.ariaValueText = spoken(value);
    range.style.setProperty("--share", `${(100 * (range.valueAsNumber - least)) / (max - least)}%`);
    if (number.valueAsNumber !== value) number.valueAsNumber = value;
    reading.textContent = note?.(value) ?? "";
  };
  /** @param {number} value */
  const save = (value) => {
    show(value);
    if (value === settings()[name]) return;
    change({ [name]: value });
    onSaved?.();
  };
  /** @param {number} value */
  const nearestAllowed = (value) =>
    hasInstant && value <= 0 ? 0 : Math.min(most, Math.max(least, Math.round(value)));
  const slid = () => (range.valueAsNumber > most ? 0 : range.valueAsNumber);

  followSlider(range, {
    preview: () => show(slid()),
    save: () => save(slid()),
    restore: () => show(settings()[name]),
  });
  // A number that is half typed is left alone until the field is left.
  number.addEventListener("input", () => {
    const typed = number.valueAsNumber;
    if (typed === nearestAllowed(typed)) save(typed);
  });
  number.addEventListener("change", () => {
    const typed = number.valueAsNumber;
    save(Number.isNaN(typed) ? settings()[name] : nearestAllowed(typed));
  });
  show(settings()[name]);

  return h(
    "div",
    { class: "slider" },
    h("span", null, label),
    h("span", { class: "exact" }, reading, number, h("span", { class: "unit" }, unit)),
    range,
    !name.endsWith("volume") && h("span", { class: "hint" }, t(`settings.${name}_hint`)),
  );
}

/**
 * Browsers move a slider as soon as a finger lands on it, even to scroll the page. So a finger's
 * value is saved only when it lifts, and only if it did not scroll.
 * @param {HTMLInputElement} range
 * @param {{ preview: () => void, save: () => void, restore: () => void }} actions
 */
function followSlider(range, { preview, save, restore }) {
  /** @type {{ x: number, y: number, sliding: boolean, scrolling: boolean } | undefined} */
  let finger;
  const scroll = () => {
    if (finger) finger.scrolling = true;
    restore();
  };
  range.addEventListener("pointerdown", ({ pointerType, clientX: x, clientY: y }) => {
    finger = pointerType === "touch" ? { x, y, sliding: false, scrolling: false } : undefined;
  });
  range.addEventListener("pointermove", ({ clientX, clientY }) => {
    if (!finger || finger.sliding || finger.scrolling) return;
    const [across, down] = [Math.abs(clientX - finger.x), Math.abs(clientY - finger.y)];
    if (down > Math.max(SCROLL_PX, across)) scroll();
    else finger.sliding = across > SCROLL_PX;
  });
  range.addEventListener("pointercancel", () => finger?.sliding || scroll());
  range.addEventListener("input", () => (finger ? (finger.scrolling ? restore : preview) : save)());
  // Unlike the pointer's events, these still come after the page has begun to scroll.
  for (const type of ["touchend", "touchcancel"]) {
    range.addEventListener(type, () => {
      (finger?.scrolling || type === "touchcancel" ? restore : save)();
      finger = undefined;
    });
  }
}
