// A game alone, in a room of one seat: it starts at once, restarts at a key, and pauses where the
// rules allow.

import { openArena } from "../game/arena.js";
import { hasStake, initialState, screenOf, went } from "../game/state.js";
import { t } from "../i18n.js";
import { RANKED_MODES } from "../modes.js";
import { api } from "../net/api.js";
import { identity } from "../net/identity.js";
import { keepPlace } from "../net/room-link.js";
import { refresh, remember, remembered, rewriteAddress } from "../router.js";
import { browserStorage } from "../storage.js";
import { iconButton } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { noticePage } from "../ui/page.js";

/**
 * @import { Arena } from "../game/arena.js"
 * @import { Mode } from "../types/engine.js"
 * @import { Screen, State, View } from "../types/room.js"
 * @typedef {Awaited<ReturnType<typeof import("./race.js").mountRace>>} Race
 */

/** The server ends a game that is paused for longer. */
const LONGEST_PAUSE_MS = 3_600_000;

/** @param {import("../router.js").Visit} visit */
export async function mount(visit) {
  const { params, query, signal } = visit;
  const mode = /** @type {Mode} */ (params.mode ?? "marathon");
  if (!RANKED_MODES.includes(mode)) {
    visit.root.append(noticePage({ title: t("missing.title"), text: t("error.unknown_mode") }));
    return;
  }
  if (query.has("resume")) {
    rewriteAddress(`play/${mode}`);
    const paused = browserStorage.get("paused-game");
    if (paused?.mode === mode && paused.player === identity().id) keepPlace(paused);
    browserStorage.set("paused-game", null);
  }
  const raceId = mode === "sprint" && query.get("race");
  const race = raceId ? await (await import("./race.js")).mountRace(raceId, visit) : undefined;
  if (raceId && !race) return;
  const result = remembered();
  const arena = await openArena(visit, {
    entry: { type: "create_room", mode },
    state: initialState({ result, startsItself: !result }),
    view: (state, arena) => view(mode, race, state, arena),
    react,
    onFrame: race && drawsRace(race),
  });
  if (!arena) return;
  signal.addEventListener("abort", () => forgetPause(arena.state));
  if (result) findBestSprint(arena);
}

/**
 * @param {Mode} mode
 * @param {Race | undefined} race
 * @param {State} state
 * @param {Arena} arena
 * @returns {View}
 */
function view(mode, race, state, arena) {
  const { round, result, bestSprint, inside, shutOut } = state;
  const restart = () => {
    if (hasStake(state)) {
      arena.pause();
      arena.dispatch({ type: "dialog", dialog: { kind: "restart" } });
    } else if (inside) arena.send({ type: "restart" });
    else if (!shutOut) arena.dispatch({ type: "start_when_inside" });
    else {
      remember(undefined);
      refresh();
    }
  };
  const pausable = screenOf(state) === "round" && round?.start.rules.pausable;
  const again = [t("result.again"), h("kbd", null, "Enter")];
  const href = `play/sprint?race=${bestSprint}`;
  return {
    title: t(`mode.${mode}`),
    tools: [
      h("span", { class: "apart" }, iconButton("restart", t("action.restart"), restart)),
      pausable && iconButton("pause", t("action.pause"), () => arena.togglePause()),
    ],
    result: {
      again: restart,
      verdict: result && race?.verdict(result.game.standings[0]),
      actions: [
        h("button", { class: "button primary large", onclick: restart }, again),
        bestSprint && h("a", { class: "button large", href }, t("result.race")),
      ],
    },
  };
}

/** @type {Screen["react"]} */
function react(event, before, arena) {
  const { state } = arena;
  const { room, result } = state;
  // A game in which no piece landed ends with no result, so a player who returns gets a new one.
  const wantsGame = state.startsItself || !(result || state.play.placed);
  if (event.type === "entered" && room?.state === "lobby" && wantsGame) {
    arena.send({ type: "ready" });
  }
  if (state.hidden && (event.type === "visibility" || event.type === "start")) {
    // The board of a new game arrives in the message after `start`.
    if (event.type === "start") setTimeout(() => arena.pause());
    else arena.pause();
  }
  if (result !== before.result) remember(result);
  if (result !== before.result && result?.game.saved) findBestSprint(arena);

  // Home offers a paused game, in case its tab is closed.
  if (room && went(before, state, "paused") && state.play.placed) {
    const { mode, code, seat_token } = room;
    const until = Date.now() + LONGEST_PAUSE_MS;
    browserStorage.set("paused-game", { mode, code, seat_token, until, player: identity().id });
  } else if (before.play.phase === "paused" && (state.play.phase !== "paused" || state.shutOut)) {
    forgetPause(state);
  }
}

/** @param {State} state */
function forgetPause({ room, shutOut }) {
  const own = browserStorage.get("paused-game")?.code === room?.code;
  if (own && shutOut?.code !== "replaced") browserStorage.set("paused-game", null);
}

/** @param {Arena} arena */
async function findBestSprint({ state, signal, dispatch }) {
  if (state.result?.game.mode !== "sprint") return;
  /** @type {import("../types/api.js").Me | null} */
  const me = await api("me", { signal }).catch(() => null);
  const best = me?.bests.find(({ mode }) => mode === "sprint");
  if (best) dispatch({ type: "best_sprint", replay: best.replay });
}

/**
 * @param {NonNullable<Race>} race
 * @returns {Screen["onFrame"]}
 */
function drawsRace(race) {
  let ownMs = 0;
  /** @type {Element[]} */
  let placed = [];
  return ({ boards }, now, round) => {
    // The ghost is another element when a phone is turned.
    if (placed[0] !== round.boards || placed[1] !== race.element) round.boards.append(race.element);
    placed = [round.boards, race.element];
    ownMs = boards[0]?.figures.ms ?? ownMs;
    race.draw(now, ownMs);
  };
}
