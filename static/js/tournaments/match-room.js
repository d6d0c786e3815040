// What the room of a tournament's match shows in place of a lobby: who is awaited, and the way back.

import { me, roleOf, screenOf } from "../game/state.js";
import { t } from "../i18n.js";
import { chatButton, chatDrawer } from "../lobby/chat.js";
import { navigate } from "../router.js";
import { browserStorage } from "../storage.js";
import { h } from "../ui/dom.js";
import { embed, patch } from "../ui/patch.js";
import { countdown, runCountdowns } from "./clock.js";
import { openFeed } from "./feed.js";
import { button, faceOff } from "./parts.js";
import { roundName } from "./words.js";

/**
 * @import { Arena } from "../game/arena.js"
 * @import { Event, Occasion, State, View } from "../types/room.js"
 */

const RESULT_SHOWN_MS = 8000;

/** @type {WeakMap<Arena, { element: HTMLElement, life: AbortController }>} */
const billings = new WeakMap();
/** @type {WeakSet<Arena>} */
const leaving = new WeakSet();

/**
 * @param {State} state
 * @param {Arena} arena
 * @param {Occasion} occasion
 * @returns {Partial<View>}
 */
export function view(state, arena, occasion) {
  const screen = screenOf(state);
  const href = `t/${occasion.id}`;
  const again = () => navigate(href, { replace: true });
  const back = [
    button(t("cup.back"), again, "primary large"),
    h("p", { class: "hint" }, t("cup.back_soon")),
  ];
  return {
    tools: chatButton(state, arena),
    drawer: state.chat.open && chatDrawer(state, arena),
    result: screen === "result" ? { again, actions: back } : undefined,
    ...(screen === "lobby" && { stage: waiting(state, arena, occasion) }),
  };
}

/**
 * @param {Event} event
 * @param {Arena} arena
 * @param {Occasion} occasion
 */
export function react(event, arena, { id }) {
  const { state, bar, signal } = arena;
  const { room, result, inside } = state;
  const screen = screenOf(state);
  if (event.type === "tick" || event.type === "play") return;
  Object.assign(bar.home, { href: `t/${id}`, title: t("cup.back"), ariaLabel: t("cup.back") });
  if (screen !== "lobby") {
    billings.get(arena)?.life.abort();
    billings.delete(arena);
  }
  // Coming here was the player's answer to the call.
  if (
    screen === "lobby" &&
    inside &&
    roleOf(state) === "player" &&
    !me(state)?.ready &&
    event.type !== "sent"
  ) {
    arena.send({ type: "ready" });
    browserStorage.set("seated-in", room?.code);
    signal.addEventListener("abort", forgetSeat);
  }
  if (result && !leaving.has(arena)) {
    leaving.add(arena);
    setTimeout(() => signal.aborted || navigate(`t/${id}`, { replace: true }), RESULT_SHOWN_MS);
  }
}

function forgetSeat() {
  browserStorage.set("seated-in", null);
}

/**
 * @param {State} state
 * @param {Arena} arena
 * @param {Occasion} occasion
 */
function waiting(state, arena, occasion) {
  const seated = roleOf(state) === "player";
  if (!billings.has(arena)) billings.set(arena, billing(arena, occasion));
  return h(
    "section",
    { class: "match-wait next-card panel" },
    h(
      "div",
      { class: "says", role: "status" },
      h("h2", null, t(seated ? "cup.room.seated" : "cup.room.watching")),
      h("p", { class: "muted" }, t(seated ? "cup.room.seated_text" : "cup.room.watching_text")),
    ),
    embed(billings.get(arena)?.element ?? h("div")),
  );
}

/**
 * The two players and the no-show clock, which the tournament knows and the room does not.
 * @param {Arena} arena
 * @param {Occasion} occasion
 */
function billing(arena, { id, match: matchId }) {
  const [element, life] = [h("div", { class: "stack" }), new AbortController()];
  const signal = AbortSignal.any([arena.signal, life.signal]);
  /** @param {import("./cup.js").Cup} cup */
  const draw = (cup) => {
    const match = cup.match(matchId);
    if (!match) return;
    const due = match.players.some((player) => player === me(arena.state)?.id);
    const { deadline, first_to: count } = match;
    patch(
      element,
      h("p", { class: "eyebrow" }, `${roundName(cup, match)} · ${t("cup.first_to", { count })}`),
      faceOff(cup, match),
      deadline &&
        h(
          "p",
          { class: "clock-line" },
          h("span", null, t("cup.clock.walkover")),
          countdown(deadline),
        ),
      due &&
        roleOf(arena.state) !== "player" &&
        button(t("cup.take_seat"), () => arena.send({ type: "sit" }), "primary large"),
    );
  };
  runCountdowns(signal);
  openFeed(id, signal).then(
    (feed) => {
      feed.addEventListener("change", () => draw(feed.cup), { signal });
      draw(feed.cup);
    },
    // The match starts without it.
    () => {},
  );
  return { element, life };
}
