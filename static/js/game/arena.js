// The arena: the full-window frame of a room, solo or versus. It holds the screen's state, feeds it
// from the socket, the engine and the player, and redraws the page from it.

import { runFrames } from "../board/stage.js";
import { loadEngine } from "../engine.js";
import { errorText, t } from "../i18n.js";
import { attachControls } from "../input/controls.js";
import { touchPad } from "../input/touch.js";
import { RoomLink } from "../net/room-link.js";
import { guardLeaving, loadCode } from "../router.js";
import { soleProfile } from "../settings/store.js";
import { openDialog } from "../ui/dialog.js";
import { h } from "../ui/dom.js";
import { setTitle } from "../ui/page.js";
import { embed, patch } from "../ui/patch.js";
import { resourcesLoaded, useStyles } from "../ui/resources.js";
import { toast } from "../ui/toast.js";
import { Bar } from "./bar.js";
import { firstGameKeys } from "./key-hints.js";
import { banner, connecting, pauseMenu, question, shutOutPage } from "./notices.js";
import { RoundView } from "./round-view.js";
import { scoreboard } from "./scoreboard.js";
import {
  hasBoard,
  hasRivals,
  hasStake,
  isHarmless,
  isSteering,
  screenOf,
  update,
} from "./state.js";

/**
 * @import { Session } from "../../pkg/stackfeud.js"
 * @import { SharedDevice } from "../local/index.js"
 * @import { Visit } from "../router.js"
 * @import { Action } from "../settings/schema.js"
 * @import { Profile } from "../settings/store.js"
 * @import { Frame } from "../types/engine.js"
 * @import { Command, DialogView, Event, Play, Result, ResultParts, Screen, State } from "../types/room.js"
 */

useStyles("arena");
useStyles("round");

const resultCode = () => import("./result.js");
const momentsCode = () => import("../moments/director.js");

/**
 * @param {Visit} visit
 * @param {Screen} screen
 * @returns {Promise<Arena | undefined>} nothing if the player left while the engine loaded
 */
export async function openArena(visit, screen) {
  const { Session } = await loadEngine();
  return visit.signal.aborted ? undefined : new Arena(visit, screen, new Session());
}

export class Arena {
  /** @type {RoundView | undefined} */
  roundView;
  /** The further players at this device, once any were asked for. @type {SharedDevice | undefined} */
  party;
  bar = new Bar(() => this.pause());
  element = h("main", { class: "arena" });

  #life = new AbortController();
  /** Aborts when the player leaves, or is shut out. */
  signal = this.#life.signal;
  /** Modules by their loaders. @type {Map<unknown, { module?: any, need?: string }>} */
  #code = new Map();
  /** @type {(() => void) | undefined} */
  #again;
  /** @type {{ element: HTMLElement, life: AbortController } | undefined} */
  #pad;
  /** @type {{ result: Result, life: AbortController } | undefined} */
  #panel;
  /** @type {{ of: unknown, element: HTMLDialogElement, body: HTMLElement } | undefined} */
  #dialog;
  #root;
  #screen;
  #link;
  #steering;

  /**
   * @param {Visit} visit
   * @param {Screen} screen
   * @param {Session} session
   */
  constructor({ root, signal: visit }, screen, session) {
    const { signal } = this;
    visit.addEventListener("abort", () => this.#life.abort());
    this.#root = root;
    this.#screen = screen;
    /** Changed only by `dispatch`. */
    this.state = { ...screen.state, hidden: document.hidden };
    const { entry } = screen;
    this.#link =
      typeof entry === "function"
        ? entry(session, this.dispatch, signal)
        : new RoomLink(session, entry, this.dispatch, signal);
    this.#steering = this.#attach(soleProfile);
    const visibility = () => this.dispatch({ type: "visibility", hidden: document.hidden });
    document.addEventListener("visibilitychange", visibility, { signal });
    signal.addEventListener("abort", () => {
      this.roundView?.dispose();
      for (const part of [this.#pad, this.#panel, this.#steering]) part?.life.abort();
    });
    runFrames(signal, (now) => this.#drawFrame(now));
    root.append(this.element);
    this.#draw();
  }

  /** @param {Event} event */
  dispatch = (event) => {
    if (this.signal.aborted) return;
    if (event.type === "error" && !isHarmless(event)) toast(errorText(event));
    if (event.type === "relief") this.roundView?.showRelief(event);
    const before = this.state;
    this.state = update(before, event, performance.now());
    if (this.state === before) return;
    this.#draw();
    this.#screen.react(event, before, this);
    this.#react(event, before);
  };

  /** @param {Command} message */
  send = (message) => {
    this.#link.send(message);
    this.dispatch({ type: "sent", message });
  };

  /** Pauses, where the rules allow it. */
  pause() {
    this.#link.session.pause(performance.now());
    this.#link.flush();
    this.party?.pause();
    this.#drawFrame(performance.now());
  }

  togglePause() {
    if (this.state.play.phase === "paused") this.send({ type: "resume" });
    else this.pause();
  }

  /**
   * For views: a module that is fetched on first use. The arena is redrawn when it has arrived.
   * @template Module
   * @param {() => Promise<Module>} load
   * @param {"not_yet" | "soon" | "now"} need a failure is ignored until the module is needed now
   * @returns {Module | undefined}
   */
  use(load, need) {
    const known = this.#code.get(load);
    if (known?.module || need === "not_yet" || [need, "now"].includes(known?.need ?? "")) {
      return known?.module;
    }
    this.#code.set(load, { need });
    const styled = () => load().then((module) => resourcesLoaded().then(() => module));
    (need === "now" ? loadCode(load, this.signal) : styled()).then(
      (module) => {
        this.#code.set(load, { module });
        this.dispatch({ type: "code", missing: false });
      },
      () => need === "now" && this.dispatch({ type: "code", missing: true }),
    );
  }

  /** @param {Profile} profile whose keys, pad and handling steer the player's board from now on */
  steerBy(profile) {
    if (profile === this.#steering.profile) return;
    this.#steering.life.abort();
    this.#steering = this.#attach(profile);
  }

  /** @param {Profile} profile */
  #attach(profile) {
    const life = new AbortController();
    const controls = attachControls(this.#link.session, {
      signal: life.signal,
      profile,
      onAction: (action) => this.act(action),
      active: () => isSteering(this.state),
    });
    return { profile, life, controls };
  }

  /** @param {Action} action one that is not for the board */
  act(action) {
    if (action === "target") this.dispatch({ type: "next_target" });
    else if (action === "pause") this.togglePause();
    else if (screenOf(this.state) === "result") this.#again?.();
    else if (this.state.room?.mode !== "versus") this.send({ type: "restart" });
  }

  /**
   * @param {Event} event
   * @param {State} before
   */
  #react(event, before) {
    const { state } = this;
    const count = state.play.takenBack - before.play.takenBack;
    if (count > 0) toast(t("link.taken_back", { count }));
    if (state.codeMissing && event.type === "status" && event.state === "online") {
      for (const [load, { module }] of this.#code) if (!module) this.#code.delete(load);
    }
    /** @param {string} to */
    const ask = (to) => {
      this.pause();
      this.dispatch({ type: "dialog", dialog: { kind: "leave", to } });
    };
    // While it reconnects, the page may have to reload itself, and should not ask then.
    guardLeaving(hasStake(state) ? ask : undefined, state.inside);
    if (screenOf(state) === "shut_out") this.#life.abort();
  }

  #draw() {
    const { state, bar, element } = this;
    const screen = screenOf(state);
    if (screen === "shut_out") return this.#root.replaceChildren(shutOutPage(state));
    const view = this.#screen.view(state, this);
    const inGame = screen === "round" || screen === "result";
    this.#showRound();
    const boards = inGame && this.roundView;
    const panel = this.#resultPanel(screen === "result" ? view.result : undefined);

    setTitle(view.tabTitle ?? view.title);
    patch(bar.title, view.title);
    patch(bar.middle, boards && scoreboard(state, this));
    patch(bar.tools, view.tools);
    bar.showPing(state.play);
    element.dataset.link = state.connection.state;
    element.toggleAttribute("data-contest", hasRivals(state));
    const phase = screen === "result" ? "over" : state.play.phase;
    if (inGame && phase !== "idle") element.dataset.state = phase;
    else delete element.dataset.state;

    const stage = boards
      ? [embed(boards.element), phase === "paused" && pauseMenu(state, this)]
      : !panel && (view.stage || connecting(state));
    patch(
      element,
      embed(bar.element),
      banner(state),
      h(
        "div",
        { class: "arena-body" },
        stage && h("div", { class: boards ? "stage" : "stage scrolls" }, stage),
        view.drawer,
        panel && h("div", { class: "aside" }, panel),
      ),
      view.foot || (this.#pad && embed(this.#pad.element)),
    );
    this.#showDialog(question(state, this) ?? view.dialog);
  }

  /** Makes, updates and removes the boards and the thumb controls, which draw themselves. */
  #showRound() {
    const { state } = this;
    const { round } = state;
    const isNew = round?.start !== this.roundView?.start;
    if (isNew) {
      this.roundView?.dispose();
      this.roundView = round && new RoundView(state, round, (message) => this.#link.send(message));
    } else if (round) this.roundView?.show(state, round);

    const plays = round && hasBoard(round) && screenOf(state) === "round";
    if (isNew || !plays) {
      this.#pad?.life.abort();
      this.#pad = undefined;
    }
    if (!plays || this.#pad || !this.roundView) return;
    // An open dialog would keep the keys from the board.
    for (const dialog of document.querySelectorAll("dialog")) dialog.close();
    const life = new AbortController();
    const pad = touchPad(
      this.#steering.controls,
      this.roundView.element,
      life.signal,
      round.start.rules,
    );
    this.#pad = {
      element: h("div", { class: "foot" }, firstGameKeys(round.start.rules), pad),
      life,
    };
  }

  /** @param {ResultParts | undefined} parts */
  #resultPanel(parts) {
    const { result, play } = this.state;
    // Fetched during play, so that it holds up neither the start nor the result.
    const need = result ? "now" : play.phase === "playing" ? "soon" : "not_yet";
    const loaded = this.use(resultCode, need);
    const code = parts && loaded;
    this.#again = parts?.again;
    if (!code || result?.game.replay !== this.#panel?.result.game.replay) {
      this.#panel?.life.abort();
      this.#panel = undefined;
    }
    if (!code || !result) return null;
    if (result !== this.#panel?.result) code.announceResult(result, parts);
    const life = this.#panel?.life ?? new AbortController();
    if (!this.#panel) code.takeResultInput(this, () => this.#again?.(), life.signal);
    this.#panel = { result, life };
    return code.resultPanel(this, result, parts);
  }

  /** @param {DialogView | undefined} view */
  #showDialog(view) {
    const of = view && this.state.dialog;
    if (of !== this.#dialog?.of) {
      this.#dialog?.element.close();
      this.#dialog = undefined;
    }
    if (!view) return;
    const body = this.#dialog?.body ?? h("div", { class: "stack" });
    patch(body, view.content);
    const element = this.#dialog?.element ?? openDialog({ title: view.title }, body);
    element.ariaLabel = view.title;
    patch(element.getElementsByTagName("h2")[0], view.title);
    if (this.#dialog) return;
    const closed = () => this.#dialog?.element === element && this.dispatch({ type: "dialog" });
    element.addEventListener("close", closed);
    this.#dialog = { of, element, body };
  }

  /** @param {number} now */
  #drawFrame(now) {
    const { session } = this.#link;
    /** @type {Frame} */
    const alone = JSON.parse(session.frame(now));
    this.#link.flush();
    const frame = this.party?.joinFrames(alone, now) ?? alone;
    if (this.roundView) {
      this.roundView.draw(frame, now);
      this.#screen.onFrame?.(frame, now, this.roundView);
    }
    const known = this.state.play;
    // Fetched in a lobby or once a countdown has begun, so that it does not hold up a start.
    const early = known.phase === "idle" && screenOf(this.state) !== "lobby";
    this.use(momentsCode, early ? "not_yet" : "soon")?.direct(this, frame, now);
    const own = frame.boards.find(({ seat }) => seat === frame.seat);
    const stalled = session.stall_ms(now) !== undefined;
    /** @type {Play} */
    const play = {
      phase: frame.phase,
      ping: stalled ? null : frame.ping_ms,
      stalled,
      takenBack: session.pieces_taken_back(),
      placed: own ? own.figures.pieces > 0 : known.placed,
    };
    const names = /** @type {(keyof Play)[]} */ (Object.keys(play));
    if (names.some((name) => play[name] !== known[name])) this.dispatch({ type: "play", play });
  }
}
