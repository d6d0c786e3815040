// "Try it again": the position of one move to play, and the bot's opinion of each try.

import loadPractice, { Practice } from "../../pkg/practice.js";
import { runFrames } from "../board/stage.js";
import { BoardView } from "../board/view.js";
import { firstGameKeys } from "../game/key-hints.js";
import { studyBar, tool } from "../game/study-bar.js";
import { studyControls } from "../game/study-controls.js";
import { t } from "../i18n.js";
import { REST_MS } from "../input/menu-gamepad.js";
import { touchPad } from "../input/touch.js";
import { fill, h } from "../ui/dom.js";
import { useStrings } from "../ui/resources.js";
import { announce } from "../ui/toast.js";
import { mark, marksOn } from "./scene.js";
import { placeOf } from "./words.js";

/**
 * @import { Frame } from "../types/engine.js"
 * @import { Attempt, Spot } from "../types/review.js"
 *
 * @typedef {object} Options
 * @property {import("./reviewer.js").Findings} findings
 * @property {number} index of the move
 * @property {boolean} hold whether the game's rules have one
 * @property {import("./reviewer.js").Reviewer} reviewer
 * @property {AbortSignal} signal
 */

useStrings("practice");

/**
 * Takes the review's place on the page, and settles when the player goes back to it.
 * @param {HTMLElement} review
 * @param {Options} options
 */
export async function tryAgain(review, options) {
  await loadPractice();
  if (options.signal.aborted) return;
  const life = new AbortController();
  const signal = AbortSignal.any([options.signal, life.signal]);
  const root = /** @type {HTMLElement} */ (review.parentElement);
  const { element } = new Retry(root, () => life.abort(), { ...options, signal });
  review.hidden = true;
  root.append(element);
  root.focus();
  await new Promise((resolve) => signal.addEventListener("abort", resolve));
  element.remove();
  review.hidden = false;
}

class Retry {
  #engine = new Practice(0, performance.now());
  /** Counts the tries, so that a late opinion is not put on a later one. */
  #tries = 0;
  #view;
  #marks;
  #root;
  #leave;
  #options;

  /**
   * @param {HTMLElement} root
   * @param {() => void} leave
   * @param {Options} options
   */
  constructor(root, leave, options) {
    const { findings, index, hold, signal } = options;
    const { pending, back_to_back } = findings.scenes[index];
    this.#root = root;
    this.#leave = leave;
    this.#options = options;
    this.#view = new BoardView({ own: true, hold });
    this.#marks = marksOn(this.#view, 20);
    this.#engine.set_gravity(false, performance.now());

    const restart = () => this.#begin();
    const firstTool = tool("back", t("review.back"), leave);
    const controls = studyControls(this.#engine, {
      root,
      signal,
      firstTool,
      undo: restart,
      restart,
      playing: () => this.#isPlaying(),
    });
    const bar = studyBar(
      {
        title: t("review.try"),
        detail: placeOf(findings.moves[index], findings.moves),
        beforeDialog: () => controls.releaseAll(),
      },
      firstTool,
      tool("restart", t("practice.restart"), restart),
      tool("eye", t("review.try.show"), () => this.#showBetter()),
    );
    const facts = [
      pending > 0 && t("review.try.pending", { count: pending }),
      back_to_back && findings.aim === "attack" && t("review.try.chain"),
    ];
    const ask = h(
      "p",
      { class: "ask" },
      h("b", null, t("review.try.ask")),
      h("span", { class: "muted" }, facts.filter(Boolean).join(" ")),
    );
    const boards = h("div", { class: "boards" }, this.#view.element);
    this.element = h(
      "main",
      { class: "arena study review-retry" },
      bar,
      h("div", { class: "retry-body" }, ask, boards),
      h("div", { class: "foot" }, firstGameKeys({ hold }), touchPad(controls, boards, signal)),
    );
    this.#begin();
    runFrames(signal, (now) => this.#draw(now));
    signal.addEventListener("abort", () => {
      this.#view.dispose();
      this.#engine.free();
    });
  }

  #isPlaying() {
    return this.element.dataset.state === "playing";
  }

  #begin() {
    const { findings, index } = this.#options;
    this.#tries++;
    this.#engine.load(JSON.stringify(findings.scenes[index].position), 0, performance.now());
    Object.assign(this.element.dataset, { state: "playing", outcome: "" });
    if (this.#view.overlay.contains(document.activeElement)) this.#root.focus();
    fill(this.#view.overlay);
  }

  #showBetter() {
    const { better } = this.#options.findings.moves[this.#options.index];
    fill(this.#marks, better && mark(better, "better"));
    this.#begin();
  }

  /** @param {number} now */
  #draw(now) {
    const { position, pending } = this.#options.findings.scenes[this.#options.index];
    /** @type {Frame} */
    const { boards, events } = JSON.parse(this.#engine.frame(now));
    for (const board of boards) {
      // Practice makes up the pieces that the player had not seen yet.
      const drawn = board.figures.pieces + Number(!position.hold && Boolean(board.hold));
      this.#view.update({ ...board, next: position.queue.slice(1 + drawn), ripe: pending });
    }
    for (const event of events) this.#view.handle(event);
    this.#view.draw(now);

    const locked = events.find((event) => event.type === "locked");
    const spin = events.find((event) => event.type === "cleared")?.clear.spin ?? "none";
    if (locked && this.#isPlaying()) this.#judge({ ...locked.piece, spin });
  }

  /** @param {Spot} spot */
  async #judge(spot) {
    const { reviewer, index, signal } = this.#options;
    const { overlay } = this.#view;
    const number = this.#tries;
    const isCurrent = () => number === this.#tries && !signal.aborted;
    this.element.dataset.state = "over";
    this.#engine.release_all(performance.now());
    fill(this.#marks);
    const attempt = await reviewer.attempt(index, spot);
    if (!isCurrent()) return;
    this.element.dataset.outcome = attempt?.outcome ?? "";
    fill(overlay, this.#card(attempt));
    setTimeout(() => isCurrent() && overlay.querySelector("button")?.focus(), REST_MS);
  }

  /** @param {Attempt | null} attempt */
  #card(attempt) {
    const heading = t(`review.try.${attempt?.outcome ?? "not_allowed"}`);
    const reason = attempt && "reason" in attempt && attempt.reason;
    const why = reason && t(`review.reason.${reason}`);
    announce([heading, why].filter(Boolean).join(". "));
    /** @type {(label: string, onclick: () => void) => HTMLElement} */
    const button = (label, onclick) => h("button", { class: "button small", onclick }, label);
    const again = button(t("review.try.once_more"), () => this.#begin());
    const back = button(t("review.back"), this.#leave);
    const buttons = attempt?.outcome === "best" ? [back, again] : [again, back];
    buttons[0].classList.add("primary");
    const words = h("div", null, h("b", null, heading), why && h("p", null, why));
    return h("div", { class: "well-card" }, words, buttons);
  }
}
