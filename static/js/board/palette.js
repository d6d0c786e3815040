// The colours of `css/tokens.css`, as a canvas needs them.

import { theme } from "../settings/appearance.js";
import { settings } from "../settings/store.js";

/** @typedef {ReturnType<typeof read>} Palette */

/** @type {Palette | undefined} */
let current;

/** The same object until all must be painted anew: painters compare it with their last one. */
export function palette() {
  const { patterns } = settings();
  if (current?.theme !== theme() || current.patterns !== patterns) current = read(patterns);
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

/** @param {boolean} patterns */
function read(patterns) {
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
    patterns,
    well: colour("well"),
    grid: colour("well-grid"),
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
