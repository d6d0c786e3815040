// The colours of `css/tokens.css`, as a canvas needs them, and the style of the blocks.

import { theme } from "../settings/appearance.js";
import { onSettings, settings } from "../settings/store.js";

/** @typedef {ReturnType<typeof read>} Palette */

/** @type {Palette | undefined} */
let current;
/** Fetched only for those who have chosen one. @type {typeof import("./skins.js").SKINS | undefined} */
let skins;

onSettings((now, before) => {
  const looks = /** @type {const} */ (["skin", "ghost", "grid", "patterns"]);
  if (looks.some((name) => now[name] !== before[name])) current = undefined;
});

/** The same object until all must be painted anew: painters compare it with their last one. */
export function palette() {
  if (current?.theme !== theme()) current = read();
  return current;
}

/**
 * A reset of the graphics driver wipes canvases. When this one comes back, all are painted anew.
 * @param {HTMLCanvasElement} canvas
 */
export function repaintAfterReset(canvas) {
  canvas.addEventListener("contextrestored", () => {
    current = undefined;
  });
}

function read() {
  const { skin, ghost, grid, patterns } = settings();
  if (skin !== "joined" && !skins) {
    import("./skins.js").then(({ SKINS }) => {
      [skins, current] = [SKINS, undefined];
    }, console.warn);
  }
  const probe = document.body.appendChild(document.createElement("i"));
  probe.hidden = true;
  // A high-contrast theme would give every piece the colour of text.
  probe.style.setProperty("forced-color-adjust", "none");
  /** @param {string} name */
  const colour = (name) => {
    probe.style.color = `var(--${name})`;
    return getComputedStyle(probe).color;
  };
  const colours = {
    theme: theme(),
    settings: { ghost, grid, patterns },
    skin: skins?.[skin],
    well: colour("well"),
    grid: colour("well-rim"),
    flash: colour("flash"),
    ripe: colour("ripe"),
    /** By upper-case letter; `G` is garbage. @type {Record<string, string>} */
    pieces: Object.fromEntries(
      [..."IOTLJSZG"].map((kind) => [kind, colour(`piece-${kind.toLowerCase()}`)]),
    ),
  };
  probe.remove();
  return colours;
}
