// The full-window frame of a room: its bar, the state of the connection, the player's input, and
// the round on show. Solo games and matches differ only in what they put into it.

import { runFrames } from "../board/stage.js";
import { loadEngine } from "../engine.js";
import { errorText, t } from "../i18n.js";
import { attachControls } from "../input/controls.js";
import { touchPad } from "../input/touch.js";
import { RoomLink } from "../net/room-link.js";
import { navigate, refresh } from "../router.js";
import { fill, h } from "../ui/dom.js";
import { notice, noticePage } from "../ui/page.js";
import { stylesLoaded, useStyles } from "../ui/styles.js";
import { toast } from "../ui/toast.js";
import { Bar } from "./bar.js";
import { firstGameKeys } from "./key-hints.js";
import { Round } from "./round.js";

/**
 * @import { Session } from "../../pkg/stackfeud.js"
 * @import { Status, Trouble } from "../net/connection.js"
 * @import { Entry } from "../net/room-link.js"
 * @import { Visit } from "../router.js"
 * @import { Action } from "../settings/schema.js"
 * @import { ResultPanel } from "./result.js"
 * @import { Frame, GameResult, Phase, Start } from "../types/engine.js"
 */

useStyles("arena");

/** Answers to input that was already on its way when a round or a pause began or ended. */
const HARMLESS = ["not_seated", "bad_stamp"];

/**
 * @param {Visit} visit
 * @param {Entry} entry
 * @returns {Promise<Arena | undefined>} nothing if the player left while the engine loaded
 */
export async function openArena(visit, entry) {
  const { Session } = await loadEngine();
  return visit.signal.aborted ? undefined : new Arena(visit, new Session(), entry);
}

export class Arena {
  /** @type {Round | undefined} */
  round;
  /** @type {Phase} */
  phase = "idle";
  /** @type {(action: Action) => void} */
  onAction = () => {};
  /** @type {(frame: Frame, now: number) => void} */
  onFrame = () => {};

  bar = new Bar(() => this.pause());
  #banner = h("p", { class: "banner", role: "status" });
  #stage = h("div", { class: "stage" });
  #aside = h("div", { class: "aside" });
  #foot = h("div", { class: "foot" });
  #body = h("div", { class: "arena-body" }, this.#stage, this.#aside);
  element = h("main", { class: "arena" }, this.bar.element, this.#banner, this.#body, this.#foot);

  #life = new AbortController();
  #draining = false;
  /** @type {Promise<typeof ResultPanel> | undefined} */
  #resultCode;
  #controls;

  /**
   * @param {Visit} visit
   * @param {Session} session
   * @param {Entry} entry
   */
  constructor({ root, signal: visit }, session, entry) {
    visit.addEventListener("abort", () => this.#life.abort());
    /** Aborts when the player leaves, or is shut out. */
    this.signal = this.#life.signal;
    const { signal } = this;
    this.link = new RoomLink(session, entry, signal);
    const { link } = this;
    this.#controls = attachControls(session, {
      signal,
      onAction: (action) => (action === "target" ? this.round?.nextRule() : this.onAction(action)),
      active: () => this.steering,
    });

    link.on("status", (status) => this.#showStatus(status, root));
    link.on("shut_out", (trouble) => this.#shutOut(trouble, root));
    link.on("error", (error) => HARMLESS.includes(error.code) || toast(errorText(error)));
    link.on("draining", () => {
      this.#draining = true;
      fill(this.#banner, t("link.draining"));
    });
    link.on("start", (start) => this.#begin(start));
    link.on("room", () => this.round?.showMembers());
    link.on("out", (out) => {
      this.round?.knockOut(out);
      if (!this.round?.steerable) this.#putControlsAway();
    });
    link.on("round_over", (over) => this.round?.finish(over));

    signal.addEventListener("abort", () => this.round?.dispose());
    runFrames(signal, (now) => this.#draw(now));
    this.show(notice({ title: t("link.connecting") }, "h1"));
    root.append(this.element);
  }

  /** Whether the game's keys belong to the board, and not to the menus. */
  get steering() {
    return Boolean(this.round?.steerable) && this.phase !== "paused" && !this.#aside.firstChild;
  }

  /**
   * Shows each game's result beside the boards, once, and keeps it up to date.
   * @param {(panel: ResultPanel) => void} onShown
   */
  showResults(onShown) {
    /** @type {ResultPanel | undefined} */
    let panel;
    /** @param {GameResult} result */
    const show = async (result) => {
      const { round } = this;
      const Panel = await this.#fetchResultCode();
      // The server repeats the last result to whoever reconnects.
      if (panel?.replay === result.replay) return panel.element.isConnected && panel.update(result);
      if (this.round !== round || this.signal.aborted) return;
      if (!round) this.show(h("div"));
      panel = new Panel(this, result);
      onShown(panel);
    };
    this.link.on("result", show);
    this.link.on("saved", async (result) => {
      await this.#fetchResultCode();
      if (panel?.replay === result.replay && panel.element.isConnected) panel.update(result);
    });
  }

  /** Fetched during play, so that it does not hold up the start. */
  #fetchResultCode() {
    this.#resultCode ??= import("./result.js").then(async ({ ResultPanel }) => {
      await stylesLoaded();
      return ResultPanel;
    });
    return this.#resultCode;
  }

  /** Pauses, where the rules allow it. */
  pause() {
    this.link.session.pause(performance.now());
    this.link.flush();
  }

  /**
   * Puts something in the place of the boards.
   * @param {HTMLElement} content
   */
  show(content) {
    this.round?.dispose();
    this.round = undefined;
    this.#stage.replaceChildren(content);
    this.#stage.className = "stage scrolls";
    for (const part of [this.#aside, this.#foot, this.bar.middle]) part.replaceChildren();
    delete this.element.dataset.state;
  }

  /**
   * Puts a panel beside the boards, in place of the controls.
   * @param {HTMLElement} panel
   */
  showBeside(panel) {
    this.#aside.replaceChildren(panel);
    this.#putControlsAway();
  }

  #putControlsAway() {
    this.#foot.replaceChildren();
    this.round?.element.classList.remove("gesture-surface");
  }

  /** @param {Start} start */
  #begin(start) {
    const round = new Round(start, this.link);
    this.show(round.element);
    this.round = round;
    this.#stage.className = "stage";
    this.bar.middle.append(round.scoreboard.element);
    if (round.steerable) {
      // An open dialog would keep the keys from the board.
      for (const dialog of document.querySelectorAll("dialog")) dialog.close();
      fill(this.#foot, firstGameKeys(start.rules), touchPad(this.#controls, round.element));
    }
  }

  /** @param {number} now */
  #draw(now) {
    /** @type {Frame} */
    const frame = JSON.parse(this.link.session.frame(now));
    this.link.flush();
    this.phase = frame.phase;
    this.bar.showPing(frame.ping_ms);
    if (!this.round) return;
    if (this.element.dataset.state !== frame.phase) this.element.dataset.state = frame.phase;
    if (frame.phase === "playing") this.#fetchResultCode();
    this.round.draw(frame, now);
    this.onFrame(frame, now);
  }

  /**
   * @param {Status} status
   * @param {HTMLElement} root
   */
  #showStatus({ state, trouble }, root) {
    this.element.dataset.link = state;
    if (state === "failed" && trouble) this.#shutOut(trouble, root);
    else if (state === "online") {
      this.#draining = false;
      fill(this.#banner);
    } else if (this.link.room) {
      const reason = this.#draining ? t("link.restarting") : trouble && errorText(trouble);
      const spinner = h("span", { class: "spinner" });
      fill(this.#banner, spinner, h("b", null, t("link.reconnecting")), reason);
    } else if (trouble) {
      const text = `${errorText(trouble)} ${t("link.keeps_trying")}`;
      this.show(notice({ title: t("link.cannot_connect"), text, picture: "II.II" }, "h1"));
    }
  }

  /**
   * @param {Trouble} trouble
   * @param {HTMLElement} root
   */
  #shutOut(trouble, root) {
    if (trouble.code === "room_gone" && this.#aside.firstChild) {
      // The result is still worth reading. Only its buttons have lost their room.
      const anew = () => (this.link.room?.mode === "versus" ? navigate("new") : refresh());
      const label = t(this.link.room?.mode === "versus" ? "home.new_room" : "result.again");
      const button = h("button", { class: "button primary large", onclick: anew }, label);
      this.#aside.querySelector(".actions")?.replaceChildren(button);
      this.onAction = (action) => action === "restart" && anew();
      return;
    }
    const wasIn = Boolean(this.link.room);
    const { mode, rated } = this.link.room ?? {};
    this.#life.abort();
    /** @type {(label: string, onclick: () => void) => HTMLElement} */
    const button = (label, onclick) => h("button", { class: "button primary", onclick }, label);
    /** @type {(label: string, href: string) => HTMLElement} */
    const link = (label, href) => h("a", { class: "button primary", href }, label);

    let title = t(wasIn ? "link.left" : "link.cannot_join");
    let actions = button(t("common.retry"), refresh);
    if (trouble.code === "outdated") {
      title = t("link.outdated");
      actions = button(t("link.reload"), () => location.reload());
    } else if (wasIn && mode !== "versus") actions = button(t("result.again"), refresh);
    else if (rated) actions = link(t("home.quick"), "quick");
    else if (
      ["no_such_room", "room_gone", "room_idle", "kicked", "bad_settings"].includes(trouble.code)
    ) {
      if (trouble.code === "no_such_room") title = t("link.not_found");
      actions = link(t("home.new_room"), "new");
    }
    // This refusal's own words name the setting at fault.
    const detail = trouble.code === "bad_settings" ? ` (${trouble.message})` : "";
    root.replaceChildren(noticePage({ title, text: errorText(trouble) + detail, actions }));
  }
}
