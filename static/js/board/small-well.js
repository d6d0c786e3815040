// An opponent in a crowd, or on a phone: the stack in flat colour, with a name.

import { t } from "../i18n.js";
import { h, setText } from "../ui/dom.js";
import { icon } from "../ui/icons.js";
import { teamMark } from "../ui/team-mark.js";
import { palette } from "./palette.js";
import { Surface } from "./surface.js";
import { COLUMNS } from "./well.js";

/**
 * @import { BoardFrame } from "../types/engine.js"
 * @typedef {{ name: string, bot?: boolean, team?: number, note?: string }} Label `note` names any handicaps
 */

export class SmallWell {
  /** @type {BoardFrame | undefined} */
  board;
  #surface = new Surface((context, width, height) => this.#paint(context, width, height));
  #place = h("b", { class: "place" });
  #away = h("span", { class: "spinner", role: "img", "aria-label": t("lobby.away") });
  #picture = "";

  /**
   * @param {Label} label
   * @param {() => void} onclick
   */
  constructor({ name, bot, team, note }, onclick) {
    const title = [bot ? `${name} (${t("common.bot")})` : name, note].filter(Boolean).join(" · ");
    this.meter = h(
      "span",
      { class: "glass" },
      this.#surface.canvas,
      note && h("span", { class: "note" }, note),
      this.#place,
    );
    this.element = h(
      "button",
      { type: "button", class: "small-well", "data-team": team, title, onclick },
      this.meter,
      h("span", { class: "name" }, teamMark(team), bot && icon("bot"), name),
    );
  }

  /** @param {BoardFrame} board */
  update(board) {
    this.board = board;
    this.#picture = `${board.rows} ${board.piece?.cells} ${board.ripe + board.ripening}`;
    this.element.classList.toggle("danger", board.danger);
  }

  /** @param {number} place below 1 for none yet */
  fall(place) {
    this.element.classList.add(place === 1 ? "winner" : "fallen");
    setText(this.#place, place > 0 ? String(place) : "×");
  }

  /** @param {boolean} away its player has lost their connection */
  showAway(away) {
    if (away) this.meter.append(this.#away);
    else this.#away.remove();
  }

  draw() {
    this.#surface.draw(this.#picture);
  }

  dispose() {
    this.#surface.dispose();
  }

  /**
   * @param {CanvasRenderingContext2D} context
   * @param {number} width
   * @param {number} height
   */
  #paint(context, width, height) {
    if (!this.board) return;
    const { rows, piece, ripe, ripening } = this.board;
    const colours = palette();
    const size = width / COLUMNS;
    const seam = size >= 8 ? 1 : 0;
    /** @param {number} cells */
    const edge = (cells) => Math.round(cells * size);
    /** @type {(kind: string, x: number, y: number) => void} */
    const cell = (kind, x, y) => {
      context.fillStyle = colours.pieces[kind];
      context.fillRect(
        edge(x),
        height - edge(y + 1),
        edge(x + 1) - edge(x) - seam,
        edge(y + 1) - edge(y) - seam,
      );
    };
    rows.forEach((row, y) => {
      [...row.toUpperCase()].forEach((kind, x) => {
        if (kind !== ".") cell(kind, x, y);
      });
    });
    if (piece) for (const [x, y] of piece.cells) cell(piece.kind, x, y);
    context.fillStyle = colours.ripe;
    context.fillRect(0, height, Math.ceil(size / 3), -edge(ripe + ripening));
  }
}
