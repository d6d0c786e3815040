// The colours of `css/tokens.css`, as a canvas needs them.

import { theme } from "../settings/appearance.js";
import { settings } from "../settings/store.js";

/** @typedef {ReturnType<typeof read>} Palette */

/** @type {Palette | undefined} */
let current;

/** The same object until the theme or the patterns setting changes. */
export function palette() {
  const { patterns } = settings();
  if (current?.theme !== theme() || current.patterns !== patterns) current = read(patterns);
  return current;
}

/** @param {boolean} patterns */
function read(patterns) {
  const probe = document.body.appendChild(document.createElement("i"));
  /** @param {string} name */
  const colour = (name) => {
    probe.hidden = true;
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
