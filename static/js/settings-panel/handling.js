// How held keys repeat: presets and sliders.

import { formatNumber } from "../format.js";
import { t } from "../i18n.js";
import { HANDLING_PRESETS } from "../settings/schema.js";
import { segmented, toggle } from "../ui/controls.js";
import { fill, h } from "../ui/dom.js";
import { useStrings } from "../ui/resources.js";
import { slider } from "./slider.js";

useStrings("settings");

/** @import { Profile } from "../settings/store.js" */

const FRAME_MS = 1000 / 60;

/**
 * @param {() => void} redraw
 * @param {Profile} profile
 */
export function handlingTab(redraw, profile) {
  const presets = h("div", { class: "row spread presets" });
  const drawPresets = () => fill(presets, t("settings.presets"), presetChoice(redraw, profile));
  drawPresets();
  const names = /** @type {const} */ ([
    "das_ms",
    "arr_ms",
    "soft_drop_rate",
    "das_cut_ms",
    "drop_guard_ms",
  ]);
  const sliders = names.map((name) =>
    slider(name, name === "soft_drop_rate" ? rate() : duration(name), drawPresets, profile),
  );
  return [
    presets,
    h("div", { class: "stack" }, sliders),
    toggle({
      label: t("settings.spawn_keys"),
      hint: t("settings.spawn_keys_hint"),
      value: profile.settings().spawn_keys,
      onChange: (spawn_keys) => profile.change({ spawn_keys }),
    }),
  ];
}

/**
 * @param {() => void} redraw
 * @param {Profile} profile
 */
function presetChoice(redraw, profile) {
  const now = /** @type {Record<string, unknown>} */ (profile.settings());
  const presets = Object.entries(HANDLING_PRESETS);
  return segmented({
    label: t("settings.presets"),
    options: presets.map(([name, preset]) => [preset, t(`handling.${name}`)]),
    value: presets.find(([, preset]) =>
      Object.entries(preset).every(([name, value]) => now[name] === value),
    )?.[1],
    onChange: (preset) => {
      profile.change({ ...preset });
      redraw();
    },
  });
}

/** @param {string} name */
function duration(name) {
  const atZero = t(name === "arr_ms" ? "settings.instant" : "settings.off");
  /** @type {(key: string) => (ms: number) => string} */
  const describe = (key) => (ms) =>
    ms === 0 ? atZero : t(key, { ms, frames: formatNumber(ms / FRAME_MS, 1) });
  return {
    unit: t("settings.unit_ms"),
    note: describe("settings.frames"),
    spoken: describe("settings.ms_frames"),
  };
}

function rate() {
  /** @type {(key: string) => (rows: number) => string} */
  const describe = (key) => (rows) => {
    if (rows === 0) return t("settings.instant");
    const ms = 1000 / rows;
    return t(key, { ms: Math.round(ms), frames: formatNumber(ms / FRAME_MS, 1) });
  };
  return {
    unit: t("settings.unit_rows"),
    note: describe("settings.frames_a_row"),
    spoken: describe("settings.per_row"),
  };
}
