// A match, played quietly behind the wordmark: the best that is live, or else a recorded one
// between two bots.

import { runFrames } from "../../board/stage.js";
import { Well } from "../../board/well.js";
import { loadEngine } from "../../engine.js";
import { Recording } from "../../recording.js";
import { h } from "../../ui/dom.js";

/**
 * @import { WatchLink } from "../../net/watch-link.js"
 * @import { LiveGame } from "../../types/api.js"
 * @import { BoardFrame, Frame } from "../../types/engine.js"
 */

/** Far enough in for both stacks to have some height. */
const START_MS = 10_000;
/** After a refusal, such as for a game that has as many onlookers as it can. */
const RETRY_MS = 30_000;

/**
 * @param {HTMLElement} hero
 * @param {boolean} moving false shows one still moment
 * @param {AbortSignal} signal
 * @returns {Promise<(games: LiveGame[]) => void>} takes the live games, best first
 */
export async function playBackdrop(hero, moving, signal) {
  const file = await fetch(new URL("../../../demo.json", import.meta.url), { signal });
  const recording = await Recording.open(await file.blob(), signal);
  const { Session } = await loadEngine();
  const wells = [new Well(), new Well()];
  /** @type {BoardFrame[]} */
  const recorded = [];
  const canvases = wells.map(({ surface }) => surface.canvas);
  const element = h("div", { class: "backdrop" }, canvases);
  hero.prepend(element);

  /** @type {{ id: string, life: AbortController, link: WatchLink, boards: BoardFrame[] } | undefined} */
  let live;
  let retryAt = 0;
  const stop = () => live?.life.abort();
  signal.addEventListener("abort", () => {
    stop();
    for (const { surface } of wells) surface.dispose();
  });
  document.addEventListener("visibilitychange", stop, { signal });

  const began = performance.now();
  runFrames(signal, (now) => {
    /** @type {Frame | undefined} */
    const frame = live && JSON.parse(live.link.session.frame(now));
    for (const board of frame?.boards ?? []) if (live) live.boards[board.seat] = board;
    const ms = (START_MS + (moving ? now - began : 0)) % recording.summary.rounds[0].ms;
    const boards = live?.boards.length ? live.boards : recorded;
    if (boards === recorded)
      for (const board of recording.frame(ms).boards) boards[board.seat] = board;
    for (const [seat, well] of wells.entries()) well.draw(boards[seat], now);
  });

  /** @param {LiveGame} game */
  const watch = async (game) => {
    const { putOnAir } = await import("./on-air.js");
    if (live || signal.aborted) return;
    const life = new AbortController();
    const onRefused = () => {
      retryAt = performance.now() + RETRY_MS;
    };
    const link = putOnAir(game, new Session(), { hero, life, onRefused });
    live = { id: game.id, life, link, boards: [] };
    life.signal.addEventListener("abort", () => {
      live = undefined;
    });
  };

  return (games) => {
    if (live && !games.some(({ id }) => id === live?.id)) stop();
    const best = games.find(({ seats }) => seats === 2);
    // A narrow window has no backdrop.
    const isSeen = moving && !document.hidden && element.getClientRects().length > 0;
    if (best && !live && isSeen && performance.now() >= retryAt) watch(best).catch(console.warn);
  };
}
