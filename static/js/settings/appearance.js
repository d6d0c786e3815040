// Turns the settings for the look, and the system's own preferences, into what the page does.

import { useStyles } from "../ui/resources.js";
import { onSettings, settings } from "./store.js";

const lightSystem = matchMedia("(prefers-color-scheme: light)");
const calmSystem = matchMedia("(prefers-reduced-motion: reduce)");
const forcedColours = matchMedia("(forced-colors: active)");

// Read many times a frame, and a media query is slow to ask.
let light = lightSystem.matches;
let calm = calmSystem.matches;

/** @returns {string} `full`; `calm`, with call-outs but no motion or flash; or `off` */
export function effectsLevel() {
  const { effects } = settings();
  if (effects !== "system") return effects;
  return calm ? "calm" : "full";
}

/** @returns {string} `dark` or `light` */
export function theme() {
  const { theme } = settings();
  if (theme !== "system") return theme;
  return light ? "light" : "dark";
}

export function followAppearance() {
  const root = document.documentElement;
  const apply = () => {
    [light, calm] = [lightSystem.matches, calmSystem.matches];
    root.dataset.theme = theme();
    root.dataset.effects = effectsLevel();
    const { backdrop, all_figures } = settings();
    root.dataset.backdrop = backdrop;
    root.dataset.figures = all_figures ? "all" : "few";
    if (backdrop !== "plain") useStyles("backdrops");
    if (forcedColours.matches) useStyles("forced-colors");
    const ground = getComputedStyle(root).backgroundColor;
    document.querySelector('meta[name="theme-color"]')?.setAttribute("content", ground);
  };
  for (const query of [lightSystem, calmSystem, forcedColours]) {
    query.addEventListener("change", apply);
  }
  onSettings(apply);
  apply();
}
