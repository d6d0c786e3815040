// While it is switched on: whether a perfect clear can be made from here, and where the next piece goes.

import { Outline } from "../../goal/outline.js";
import { perfectClear, perfectClearHeights } from "../../goal/solver.js";
import { errorText, t } from "../../i18n.js";
import { placementCode } from "../../progress/mistakes.js";
import { loadCode } from "../../router.js";
import { openDialog } from "../../ui/dialog.js";
import { fill, h } from "../../ui/dom.js";
import { useStrings } from "../../ui/resources.js";
import { toast } from "../../ui/toast.js";

/**
 * @import { BoardFrame, Frame } from "../../types/engine.js"
 * @import { Move } from "../../types/goal.js"
 */

useStrings("goal");

export class PerfectClearGuide {
  element = h("div", { class: "solver-line", hidden: true });
  #words = h("span", { role: "status" });
  #watchButton = h(
    "button",
    { class: "button small", onclick: () => this.#watch() },
    t("goal.show"),
  );
  /** The moves that are left of the solution on show. @type {Move[]} */
  #plan = [];
  #search = new AbortController();
  /** The board that the words and the plan are about. @type {BoardFrame | undefined} */
  #board;
  #game;
  #outline;

  /**
   * @param {import("./game.js").PracticeGame} game
   * @param {import("../../board/view.js").BoardView} view
   * @param {AbortSignal} signal
   */
  constructor(game, view, signal) {
    this.#game = game;
    this.#outline = new Outline(view);
    this.element.append(this.#words, this.#watchButton);
    signal.addEventListener("abort", () => this.#search.abort());
  }

  /** @returns {boolean} whether it is now on */
  toggle() {
    this.element.hidden = !this.element.hidden;
    this.#board = undefined;
    this.#search.abort();
    this.#say("", []);
    return !this.element.hidden;
  }

  /** @param {Frame} frame */
  follow({ boards: [board], events }) {
    const before = this.#board;
    if (this.element.hidden || (before && summary(before) === summary(board))) return;
    this.#board = board;
    // Another search might find another solution, so the plan stays for as long as it is followed.
    const locked = events.flatMap((event) => (event.type === "locked" ? [event.piece] : []));
    const held = events.some(({ type }) => type === "held");
    const rest = this.#plan.slice(locked.length);
    const followed =
      (held || locked.length > 0) &&
      rest.length > 0 &&
      locked.every((piece, index) => placementCode(piece) === placementCode(this.#plan[index])) &&
      (!board.hold_used || rest[0].kind === board.piece?.kind);
    if (followed) this.#showPlan(rest);
    else this.#ask(board);
  }

  /** @param {BoardFrame} board */
  async #ask(board) {
    this.#search.abort();
    this.#search = new AbortController();
    const { signal } = this.#search;
    const position = this.#game.positionAhead();
    const say = (/** @type {string} */ text) => this.#say(text, [], true);
    try {
      say(t("goal.searching"));
      const heights = board.ending ? [] : await perfectClearHeights(position, signal);
      let none = "";
      for (const lines of heights) {
        const found = await perfectClear({ position, holdUsed: board.hold_used, lines }, signal);
        if (found.answer === "found") return this.#showPlan(found.moves);
        if (found.answer === "unknown")
          return this.#say(`${none} ${t("solver.unknown", { count: lines })}`, []);
        none = t("solver.none", { count: lines });
        say(`${none} ${t("goal.searching")}`);
      }
      this.#say(none || t("solver.out_of_reach"), []);
    } catch (error) {
      if (!signal.aborted) this.#say(errorText(error), []);
    }
  }

  /** @param {Move[]} moves */
  #showPlan(moves) {
    const order = moves.map(({ kind }) => kind).join(" ");
    const hold = moves[0].kind === this.#board?.piece?.kind ? "" : t("solver.hold");
    this.#say(`${t("solver.found", { count: moves.length, order })} ${hold}`, moves);
  }

  /**
   * @param {string} text
   * @param {Move[]} plan
   */
  #say(text, plan, busy = false) {
    this.#plan = plan;
    this.#outline.show(plan.slice(0, 1));
    this.#watchButton.hidden = plan.length === 0;
    this.element.ariaBusy = String(busy);
    fill(this.#words, text.trim());
  }

  /** Plays the plan on a board of its own, so that the player's game stays as it is. */
  async #watch() {
    this.#game.wait();
    const [solution, position] = [this.#plan, this.#game.positionAhead()];
    try {
      const { GoalBoard, loadGoalBoard } = await loadCode(() => import("../../goal/board.js"));
      await loadGoalBoard();
      if (!this.element.isConnected) return;
      const life = new AbortController();
      const board = new GoalBoard({ ...position, goal: { type: "perfect_clear" }, solution }, life);
      const again = h(
        "button",
        { class: "button", onclick: () => board.show() },
        t("solver.again"),
      );
      const dialog = openDialog(
        { title: t("callout.perfect"), class: "solution" },
        board.element,
        again,
      );
      dialog.addEventListener("close", () => life.abort());
      this.#search.signal.addEventListener("abort", () => life.abort());
      board.show();
    } catch (error) {
      toast(errorText(error));
    }
  }
}

/** @param {BoardFrame} board */
function summary({ rows, piece, hold, hold_used, next }) {
  return `${rows} ${piece?.kind} ${hold} ${hold_used} ${next}`;
}
