// Practice: a game in the browser alone, from any position, with undo and a switch for gravity.

import * as engine from "../../../pkg/practice.js";
import { statsFor } from "../../board/figures.js";
import { runFrames } from "../../board/stage.js";
import { BoardView } from "../../board/view.js";
import { loadEngine } from "../../engine.js";
import { firstGameKeys } from "../../game/key-hints.js";
import { studyBar, tool } from "../../game/study-bar.js";
import { errorText, t } from "../../i18n.js";
import { attachControls, isTyping } from "../../input/controls.js";
import { touchPad } from "../../input/touch.js";
import { absolute } from "../../router.js";
import { settings } from "../../settings/store.js";
import { browserStorage } from "../../storage.js";
import { fill, h } from "../../ui/dom.js";
import { setTitle } from "../../ui/page.js";
import { useStrings } from "../../ui/resources.js";
import { copyText } from "../../ui/share.js";
import { announce, toast } from "../../ui/toast.js";
import { practiceAddress } from "./address.js";
import { Editor } from "./editor.js";
import { openFumenDialog } from "./fumen.js";
import { PracticeGame } from "./game.js";

useStrings("practice");

/** @import { Frame } from "../../types/engine.js" */

/** @param {import("../../router.js").Visit} visit */
export async function mount({ root, signal }) {
  // The board is drawn with the game's own module.
  await Promise.all([engine.default(), loadEngine()]);
  if (signal.aborted) return;
  const game = new PracticeGame(engine, signal);
  const view = new BoardView({ stats: statsFor("practice").map(withoutLevel), own: true });
  const boards = h("div", { class: "boards" }, view.element);

  const undo = () => game.undo();
  const restart = () => game.restart();
  const wait = () => game.wait();
  const editor = new Editor((position) => game.load(position));
  const edit = () => {
    wait();
    editor.open(game.position());
  };
  const fumen = () => {
    wait();
    openFumenDialog({ current: () => game.fumen(), load: (text) => game.loadText(text) });
  };
  const undoButton = tool("undo", t("practice.undo"), undo, "Control+Z Backspace");

  /** A gamepad has one set of buttons for the board and the tools. Pause switches between them. */
  let usingTools = false;
  /** @param {string} source the key or button that was pressed */
  const pause = (source) => {
    wait();
    usingTools = !usingTools && settings().gamepad.pause.includes(source);
    (usingTools ? undoButton : root).focus();
    if (usingTools) toast(t("practice.tools_hint"));
  };
  for (const type of ["keydown", "pointerdown"]) {
    const leaveTools = () => {
      usingTools = false;
    };
    addEventListener(type, leaveTools, { capture: true, signal });
  }
  const controls = attachControls(game.engine, {
    signal,
    active: () => !usingTools,
    onAction: (action, source) => {
      if (action === "restart") restart();
      else if (action === "pause") pause(source);
    },
  });
  const bar = studyBar(
    { title: t("mode.practice"), detail: t("practice.unranked"), beforeDialog: wait },
    undoButton,
    tool("restart", t("practice.restart"), restart),
    gravitySwitch((on) => game.engine.set_gravity(on, performance.now())),
    tool("pencil", t("practice.edit"), edit),
    tool("grid", t("practice.fumen"), fumen),
    tool("link", t("common.copy_link"), () => copyText(absolute(practiceAddress(game.position())))),
  );
  const screen = h(
    "main",
    { class: "arena study practice", "data-state": "playing" },
    bar,
    boards,
    h("div", { class: "foot" }, firstGameKeys({ hold: true }), touchPad(controls, boards, signal)),
  );
  setTitle(t("mode.practice"));
  root.append(screen);

  attempt(() => game.open());
  listen(signal, { undo, paste: (text) => attempt(() => game.loadText(text)), wait });

  runFrames(signal, (now) => {
    /** @type {Frame} */
    const frame = JSON.parse(game.engine.frame(now));
    for (const board of frame.boards) view.update(board);
    for (const event of frame.events) view.handle(event);
    view.draw(now);
    if (screen.dataset.state === frame.phase) return;
    screen.dataset.state = frame.phase;
    const ending = view.board?.ending;
    fill(view.overlay, ending && toppedOut(ending, undo, restart));
  });
  signal.addEventListener("abort", () => {
    view.dispose();
    game.close();
  });
}

/**
 * Practice stays at one level, so attack takes its place.
 * @param {import("../../board/figures.js").Stat} stat
 */
function withoutLevel(stat) {
  return stat === "level" ? "attack" : stat;
}

/** @param {() => void} action */
function attempt(action) {
  try {
    action();
  } catch (error) {
    toast(errorText(error));
  }
}

/** @param {(on: boolean) => void} apply called at once with the remembered choice */
function gravitySwitch(apply) {
  let on = browserStorage.get("practice-gravity") !== false;
  const show = () => {
    button.ariaPressed = String(on);
    apply(on);
  };
  const button = tool("gravity", t("practice.gravity"), () => {
    on = !on;
    browserStorage.set("practice-gravity", on);
    toast(t(on ? "practice.gravity_on" : "practice.gravity_off"));
    show();
  });
  show();
  return button;
}

/**
 * @param {AbortSignal} signal
 * @param {{ undo: () => void, paste: (text: string) => void, wait: () => void }} actions
 */
function listen(signal, { undo, paste, wait }) {
  /** @param {Event} event a key that the player has bound to the game is already taken */
  const ours = (event) =>
    !event.defaultPrevented && !isTyping(event.target) && !document.querySelector("dialog[open]");
  /** @param {KeyboardEvent} event */
  const keydown = (event) => {
    const z = /^[a-z]$/i.test(event.key) ? event.key.toLowerCase() === "z" : event.code === "KeyZ";
    if (!ours(event) || !(event.code === "Backspace" || (z && (event.ctrlKey || event.metaKey))))
      return;
    event.preventDefault();
    undo();
  };
  addEventListener("keydown", keydown, { signal });
  addEventListener(
    "paste",
    (event) => ours(event) && paste(event.clipboardData?.getData("text") ?? ""),
    { signal },
  );
  addEventListener("blur", wait, { signal });
}

/**
 * @param {string} ending
 * @param {() => void} undo
 * @param {() => void} restart
 */
function toppedOut(ending, undo, restart) {
  const reason = t(`ending.${ending}`);
  announce(reason);
  return h(
    "div",
    { class: "well-card" },
    h("b", null, reason),
    h("button", { class: "button primary small", onclick: undo }, t("practice.undo")),
    h("button", { class: "button small", onclick: restart }, t("practice.restart")),
  );
}
