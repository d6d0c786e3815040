// What is building up beside a well: the charge of a back-to-back chain, and margin time.

import { formatNumber } from "../format.js";
import { t } from "../i18n.js";
import { fill, h } from "../ui/dom.js";

/** @import { Charge } from "../types/engine.js" */

export class PressureGauge {
  element = h("div", { class: "pressure" });
  /** The lines that breaking the chain would release. */
  surge = 0;
  #chain = 0;
  /** @type {number | undefined} */
  #margin;

  /**
   * Writes only on a change, so that it can be called every frame.
   * @param {Charge | undefined} charge
   * @param {number | undefined} margin in percent of the usual attack
   */
  update(charge, margin) {
    const [chain, surge] = [charge?.chain ?? 0, charge?.surge ?? 0];
    if (chain === this.#chain && surge === this.surge && margin === this.#margin) return;
    [this.#chain, this.surge, this.#margin] = [chain, surge, margin];
    /** @type {(classes: string, term: string, figure: string) => HTMLElement} */
    const reading = (classes, term, figure) =>
      h(
        "p",
        { class: classes, "data-term": term },
        h("span", null, t(`board.${term}`)),
        h("b", null, figure),
      );
    fill(
      this.element,
      surge > 0 && reading("charge surge", "surge", String(surge)),
      surge === 0 && chain > 0 && reading("charge", "chain", `×${chain}`),
      margin !== undefined && reading("margin", "margin", `×${formatNumber(margin / 100, 2)}`),
    );
  }
}
