// A game alone, in a room of one seat: it starts at once, restarts at a key, and pauses where the
// rules allow.

import { openArena } from "../game/arena.js";
import { hasStake, initialState, screenOf, went } from "../game/state.js";
import { t } from "../i18n.js";
import { lacksGoal, modeName, otherGoal, RANKED_MODES } from "../modes.js";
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

const comparisonCode = () => import("../progress/comparison.js");

/** @param {import("../router.js").Visit} visit */
export async function mount(visit) {
  const { params, query, signal } = visit;
  const mode = /** @type {Mode} */ (params.mode ?? "marathon");
  if (!RANKED_MODES.includes(mode) || lacksGoal(mode, query.get("goal"))) {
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
  const goal = otherGoal(mode, race ? race.goal : query.get("goal"));
  const result = remembered();
  /** @type {import("../progress/splits.js").Splits | undefined} */
  let splits;
  const drawRace = race && drawsRace(race);
  const arena = await openArena(visit, {
    entry: { type: "create_room", mode, goal },
    state: initialState({ result, startsItself: !result }),
    view: (state, arena) => view(mode, goal, race, state, arena),
    react(event, before, arena) {
      react(event, before, arena);
      if (event.type === "compared") splits?.compareWith(event.comparison.best);
    },
    onFrame(frame, now, round) {
      drawRace?.(frame, now, round);
      splits?.draw(frame, round);
    },
  });
  if (!arena) return;
  signal.addEventListener("abort", () => forgetPause(arena.state));
  if (mode !== "sprint") return;
  // A Sprint whose splits do not load is played without them.
  const code = await import("../progress/splits.js").catch(console.warn);
  splits = code ? new code.Splits(goal, signal) : undefined;
}

/**
 * @param {Mode} mode
 * @param {number | undefined} goal
 * @param {Race | undefined} race
 * @param {State} state
 * @param {Arena} arena
 * @returns {View}
 */
function view(mode, goal, race, state, arena) {
  const { round, result, inside, shutOut, play } = state;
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
  const code = arena.use(comparisonCode, result || play.phase === "playing" ? "soon" : "not_yet");
  const progress = code?.comparisonParts(arena, goal);
  return {
    title: modeName(mode, goal),
    tools: [
      h("span", { class: "apart" }, iconButton("restart", t("action.restart"), restart)),
      pausable && iconButton("pause", t("action.pause"), () => arena.togglePause()),
    ],
    result: {
      again: restart,
      verdict: result && race?.verdict(result.game.standings[0]),
      standing: progress?.standing,
      actions: [
        h("button", { class: "button primary large", onclick: restart }, again),
        progress?.race,
        progress?.goals,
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
