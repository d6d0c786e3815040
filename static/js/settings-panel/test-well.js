// A game with no server, in which to feel a setting at once.

import { runFrames } from "../board/stage.js";
import { BoardView } from "../board/view.js";
import { loadEngine } from "../engine.js";
import { t } from "../i18n.js";
import { attachControls } from "../input/controls.js";
import { touchPad } from "../input/touch.js";
import { h } from "../ui/dom.js";
import { useStrings } from "../ui/resources.js";

useStrings("settings");

/** @import { Frame } from "../types/engine.js" */

/**
 * @param {AbortSignal} signal
 * @param {import("../settings/store.js").Profile} profile
 */
export function testWell(signal, profile) {
  const view = new BoardView({ stats: ["pieces", "pps", "kpp"], own: true });
  const boards = h("div", { class: "boards" }, view.element);
  const element = h(
    "section",
    { class: "test-well panel", tabindex: 0, "aria-label": t("settings.test_well") },
    h("h2", { class: "eyebrow" }, t("settings.test_well")),
    boards,
    h("p", { class: "hint idle" }, t("settings.test_idle")),
    h("p", { class: "hint live" }, t("settings.test_live")),
  );

  loadEngine().then(({ Sandbox }) => {
    if (signal.aborted) return;
    let life = new AbortController();
    /** @type {HTMLElement | undefined} */
    let pad;
    const begin = () => {
      life.abort();
      life = new AbortController();
      const game = new Sandbox(crypto.getRandomValues(new Uint32Array(1))[0], performance.now());
      const controls = attachControls(game, {
        signal: life.signal,
        within: element,
        profile,
        onAction: (action) => (action === "restart" ? begin() : element.blur()),
      });
      element.addEventListener("blur", () => controls.releaseAll(), { signal: life.signal });
      pad?.remove();
      pad = element.appendChild(touchPad(controls, boards, life.signal));
      runFrames(life.signal, (now) => {
        /** @type {Frame} */
        const frame = JSON.parse(game.frame(now));
        for (const board of frame.boards) view.update(board);
        for (const event of frame.events) view.handle(event);
        view.draw(now);
        if (view.board?.ending) begin();
      });
    };
    signal.addEventListener("abort", () => {
      life.abort();
      view.dispose();
    });
    begin();
  });
  return element;
}
