// Practice: a game in the browser alone, from any position, with undo and a switch for gravity.

import { statsFor } from "../../board/figures.js";
import { runFrames } from "../../board/stage.js";
import { BoardView } from "../../board/view.js";
import { loadEngine } from "../../engine.js";
import { firstGameKeys } from "../../game/key-hints.js";
import { errorText, t } from "../../i18n.js";
import { attachControls, isTyping } from "../../input/controls.js";
import { touchPad } from "../../input/touch.js";
import { withCode } from "../../recording.js";
import { absolute, rewriteAddress } from "../../router.js";
import { browserStorage } from "../../storage.js";
import { fill, h } from "../../ui/dom.js";
import { setTitle } from "../../ui/page.js";
import { copyText } from "../../ui/share.js";
import { studyBar, tool } from "../../ui/study.js";
import { announce, toast } from "../../ui/toast.js";
import { positionIn, practiceAddress } from "./address.js";
import { openEditor } from "./editor.js";
import { openFumenDialog } from "./fumen.js";

/** @import { Frame, Position } from "../../types/engine.js" */

/** @param {import("../../router.js").Visit} visit */
export async function mount({ root, query, signal }) {
  const engine = await loadEngine();
  if (signal.aborted) return;
  const game = new engine.Practice(newSeed(), performance.now());
  const view = new BoardView({ stats: statsFor("practice").map(withoutLevel), own: true });
  const boards = h("div", { class: "boards" }, view.element);

  const undo = () => game.undo(performance.now());
  const restart = () => game.restart(newSeed(), performance.now());
  const wait = () => game.wait(performance.now());
  /** @returns {Position} */
  const position = () => JSON.parse(game.position());
  /** @param {Position} start */
  const load = (start) => {
    withCode(() => game.load(JSON.stringify(start), newSeed(), performance.now()));
    rewriteAddress(practiceAddress(start));
  };
  /** @param {string} text */
  const loadFumen = (text) => load(JSON.parse(withCode(() => engine.read_fumen(text))));
  const edit = () => {
    wait();
    openEditor(position(), load);
  };
  const fumen = () => {
    wait();
    openFumenDialog({ current: () => withCode(() => game.fumen()), load: loadFumen });
  };

  const controls = attachControls(game, {
    signal,
    onAction: (action) => (action === "restart" ? restart() : action === "pause" && wait()),
  });
  const bar = studyBar(
    { title: t("mode.practice"), detail: t("practice.unranked"), beforeDialog: wait },
    tool("undo", t("practice.undo"), undo, "Control+Z Backspace"),
    tool("turnLeft", t("practice.restart"), restart),
    gravitySwitch((on) => game.set_gravity(on, performance.now())),
    tool("pencil", t("practice.edit"), edit),
    tool("grid", t("practice.fumen"), fumen),
    tool("link", t("common.copy_link"), () => copyText(absolute(practiceAddress(position())))),
  );
  const screen = h(
    "main",
    { class: "arena study practice", "data-state": "playing" },
    bar,
    boards,
    h("div", { class: "foot" }, firstGameKeys({ hold: true }), touchPad(controls, boards)),
  );
  setTitle(t("mode.practice"));
  root.append(screen);

  const linked = positionIn(query);
  // Not through `query`, which would read a fumen's plus signs as spaces.
  if (query.has("fumen")) attempt(() => loadFumen(location.search));
  else if (linked) attempt(() => load(linked));
  listen(signal, { undo, paste: (text) => attempt(() => loadFumen(text)), wait });

  runFrames(signal, (now) => {
    /** @type {Frame} */
    const frame = JSON.parse(game.frame(now));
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
    game.free();
  });
}

function newSeed() {
  return crypto.getRandomValues(new Uint32Array(1))[0];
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
