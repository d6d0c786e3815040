// A recorded match between two bots, played quietly behind the wordmark.

import { runFrames } from "../../board/stage.js";
import { Well } from "../../board/well.js";
import { Recording } from "../../recording.js";
import { h } from "../../ui/dom.js";

/** @import { BoardFrame } from "../../types/engine.js" */

/** Far enough in for both stacks to have some height. */
const START_MS = 10_000;

/**
 * @param {HTMLElement} hero
 * @param {boolean} moving false shows one still moment
 * @param {AbortSignal} signal
 */
export async function playBackdrop(hero, moving, signal) {
  const file = await fetch(new URL("../../../demo.json", import.meta.url), { signal });
  const recording = await Recording.open(await file.blob(), signal);
  const wells = [new Well(), new Well()];
  /** @type {BoardFrame[]} */
  const boards = [];
  hero.prepend(
    h(
      "div",
      { class: "backdrop" },
      wells.map(({ surface }) => surface.canvas),
    ),
  );
  signal.addEventListener("abort", () => {
    for (const { surface } of wells) surface.dispose();
  });

  const began = performance.now();
  runFrames(signal, (now) => {
    const ms = (START_MS + (moving ? now - began : 0)) % recording.summary.rounds[0].ms;
    for (const board of recording.frame(ms).boards) boards[board.seat] = board;
    for (const [seat, well] of wells.entries()) well.draw(boards[seat], now);
  });
}
