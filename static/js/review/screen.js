// The review of a replay: progress while the worker judges, and then the game move by move.

import { runFrames } from "../board/stage.js";
import { formatNumber } from "../format.js";
import { studyBar, tool } from "../game/study-bar.js";
import { errorText, t } from "../i18n.js";
import { absolute, loadCode, navigate, refresh, rewriteAddress } from "../router.js";
import { iconButton, select } from "../ui/controls.js";
import { isDialogOpen } from "../ui/dialog.js";
import { fill, h, setText } from "../ui/dom.js";
import { setTitle } from "../ui/page.js";
import { useStrings, useStyles } from "../ui/resources.js";
import { copyText } from "../ui/share.js";
import { announce, toast } from "../ui/toast.js";
import { moveCard } from "./card.js";
import { Graph } from "./graph.js";
import { keep, ownSeat } from "./keeping.js";
import { Reviewer } from "./reviewer.js";
import { SceneView } from "./scene.js";
import { lists, overview } from "./summary.js";

/**
 * @import { Recording } from "../recording.js"
 * @import { Findings } from "./reviewer.js"
 * @typedef {{ root: HTMLElement, query: URLSearchParams, signal: AbortSignal, id?: string }} Visit
 *   a replay from a file has no `id`
 */

useStyles("replay");
useStyles("review");
useStrings("replay");
useStrings("review");

/** Browsers limit how often a page may rewrite its address. */
const ADDRESS_DELAY_MS = 200;

/**
 * @param {Recording} recording
 * @param {Visit} visit
 */
export function showReview(recording, visit) {
  new ReviewScreen(recording, visit).run();
}

class ReviewScreen {
  #body = h("div", { class: "review-body" });
  #progress = h("progress", { "aria-label": t("review.working") });
  #count = h("p", { class: "muted" }, "\u00a0");
  /** The move on show. @type {import("../types/review.js").Move | undefined} */
  #move;
  #addressTimer = 0;
  #recording;
  #visit;
  #seat;
  #reviewer;
  #element;

  /**
   * @param {Recording} recording
   * @param {Visit} visit
   */
  constructor(recording, visit) {
    const { players, mode } = recording.summary;
    const asked = Number(visit.query.get("seat")) - 1;
    this.#recording = recording;
    this.#visit = visit;
    this.#seat = asked in players ? asked : (ownSeat(recording.summary) ?? 0);
    this.#reviewer = new Reviewer(({ done, pieces }) => {
      Object.assign(this.#progress, { max: pieces, value: done });
      setText(this.#count, t("replay.piece", { placed: done, pieces }));
    }, visit.signal);

    const bar = studyBar(
      {
        title: t("review.title"),
        detail: [h("b", null, t(`mode.${mode}`)), this.#player()],
        beforeDialog: () => {},
      },
      visit.id && tool("link", t("replay.copy_moment"), () => copyText(absolute(this.#address()))),
      tool("play", t("replay.watch"), () => this.#watch()),
    );
    this.#element = h("main", { class: "arena study review" }, bar, this.#body);
    setTitle(`${t(`mode.${mode}`)} · ${t("review.title")}`);
    visit.root.append(this.#element);
    visit.signal.addEventListener("abort", () => clearTimeout(this.#addressTimer));
  }

  async run() {
    const { summary, file } = this.#recording;
    this.#notice(h("h2", null, t("review.working")), this.#progress, this.#count);
    try {
      const findings = await this.#reviewer.review(file, this.#seat);
      if (findings.moves.length === 0) return this.#notice(h("h2", null, t("review.no_pieces")));
      this.#show(findings);
      announce(`${t("review.accuracy")} ${formatNumber(findings.accuracy ?? 0, 1)}%`);
      const { id } = this.#visit;
      if (id && this.#seat === ownSeat(summary)) await keep(id, summary, findings, this.#reviewer);
    } catch (error) {
      const mayPass = /** @type {{ code?: string }} */ (error).code !== "not_reviewable";
      this.#notice(
        h("h2", { role: "alert" }, errorText(error)),
        mayPass && h("button", { class: "button primary", onclick: refresh }, t("common.retry")),
      );
    }
  }

  /** @param {import("../ui/dom.js").Children[]} content */
  #notice(...content) {
    fill(this.#body, h("div", { class: "review-notice" }, ...content));
  }

  /** The player's name, or a choice of players. */
  #player() {
    const names = this.#recording.summary.players.map(({ name }) => name);
    if (names.length === 1) return h("bdi", { class: "who" }, names[0]);
    return select({
      label: t("review.player"),
      options: [...names.entries()],
      value: this.#seat,
      onChange: (seat) => navigate(`${this.#path()}review&seat=${seat + 1}`, { replace: true }),
    });
  }

  /** @param {Findings} findings */
  #show(findings) {
    const { moves, moments, scenes } = findings;
    const { query, signal } = this.#visit;
    const [blank] = this.#recording.frame(0).boards;
    const scene = new SceneView(blank, this.#recording.summary.hold);
    const card = h("section", { class: "review-card panel", "aria-live": "polite" });
    let shown = 0;

    /** @param {number} index */
    const show = (index) => {
      if (!(index in moves)) return;
      [shown, this.#move] = [index, moves[index]];
      scene.show(scenes[index], moves[index]);
      graph.show(index);
      fill(card, ...moveCard(findings, index, () => this.#tryAgain(findings, index)));
      for (const button of entries.querySelectorAll("button")) {
        button.ariaCurrent = button.dataset.move === String(index) ? "true" : null;
      }
      clearTimeout(this.#addressTimer);
      this.#addressTimer = setTimeout(() => rewriteAddress(this.#address()), ADDRESS_DELAY_MS);
    };
    /** On a phone the lists are below the board. @param {number} index */
    const reveal = (index) => {
      show(index);
      scene.element.scrollIntoView({ block: "nearest" });
    };
    /** @param {import("../types/review.js").Verdict} verdict */
    const showNext = (verdict) => {
      const all = moves.flatMap((move, index) => (move.verdict === verdict ? [index] : []));
      reveal(all.find((index) => index > shown) ?? all[0]);
    };
    const graph = new Graph(findings, show);
    const entries = lists(findings, reveal);
    const deck = h(
      "section",
      { class: "review-deck", "aria-label": t("replay.controls") },
      iconButton("stepBack", t("replay.previous_piece"), () => show(shown - 1)),
      graph.element,
      iconButton("stepForward", t("replay.next_piece"), () => show(shown + 1)),
    );
    const side = h("div", { class: "review-side" }, overview(findings, showNext), card, entries);
    fill(this.#body, scene.element, deck, side);

    const [round, piece] = [Number(query.get("round") ?? 1), Number(query.get("piece"))];
    const linked = moves.findIndex((move) => move.round === round && move.piece === piece);
    show(linked >= 0 ? linked : (moments[0] ?? 0));
    followKeys(this.#body, (way) => show(shown + way), signal);
    runFrames(signal, (now) => scene.draw(now));
    signal.addEventListener("abort", () => scene.dispose());
  }

  /**
   * @param {Findings} findings
   * @param {number} index
   */
  async #tryAgain(findings, index) {
    const { signal } = this.#visit;
    const opener = document.activeElement;
    if (this.#body.inert) return;
    this.#body.inert = true;
    try {
      const { tryAgain } = await loadCode(() => import("./retry.js"), signal);
      const { hold } = this.#recording.summary;
      await tryAgain(this.#element, { findings, index, hold, reviewer: this.#reviewer, signal });
    } catch (error) {
      toast(errorText(error));
    }
    this.#body.inert = false;
    if (opener instanceof HTMLElement) opener.focus();
  }

  #watch() {
    const { round = 1, began_ms = 0 } = this.#move ?? {};
    rewriteAddress(this.#address());
    navigate(`${this.#path()}round=${round}&seat=${this.#seat + 1}&t=${began_ms / 1000}`);
  }

  #address() {
    const { players, rounds } = this.#recording.summary;
    const parts = [
      "review",
      players.length > 1 && `seat=${this.#seat + 1}`,
      rounds.length > 1 && this.#move && `round=${this.#move.round}`,
      this.#move && `piece=${this.#move.piece}`,
    ];
    return this.#path() + parts.filter(Boolean).join("&");
  }

  /** The replay's address, ready for a query. */
  #path() {
    return this.#visit.id ? `replay/${this.#visit.id}?` : "replay?file&";
  }
}

/**
 * @param {HTMLElement} body
 * @param {(way: number) => void} step
 * @param {AbortSignal} signal
 */
function followKeys(body, step, signal) {
  /** @param {KeyboardEvent} event */
  const keydown = (event) => {
    const way = { ArrowLeft: -1, ArrowRight: 1 }[event.code];
    const isTaken = event.target instanceof Element && event.target.matches("input, select");
    if (!way || isTaken || event.altKey || event.metaKey || body.inert || isDialogOpen()) return;
    event.preventDefault();
    step(way);
  };
  addEventListener("keydown", keydown, { signal });
}
