// The dialog in which a position is drawn: cells by pointer or keyboard, hold and queue as letters.

import { t } from "../../i18n.js";
import { field, select } from "../../ui/controls.js";
import { openDialog } from "../../ui/dialog.js";
import { h } from "../../ui/dom.js";
import { useStrings } from "../../ui/resources.js";
import { Grid, nameOf } from "./grid.js";
import { openShareDialog } from "./share-goal.js";

useStrings("practice");

/** @import { Position } from "../../types/engine.js" */

const KINDS = /** @type {const} */ (["I", "O", "T", "J", "L", "S", "Z"]);
const MAX_QUEUE = 300;

export class Editor {
  /** A drawing that was closed without Play, and the position that it began from. */
  #draft = { from: "", drawing: /** @type {Position | undefined} */ (undefined) };
  #play;

  /** @param {(position: Position) => void} play */
  constructor(play) {
    this.#play = play;
  }

  /** @param {Position} position */
  open(position) {
    const from = JSON.stringify(position);
    const draft = from === this.#draft.from ? this.#draft.drawing : undefined;
    const form = editorForm(draft ?? position);
    let played = false;
    form.element.addEventListener("submit", () => {
      played = true;
      this.#play(form.read());
    });
    const options = { title: t("practice.edit_title"), class: "editor", keepOpen: true };
    openDialog(options, form.element).addEventListener("close", () => {
      this.#draft = { from, drawing: played ? undefined : form.read() };
    });
  }
}

/** @param {Position} position */
function editorForm({ rows, hold, queue }) {
  const grid = new Grid(rows);
  const letters = h("input", {
    value: queue,
    maxlength: MAX_QUEUE,
    pattern: "[IOTJLSZiotjlsz ,]*",
    title: t("practice.queue_hint"),
    autocapitalize: "characters",
    spellcheck: "false",
  });
  /** @type {[Position["hold"], string][]} */
  const options = [null, ...KINDS].map((kind) => [kind, kind ?? t("practice.no_hold")]);
  const held = select({
    label: t("board.hold"),
    options,
    value: hold,
    onChange: (kind) => {
      hold = kind;
    },
  });
  const clear = () => {
    grid.clear();
    [letters.value, held.selectedIndex, hold] = ["", 0, null];
  };
  /** @returns {Position} */
  const read = () => ({
    rows: grid.rows(),
    hold,
    queue: letters.value.toUpperCase().replace(/[ ,]/g, ""),
  });
  const share = () => letters.reportValidity() && openShareDialog(read());
  return {
    read,
    element: h(
      "form",
      { method: "dialog" },
      grid.element,
      h(
        "div",
        { class: "stack" },
        brushes(grid),
        field(t("practice.queue"), letters, t("practice.queue_hint")),
        field(t("board.hold"), held),
        h("button", { class: "button primary" }, t("common.play")),
        h("button", { type: "button", class: "button", onclick: share }, t("share_goal.title")),
        h("button", { type: "button", class: "button", onclick: clear }, t("practice.clear")),
      ),
    ),
  };
}

/** @param {Grid} grid */
function brushes(grid) {
  const swatches = ["G", ...KINDS].map((mark) => {
    const onchange = () => {
      grid.brush = mark;
    };
    const input = h("input", {
      type: "radio",
      name: "brush",
      checked: mark === grid.brush,
      "aria-label": nameOf(mark),
      onchange,
    });
    return h(
      "label",
      { "--block": `var(--piece-${mark.toLowerCase()})` },
      input,
      mark === "G" ? "" : mark,
    );
  });
  return h(
    "div",
    { class: "field", role: "radiogroup", "aria-label": t("practice.brush") },
    h("span", null, t("practice.brush")),
    h("div", { class: "brushes" }, swatches),
    h("span", { class: "hint" }, t("practice.brush_hint")),
  );
}
