// Practice: a game in the browser alone, from any position, with undo and a switch for gravity.

import * as engine from "../../../pkg/practice.js";
import { statsFor } from "../../board/figures.js";
import { runFrames } from "../../board/stage.js";
import { BoardView } from "../../board/view.js";
import { loadEngine } from "../../engine.js";
import { firstGameKeys } from "../../game/key-hints.js";
import { studyBar, tool } from "../../game/study-bar.js";
import { isForScreen, studyControls, UNDO_KEYS } from "../../game/study-controls.js";
import { errorText, t } from "../../i18n.js";
import { touchPad } from "../../input/touch.js";
import { absolute } from "../../router.js";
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
import { PerfectClearGuide } from "./perfect-clear.js";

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
  const undoButton = tool("undo", t("practice.undo"), undo, UNDO_KEYS);
  const controls = studyControls(game.engine, {
    root,
    signal,
    firstTool: undoButton,
    undo,
    restart,
    pause: wait,
  });
  const guide = new PerfectClearGuide(game, view, signal);
  const guideButton = tool("bolt", t("callout.perfect"), () => {
    wait();
    guideButton.ariaPressed = String(guide.toggle());
  });
  guideButton.ariaPressed = "false";
  const bar = studyBar(
    { title: t("mode.practice"), detail: t("practice.unranked"), beforeDialog: wait },
    undoButton,
    tool("restart", t("practice.restart"), restart),
    gravitySwitch((on) => game.engine.set_gravity(on, performance.now())),
    guideButton,
    tool("pencil", t("practice.edit"), edit),
    tool("grid", t("practice.fumen"), fumen),
    tool("link", t("common.copy_link"), () => copyText(absolute(practiceAddress(game.position())))),
  );
  const screen = h(
    "main",
    { class: "arena study practice", "data-state": "playing" },
    bar,
    boards,
    h(
      "div",
      { class: "foot" },
      guide.element,
      firstGameKeys({ hold: true }),
      touchPad(controls, boards, signal),
    ),
  );
  setTitle(t("mode.practice"));
  root.append(screen);

  attempt(() => game.open());
  /** @param {ClipboardEvent} event */
  const paste = (event) =>
    isForScreen(event) && attempt(() => game.loadText(event.clipboardData?.getData("text") ?? ""));
  addEventListener("paste", paste, { signal });
  addEventListener("blur", wait, { signal });

  runFrames(signal, (now) => {
    /** @type {Frame} */
    const frame = JSON.parse(game.engine.frame(now));
    for (const board of frame.boards) view.update(board);
    for (const event of frame.events) view.handle(event);
    view.draw(now);
    guide.follow(frame);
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
