// How held keys repeat: presets and sliders.

import { formatNumber } from "../../format.js";
import { t } from "../../i18n.js";
import { HANDLING_PRESETS, RANGES } from "../../settings/schema.js";
import { changeSettings, settings } from "../../settings/store.js";
import { segmented, toggle } from "../../ui/controls.js";
import { fill, h } from "../../ui/dom.js";

const FRAME_MS = 1000 / 60;

/**
 * @param {() => void} redraw
 * @param {() => void} tryOut hands the keys to the test well
 */
export function handlingTab(redraw, tryOut) {
  const presets = h("div", { class: "row spread presets" });
  const drawPresets = () => fill(presets, t("settings.presets"), presetChoice(redraw));
  drawPresets();
  const names = /** @type {const} */ ([
    "das_ms",
    "arr_ms",
    "soft_drop_rate",
    "das_cut_ms",
    "drop_guard_ms",
  ]);
  const sliders = names.map((name) =>
    slider(name, name === "soft_drop_rate" ? rate : duration(name)),
  );
  /** @param {PointerEvent} event */
  const onpointerup = (event) => event.pointerType === "mouse" && setTimeout(tryOut);
  return [
    presets,
    h("div", { class: "stack", oninput: drawPresets, onpointerup }, sliders),
    toggle({
      label: t("settings.spawn_keys"),
      hint: t("settings.spawn_keys_hint"),
      value: settings().spawn_keys,
      onChange: (spawn_keys) => changeSettings({ spawn_keys }),
    }),
  ];
}

/** @param {() => void} redraw */
function presetChoice(redraw) {
  const now = /** @type {Record<string, unknown>} */ (settings());
  const presets = Object.entries(HANDLING_PRESETS);
  return segmented({
    label: t("settings.presets"),
    options: presets.map(([name, preset]) => [preset, t(`handling.${name}`)]),
    value: presets.find(([, preset]) =>
      Object.entries(preset).every(([name, value]) => now[name] === value),
    )?.[1],
    onChange: (preset) => {
      changeSettings({ ...preset });
      redraw();
    },
  });
}

/** @param {string} name */
function duration(name) {
  return (/** @type {number} */ ms) => {
    if (ms === 0) return t(name === "arr_ms" ? "settings.instant" : "settings.off");
    return t("settings.ms_frames", { ms, frames: formatNumber(ms / FRAME_MS, 1) });
  };
}

/** @param {number} rows a second */
function rate(rows) {
  if (rows === 0) return t("settings.instant");
  const ms = 1000 / rows;
  return t("settings.per_row", { ms: Math.round(ms), frames: formatNumber(ms / FRAME_MS, 1) });
}

/**
 * @param {keyof typeof RANGES} name
 * @param {(value: number) => string} describe
 */
export function slider(name, describe) {
  const [min, most] = RANGES[name];
  // An instant soft drop is stored as 0, but belongs beyond the fastest.
  const max = name === "soft_drop_rate" ? most + 1 : most;
  const value = settings()[name];
  const label = t(`settings.${name}`);
  const input = h("input", {
    type: "range",
    min,
    max,
    value: value < min ? max : value,
    "aria-label": label,
  });
  const reading = h("b");
  const show = () => {
    reading.textContent = describe(settings()[name]);
    input.style.setProperty("--share", `${(100 * (input.valueAsNumber - min)) / (max - min)}%`);
    input.ariaValueText = reading.textContent;
  };
  input.addEventListener("input", () => {
    changeSettings({ [name]: input.valueAsNumber > most ? 0 : input.valueAsNumber });
    show();
  });
  show();
  const hint = name !== "volume" && h("span", { class: "hint" }, t(`settings.${name}_hint`));
  return h("div", { class: "slider" }, h("span", null, label), reading, input, hint);
}
