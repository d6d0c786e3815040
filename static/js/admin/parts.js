// What several tabs show: a titled panel, a long list that comes in pages, and lines of chat.

import { errorText, t } from "../i18n.js";
import { h } from "../ui/dom.js";
import { toast } from "../ui/toast.js";
import { moment } from "./time.js";

/** @import { Children } from "../ui/dom.js" */

/**
 * @param {string} title
 * @param {Children[]} content
 */
export function panel(title, ...content) {
  const attributes = { class: "panel stack", "aria-label": title, "data-key": title };
  return h("section", attributes, h("h2", null, title), ...content);
}

/**
 * @param {Children[]} rows
 * @param {string} empty
 */
export function list(rows, empty) {
  if (rows.length === 0) return h("p", { class: "muted" }, empty);
  return h("ul", { class: "admin-list" }, ...rows);
}

/**
 * @param {string} label
 * @param {() => unknown} onclick
 * @param {string} [style]
 */
export function smallButton(label, onclick, style = "") {
  const attributes = { type: "button", class: `button small ${style}`, "data-key": label };
  return h("button", { ...attributes, onclick }, label);
}

/**
 * A list that the server gives newest first. Loading it again fetches as many pages as are on show.
 * @template Item
 */
export class Pages {
  /** @type {Item[]} */
  items = [];
  #pages = 1;
  #loads = 0;
  #size;
  #fetch;

  /**
   * @param {number} size of a full page
   * @param {(last?: Item) => Promise<Item[]>} fetch gives the page after `last`
   */
  constructor(size, fetch) {
    this.#size = size;
    this.#fetch = fetch;
  }

  async load() {
    const turn = ++this.#loads;
    /** @type {Item[]} */
    const items = [];
    for (let page = 0; page < this.#pages && items.length === page * this.#size; page += 1) {
      items.push(...(await this.#fetch(items.at(-1))));
    }
    if (turn === this.#loads) this.items = items;
  }

  /** @param {() => unknown} draw */
  moreButton(draw) {
    const more = () => {
      this.#pages += 1;
      this.load().then(draw, (error) => toast(errorText(error)));
    };
    return this.items.length === this.#pages * this.#size && smallButton(t("admin.older"), more);
  }
}

/**
 * @param {import("../types/api.js").SpokenLine[]} lines oldest first
 * @param {{ player?: string, line?: number | null }} marked
 */
export function chatLines(lines, { player, line } = {}) {
  const rows = lines.map(({ room, id, name, text, to_team, at_micros, player: speaker }, index) => [
    room !== lines[index - 1]?.room &&
      h("p", { class: "eyebrow" }, `${room} · ${moment(at_micros / 1000)}`),
    h(
      "p",
      { class: id === line ? "named" : speaker === player ? "accused" : "other" },
      h("bdi", null, name),
      to_team && ` (${t("admin.to_team")})`,
      " ",
      h("span", { dir: "auto" }, text),
    ),
  ]);
  const region = { class: "admin-chat", role: "group", tabindex: 0, "aria-label": t("admin.chat") };
  return h("div", region, h("div", null, ...rows));
}
