// The field in the editor, painted by pointer, keyboard or gamepad.

import { COLUMNS } from "../../board/well.js";
import { t } from "../../i18n.js";
import { h } from "../../ui/dom.js";
import { useStrings } from "../../ui/resources.js";

useStrings("practice");

const EMPTY = ".";
/** The least height. A higher stack gets more rows. */
const ROWS = 20;
/** @type {Record<string, number>} */
const ARROWS = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -COLUMNS, ArrowDown: COLUMNS };

/** @param {string} mark */
export function nameOf(mark) {
  return mark === EMPTY
    ? t("practice.empty")
    : mark === "G"
      ? t("practice.garbage")
      : mark.toUpperCase();
}

/** The cells. A stroke that starts on an empty cell paints, and one that starts on a filled cell erases. */
export class Grid {
  brush = "G";
  /** Top row first. @type {HTMLButtonElement[]} */
  #cells;
  /** What the stroke under way writes. @type {string | null} */
  #stroke = null;

  /** @param {string[]} rows bottom first */
  constructor(rows) {
    const height = Math.max(ROWS, rows.length);
    this.#cells = Array.from({ length: height * COLUMNS }, () =>
      h("button", { type: "button", tabindex: -1 }),
    );
    this.#cells.forEach((cell, index) => {
      this.#write(cell, rows[height - 1 - Math.floor(index / COLUMNS)]?.[index % COLUMNS] ?? EMPTY);
    });
    this.#cells[(height - 1) * COLUMNS].tabIndex = 0;
    this.element = h(
      "div",
      {
        class: "field-cells",
        role: "group",
        "aria-label": t("practice.cells"),
        "--rows": height,
        onpointerdown: (event) => this.#begin(event),
        onpointermove: (event) => this.#drag(event),
        onlostpointercapture: () => {
          this.#stroke = null;
        },
        // A click with no pointer behind it comes from the keyboard or a screen reader.
        onclick: ({ detail, target }) =>
          detail === 0 && this.#write(target, this.#opposite(target)),
        onkeydown: (event) => this.#move(event),
      },
      this.#cells,
    );
  }

  /** Bottom first, as far as the stack goes. */
  rows() {
    const marks = this.#cells.map((cell) => cell.value).join("");
    const rows = marks.match(new RegExp(`.{${COLUMNS}}`, "g"))?.reverse() ?? [];
    return rows.slice(0, rows.findLastIndex((row) => row !== EMPTY.repeat(COLUMNS)) + 1);
  }

  clear() {
    for (const cell of this.#cells) this.#write(cell, EMPTY);
  }

  /** @param {HTMLButtonElement} cell */
  #opposite(cell) {
    return cell.value === EMPTY ? this.brush : EMPTY;
  }

  /**
   * @param {HTMLButtonElement} cell
   * @param {string} mark
   */
  #write(cell, mark) {
    const index = this.#cells.indexOf(cell);
    if (index < 0) return;
    const row = this.#cells.length / COLUMNS - Math.floor(index / COLUMNS);
    cell.value = mark;
    cell.ariaLabel = t("practice.cell", { row, column: (index % COLUMNS) + 1, mark: nameOf(mark) });
    cell.style.setProperty("--block", mark === EMPTY ? null : `var(--piece-${mark.toLowerCase()})`);
  }

  /** @param {PointerEvent} event */
  #begin(event) {
    if (!(event.target instanceof HTMLButtonElement)) return;
    this.#stroke = this.#opposite(event.target);
    this.element.setPointerCapture(event.pointerId);
    this.#drag(event);
  }

  /** @param {PointerEvent} event */
  #drag(event) {
    if (!this.#stroke) return;
    // A quick hand skips cells between two events.
    for (const { clientX, clientY } of [...(event.getCoalescedEvents?.() ?? []), event]) {
      const cell = document.elementFromPoint(clientX, clientY);
      if (cell instanceof HTMLButtonElement) this.#write(cell, this.#stroke);
    }
  }

  /** @param {KeyboardEvent} event */
  #move(event) {
    if (!(event.key in ARROWS && event.target instanceof HTMLButtonElement)) return;
    event.preventDefault();
    const next = this.#cells[this.#cells.indexOf(event.target) + ARROWS[event.key]];
    if (!next) return;
    for (const cell of this.#cells) cell.tabIndex = cell === next ? 0 : -1;
    next.focus();
  }
}
