// A room's chat: a panel in the lobby, and a drawer during a match.

import { t } from "../i18n.js";
import { iconButton } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { toast } from "../ui/toast.js";

/**
 * @import { RoomLink } from "../net/room-link.js"
 * @import { ChatLine } from "../types/engine.js"
 */

const LINES_KEPT = 100;
const MAX_LENGTH = 200;

/** Members whose messages this player has chosen not to see. @type {Set<string>} */
const ignored = new Set();

/** @type {(link: RoomLink, member: number) => string} */
const tag = (link, member) => `${link.room?.code} ${member}`;

/**
 * @param {RoomLink} link
 * @param {number} member
 */
export function isIgnored(link, member) {
  return ignored.has(tag(link, member));
}

/**
 * @param {RoomLink} link
 * @param {number} member
 * @param {boolean} on
 */
export function ignore(link, member, on) {
  ignored[on ? "add" : "delete"](tag(link, member));
}

export class Chat {
  /** Opens and closes the drawer. */
  button = iconButton("chat", t("chat.title"), () => this.#open(Boolean(this.#element.hidden)));
  #log = h("div", {
    class: "log",
    role: "log",
    tabindex: 0,
    "aria-label": t("chat.title"),
    "data-empty": t("chat.empty"),
  });
  #input = h("input", {
    maxlength: MAX_LENGTH,
    placeholder: t("chat.placeholder"),
    "aria-label": t("chat.placeholder"),
    autocomplete: "off",
    enterkeyhint: "send",
  });
  #element;
  #floating = false;

  /** @param {RoomLink} link */
  constructor(link) {
    /** @param {SubmitEvent} event */
    const onsubmit = (event) => {
      event.preventDefault();
      const text = this.#input.value.trim();
      if (text) link.send({ type: "chat", text });
      this.#input.value = "";
      // In a match, the keys go back to the board.
      if (this.#floating) this.#input.blur();
    };
    this.#element = h(
      "section",
      { class: "panel chat" },
      h("h2", { class: "eyebrow" }, t("chat.title")),
      this.#log,
      h(
        "form",
        { class: "joined", onsubmit },
        this.#input,
        h("button", { class: "button" }, t("chat.send")),
      ),
    );
    this.#input.addEventListener("keydown", ({ key, isComposing }) => {
      if (key === "Escape" && !isComposing && this.#floating) this.#open(false);
    });
    this.button.hidden = true;
    link.on(
      "chat",
      (line) => isIgnored(link, line.member) || this.#add(line, line.member === link.room?.you),
    );
  }

  /** @param {HTMLElement} slot */
  dock(slot) {
    this.#floating = false;
    slot.append(this.#element);
    this.#element.hidden = false;
    this.button.hidden = true;
    this.#log.scrollTop = this.#log.scrollHeight;
  }

  /** @param {HTMLElement} over */
  float(over) {
    if (this.#floating) return;
    this.#floating = true;
    over.append(this.#element);
    this.button.hidden = false;
    this.#open(false);
  }

  /** @param {boolean} open */
  #open(open) {
    this.#element.hidden = !open;
    this.button.ariaExpanded = String(open);
    this.button.classList.remove("unread");
    this.#log.scrollTop = this.#log.scrollHeight;
    if (open) this.#input.focus();
    else this.#input.blur();
  }

  /**
   * @param {ChatLine} line
   * @param {boolean} own
   */
  #add({ name, text }, own) {
    const log = this.#log;
    const atEnd = log.scrollHeight - log.scrollTop - log.clientHeight < 8;
    log.append(
      h("p", { class: own && "own" }, h("bdi", null, name), " ", h("span", { dir: "auto" }, text)),
    );
    if (log.childElementCount > LINES_KEPT) log.firstElementChild?.remove();
    if (atEnd || own) log.scrollTop = log.scrollHeight;
    if (this.#element.hidden) this.button.classList.add("unread");
    // On a phone, the lobby's chat lies below the fold.
    else if (log.getBoundingClientRect().top > innerHeight) toast(`${name}: ${text}`);
  }
}
