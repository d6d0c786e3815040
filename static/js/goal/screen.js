// The whole screen around a goal's board: its tools, the goal in words, the player's controls, and
// the card that ends an attempt.

import { firstGameKeys } from "../game/key-hints.js";
import { studyBar, tool } from "../game/study-bar.js";
import { studyControls, UNDO_KEYS } from "../game/study-controls.js";
import { errorText, t } from "../i18n.js";
import { REST_MS } from "../input/menu-gamepad.js";
import { touchPad } from "../input/touch.js";
import { fill, h } from "../ui/dom.js";
import { setTitle } from "../ui/page.js";
import { useStrings } from "../ui/resources.js";
import { announce, toast } from "../ui/toast.js";
import { GoalBoard, loadGoalBoard } from "./board.js";
import { solve } from "./solver.js";
import { goalText } from "./words.js";

/**
 * @import { Effect } from "../types/engine.js"
 * @import { Standing, Task } from "../types/goal.js"
 * @import { Children } from "../ui/dom.js"
 *
 * @typedef {object} Options
 * @property {Task} task without a `solution`, Hint and Show me search for one
 * @property {string} title
 * @property {Children} [detail] beside the title
 * @property {string} [back] the address that the way out leads to
 * @property {string} [heading] in place of the goal's own words
 * @property {Children} [notes] under the goal
 * @property {Children} [tools] after the usual ones
 * @property {{ label: string, go: () => void }} [next] offered when an attempt ends
 * @property {(help: "undo" | "hint" | "show") => void} [onHelp] a retry after a lock is an `undo`
 * @property {(standing: Standing) => Children | void} [onOutcome] hears the end of each attempt of
 *   the player's own, and may add to the card
 * @property {(standing: Standing) => void} [onChange]
 * @property {(event: Effect) => void} [onEvent]
 */

useStrings("practice");

/**
 * Throws if the task cannot be played.
 * @param {Pick<import("../router.js").Visit, "root" | "signal">} visit
 * @param {Options} options
 * @returns {Promise<GoalBoard | undefined>} none if the player has left meanwhile
 */
export async function mountGoalScreen({ root, signal }, options) {
  await loadGoalBoard();
  return signal.aborted ? undefined : new GoalScreen(root, signal, options).board;
}

class GoalScreen {
  #progress = h("p", { class: "goal-progress" });
  #hintButton = tool("help", t("goal.hint"), () => this.#toggleHint());
  #focusTimer = 0;
  #searching = false;
  #root;
  #signal;
  #options;
  #hasSolution;

  /**
   * @param {HTMLElement} root
   * @param {AbortSignal} signal
   * @param {Options} options
   */
  constructor(root, signal, options) {
    const { task, title, detail, back, heading, notes, tools, onEvent } = options;
    this.#root = root;
    this.#signal = signal;
    this.#options = options;
    this.#hasSolution = Boolean(task.solution);
    const onChange = this.#draw.bind(this);
    this.board = new GoalBoard(task, { signal, onChange, onEvent });

    const [undo, restart] = [() => this.#goBack("undo"), () => this.#goBack("retry")];
    const firstTool = tool("undo", t("practice.undo"), undo, UNDO_KEYS);
    const controls = studyControls(this.board.attempt, {
      root,
      signal,
      firstTool,
      undo,
      restart,
      playing: () => this.element.dataset.state === "playing",
    });
    this.#hintButton.ariaPressed = "false";
    this.element = h(
      "main",
      { class: "arena study goal-screen", "data-state": "playing" },
      studyBar(
        { title, detail, back, beforeDialog: () => controls.releaseAll() },
        firstTool,
        tool("restart", t("practice.restart"), restart),
        this.#hintButton,
        tool("eye", t("goal.show"), () => this.#show()),
        tools,
      ),
      h(
        "div",
        { class: "goal-body" },
        h(
          "section",
          { class: "goal-brief panel" },
          h("h2", null, heading ?? goalText(task.goal)),
          this.#progress,
          notes,
        ),
        this.board.element,
      ),
      h(
        "div",
        { class: "foot" },
        firstGameKeys({ hold: true }),
        touchPad(controls, this.board.element, signal),
      ),
    );
    setTitle(title);
    root.append(this.element);
  }

  /** @param {"undo" | "retry"} how */
  #goBack(how) {
    if (this.board.standing().moves.length > 0) this.#options.onHelp?.("undo");
    this.board[how]();
  }

  async #show() {
    if (!(await this.#findSolution())) return;
    this.#options.onHelp?.("show");
    this.board.show();
  }

  async #toggleHint() {
    const on = this.#hintButton.ariaPressed !== "true";
    if (on) {
      if (!(await this.#findSolution())) return;
      this.#options.onHelp?.("hint");
      // A hint is the solution's next move, so go back to where the player left the solution.
      while (!this.board.standing().hint && this.board.standing().moves.length > 0)
        this.board.undo();
    }
    this.#hintButton.ariaPressed = String(on);
    this.board.hint(on);
  }

  async #findSolution() {
    if (this.#hasSolution || this.#searching) return this.#hasSolution;
    this.#searching = true;
    toast(t("goal.searching"));
    try {
      const found = await solve(this.#options.task, this.#signal);
      if (found.answer === "found") {
        this.board.setSolution(found.moves);
        this.#hasSolution = true;
      }
      toast(t(`goal.${found.answer}`));
    } catch (error) {
      if (!this.#signal.aborted) toast(errorText(error));
    }
    this.#searching = false;
    return this.#hasSolution;
  }

  /** @param {Standing} standing */
  #draw(standing) {
    const { outcome, done, total, pieces_left, showing } = standing;
    fill(
      this.#progress,
      total > 1 && h("b", { "data-stat": "done" }, `${done} / ${total}`),
      h("span", { "data-stat": "pieces_left" }, t("goal.pieces_left", { count: pieces_left })),
    );
    this.element.dataset.state = outcome ? "over" : "playing";
    this.element.dataset.outcome = outcome && showing ? "shown" : (outcome ?? "");
    clearTimeout(this.#focusTimer);
    if (this.board.overlay.contains(document.activeElement)) this.#root.focus();
    fill(this.board.overlay, outcome && this.#card(standing));
    this.#options.onChange?.(standing);
  }

  /** @param {Standing} standing of an attempt that has ended */
  #card(standing) {
    const { next, onOutcome } = this.#options;
    const outcome = standing.showing ? "shown" : standing.outcome;
    /** @type {(label: string, onclick: () => unknown) => HTMLButtonElement} */
    const button = (label, onclick) => h("button", { class: "button small", onclick }, label);
    const retry = button(t(outcome === "shown" ? "goal.your_turn" : "goal.retry"), () =>
      this.board.retry(),
    );
    const onward = next && button(next.label, next.go);
    const show = outcome === "failed" && button(t("goal.show"), () => this.#show());
    const first = outcome === "solved" && onward ? onward : retry;
    first.classList.add("primary");
    const extra = standing.showing ? undefined : onOutcome?.(standing);
    const words = h("div", null, h("b", null, t(`goal.${outcome}`)), extra ?? null);
    announce([...words.childNodes].map((node) => node.textContent).join(" "));
    this.#focusTimer = setTimeout(() => first.focus(), REST_MS);
    return h("div", { class: "well-card" }, words, first, show, first === retry ? onward : retry);
  }
}
