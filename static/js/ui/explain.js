// Says what a term of the game means, in a note beside it. A term is an element with `data-term`.

import { t } from "../i18n.js";
import { h } from "./dom.js";
import { useStrings, useStyles } from "./resources.js";

useStyles("explain");
useStrings("terms");

const GAP = 8;
const [NARROWEST, WIDEST] = [140, 272];

/** @type {{ term: HTMLElement, life: AbortController } | undefined} */
let shown;

/**
 * The note stays until the pointer or the focus goes elsewhere, or a key is pressed.
 * @param {HTMLElement} term
 */
export function explain(term) {
  if (shown?.term === term || !term.isConnected) return;
  shown?.life.abort();
  const life = new AbortController();
  const { signal } = life;
  shown = { term, life };

  const attributes = { id: "explanation", role: "tooltip", popover: "manual" };
  const note = h("div", attributes, t(`term.${term.dataset.term}`));
  (term.closest("dialog, #screen > *") ?? document.body).append(note);
  note.showPopover();
  place(note, term.getBoundingClientRect(), term.closest(".side.left") !== null);
  term.setAttribute("aria-describedby", note.id);

  /** @param {Event} event */
  const leave = ({ target, type }) => {
    const within = target instanceof Node && (term.contains(target) || note.contains(target));
    if (!within || type === "keydown") life.abort();
  };
  for (const type of ["pointerover", "focusin", "keydown", "scroll"]) {
    document.addEventListener(type, leave, { signal, capture: true });
  }
  signal.addEventListener("abort", () => {
    shown = undefined;
    note.remove();
    term.removeAttribute("aria-describedby");
  });
}

/**
 * Over the term if there is room, and always on the screen.
 * @param {HTMLElement} note
 * @param {DOMRect} term
 * @param {boolean} leftwards away from a well that is to the term's right
 */
function place(note, term, leftwards) {
  if (leftwards)
    note.style.maxWidth = `${Math.min(Math.max(term.right - GAP, NARROWEST), WIDEST)}px`;
  const { offsetWidth: width, offsetHeight: height } = note;
  const left = leftwards ? term.right - width : term.left;
  const above = term.top - height - GAP;
  note.style.left = `${Math.max(GAP, Math.min(left, innerWidth - width - GAP))}px`;
  note.style.top = `${above > GAP ? above : term.bottom + GAP}px`;
}
