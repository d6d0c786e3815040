// What the lobby and the result tell a member, worked out from the room's state. No words and no
// elements yet, so it is tested without a browser.

import { sidesOf } from "../game/sides.js";
import { me } from "../game/state.js";

/**
 * @import { AllSettings } from "../types/engine.js"
 * @import { State } from "../types/room.js"
 */

/**
 * Whether the host could start a match with only those who are ready.
 * @param {State} state
 */
export function canStartNow(state) {
  const { room } = state;
  if (room?.state !== "lobby" || !me(state)?.host) return false;
  const others = room.players.filter(({ member }) => member !== room.you);
  const starters = room.players.filter(({ member, ready }) => ready || member === room.you);
  const late = others.filter(({ ready }) => !ready);
  // The others at this device get ready with the host, and must not be left to watch.
  const lateHere = late.some(({ member }) => state.locals.includes(member));
  return sidesOf(starters).length >= 2 && late.length > 0 && !lateHere;
}

/** @param {State} state */
export function hasOpenSeat({ room }) {
  return (room?.players.length ?? 0) < (room?.settings?.seats ?? 0);
}

/**
 * The seated players of each team, empty teams included. A room without teams has none.
 * @param {State} state
 */
export function teamsOf({ room }) {
  return Array.from({ length: room?.settings?.teams ?? 0 }, (_, team) =>
    (room?.players ?? []).filter((player) => player.team === team),
  );
}

/**
 * Whether the player has a seat, or waits for one, in another tab.
 * @param {State} state
 */
export function isInAnotherTab(state) {
  const self = me(state);
  const seated = [...(state.room?.players ?? []), ...(state.room?.queue ?? [])];
  return seated.some((other) => other !== self && other.id && other.id === self?.id);
}

/**
 * The settings, handicaps and teams that differ from those that the latest match began under.
 * @param {State} state
 */
export function changesSinceMatch(state) {
  const { room, terms } = state;
  const names = /** @type {(keyof AllSettings)[]} */ (Object.keys(terms?.settings ?? {}));
  const players = room?.players ?? [];
  /** @param {number} member */
  const before = (member) => terms?.players?.[member];
  return {
    settings: names.filter((name) => room?.settings?.[name] !== terms?.settings?.[name]),
    handicaps: players.filter(
      ({ member, handicaps }) =>
        JSON.stringify(handicaps) !== JSON.stringify(before(member)?.handicaps),
    ),
    teams: players.filter(
      ({ member, team }) => team !== undefined && team !== before(member)?.team,
    ),
  };
}

/**
 * Whole seconds until the players who are not ready lose their seats, if that clock runs.
 * @param {State} state
 */
export function secondsToBench({ benchAt, now }) {
  return benchAt === undefined ? undefined : Math.max(0, Math.ceil((benchAt - now) / 1000));
}

/**
 * The chat lines that the player has not chosen to hide.
 * @param {State} state
 */
export function visibleLines({ chat: { lines, ignored } }) {
  return lines.filter(({ player }) => !ignored.includes(player ?? ""));
}
