// The one state of a room's screen, solo or versus. `update` is the only way it changes, and views
// are functions of it. Nothing here touches the page, so it is tested without a browser.

import { NO_CHAT, updateChat } from "./chat-log.js";
import { hasTeams, sideOf, sidesOf } from "./sides.js";

/**
 * @import { GameResult, Phase, Targeting } from "../types/engine.js"
 * @import { Dialog, Event, Layout, Room, RoundState, State } from "../types/room.js"
 */

/** @type {Targeting[]} */
const TARGETING = ["random", "payback", "nearest_top"];

/**
 * @param {Partial<State>} [given]
 * @returns {State}
 */
export function initialState(given) {
  return {
    connection: { state: "connecting" },
    inside: false,
    draining: false,
    codeMissing: false,
    startsItself: false,
    play: { phase: "idle", ping: null, stalled: false, takenBack: 0, placed: false },
    locals: [],
    notices: [],
    standing: false,
    now: 0,
    hidden: false,
    chat: NO_CHAT,
    ...given,
    targeting: TARGETING.find((rule) => rule === given?.targeting) ?? "random",
  };
}

/**
 * @param {State} state
 * @param {Event} event
 * @param {number} now
 * @returns {State} the same object if nothing changed
 */
export function update(state, event, now) {
  const chat = updateChat(state.chat, event, state.room);
  const changes = changesFor(state, event, now);
  if (!changes && chat === state.chat) return state;
  const next = { ...state, ...changes, chat, now };
  // When play begins, the keys go to the board.
  const begins = next.round?.start !== state.round?.start || went(state, next, "playing");
  if (begins && isSteering(next)) next.chat = { ...next.chat, open: false };
  if (next.dialog && !stillApplies(next, next.dialog)) next.dialog = undefined;
  return next;
}

/**
 * @param {State} state
 * @param {Event} event
 * @param {number} now
 * @returns {Partial<State> | false | undefined}
 */
function changesFor(state, event, now) {
  const { round, result } = state;
  switch (event.type) {
    case "status": {
      const connection = { state: event.state, trouble: event.trouble };
      const shutOut = event.state === "failed" ? event.trouble : state.shutOut;
      const draining = state.draining && event.state !== "online";
      return { connection, shutOut, draining, inside: false };
    }
    case "entered":
      return { inside: true };
    case "shut_out":
      return { shutOut: event.trouble, inside: false };
    case "restored":
      if (!event.match_lost) return { round: undefined };
      return { round: undefined, result: undefined, notices: ["match_lost"] };
    case "renamed":
    case "keep_name":
      return state.offersName && { offersName: false };
    case "draining":
      return { draining: true };
    case "error":
      return state.startsItself && { startsItself: false };
    case "room":
      return roomChanges(state, /** @type {Room} */ (event), now);
    case "start":
      return {
        round: {
          start: event,
          layout: layoutOf(event.seats),
          local: localSeats(event, state.locals),
          outs: [],
        },
        play: { ...state.play, phase: "idle", placed: false },
        result: undefined,
        startsItself: false,
        offersName: state.offersName && typeof event.seat !== "number",
        joining: undefined,
        dialog: localSeats(event, state.locals).length > 0 ? undefined : state.dialog,
      };
    case "locals": {
      const local = round ? localSeats(round.start, event.members) : [];
      const moved = round && String(local) !== String(round.local);
      return { locals: event.members, round: moved ? { ...round, local } : round };
    }
    case "out": {
      const known = round?.outs.some(({ seat }) => seat === event.seat);
      return round && !known && { round: { ...round, outs: [...round.outs, event] } };
    }
    case "round_over":
      return round && { round: { ...round, over: event } };
    case "result":
    case "saved": {
      // The server repeats the latest result to whoever reconnects.
      if (event.replay === result?.game.replay) {
        return event.saved && !result.game.saved && { result: { ...result, game: event } };
      }
      const unwanted = event.replay === state.dismissed || state.startsItself;
      if (event.type === "saved" || unwanted) return false;
      const here = event.standings.filter(({ member }) => state.locals.includes(member));
      return { result: { game: event, seat: ownSeatIn(state, event), shared: here.length > 1 } };
    }
    case "dismiss_result":
      return result && { result: undefined, round: undefined, dismissed: result.game.replay };
    case "compared":
      return { comparison: event.comparison };
    case "start_when_inside":
      return { startsItself: true };
    case "play":
      return { play: event.play };
    case "next_target":
      return canTarget(state) && { targeting: nextTargeting(state.targeting) };
    case "joining":
      return { joining: event.from };
    case "sent":
      return event.message.type === "stand" && { standing: true };
    case "dialog":
      return { dialog: event.dialog };
    case "visibility":
      return { hidden: event.hidden };
    case "code":
      return { codeMissing: event.missing };
    case "tick":
      return state.benchAt !== undefined && {};
  }
}

/**
 * @param {State} state
 * @param {Room} room
 * @param {number} now
 */
function roomChanges(state, room, now) {
  const next = { ...state, room };
  next.benchAt = room.bench_ms === undefined ? undefined : now + room.bench_ms;
  const begins = room.state === "playing" && state.room?.state !== "playing";
  if (begins) Object.assign(next, { round: undefined, result: undefined, notices: [] });
  if (begins || room.rated) {
    const players = Object.fromEntries(
      room.players.map(({ member, team, handicaps }) => [member, { team, handicaps }]),
    );
    next.terms = { settings: room.settings, players, rated: room.rated };
  }
  if (!state.room || state.room.you !== room.you) return next;

  const [was, is] = [roleOf(state), roleOf(next)];
  /** @type {[State["notices"][number], happened: unknown, holds: unknown][]} */
  const notices = [
    ["match_lost", false, true],
    // After a quick match its room gets a host, which is no news to either player.
    ["host", !me(state)?.host && !state.room.rated, me(next)?.host],
    ["seated", was === "queued", is === "player"],
    ["benched", was === "player" && !state.standing, is === "spectator"],
  ];
  next.notices = notices
    .filter(([name, happened, holds]) => holds && (happened || next.notices.includes(name)))
    .map(([name]) => name);
  next.standing &&= is !== "spectator";
  return next;
}

/**
 * The seats that are played at this device, from left to right, with team-mates together.
 * @param {RoundState["start"]} start
 * @param {number[]} members
 */
function localSeats({ seat: own, seats }, members) {
  const found = members
    .map((member) => seats.findIndex((entrant) => entrant.member === member))
    .filter((seat) => seat >= 0);
  if (typeof own === "number" && !found.includes(own)) found.unshift(own);
  return sidesOf(found.map((seat) => seats[seat])).flatMap((side) => side.map((at) => found[at]));
}

/**
 * @param {State} state
 * @param {GameResult} game
 */
function ownSeatIn(state, { standings }) {
  const self = me(state);
  const own = standings.find(({ member }) => member === state.room?.you);
  // A player who stayed away too long returns as a new member, unlike their other open tabs.
  const former = standings.find(
    ({ id, member }) => id && id === self?.id && !everyone(state).some((m) => m.member === member),
  );
  return (own ?? former)?.seat;
}

/** @type {(state: State, dialog: Dialog) => boolean} */
function stillApplies(state, dialog) {
  if (dialog.kind === "member") return everyone(state).some((m) => m.member === dialog.member);
  return dialog.kind === "people" || hasStake(state);
}

/** @param {Targeting} rule */
export function nextTargeting(rule) {
  return TARGETING[(TARGETING.indexOf(rule) + 1) % TARGETING.length];
}

/**
 * Whether an error answers input that was already on its way when a round or a pause began or ended.
 * @param {{ code: string }} error
 */
export function isHarmless({ code }) {
  return code === "not_seated" || code === "bad_stamp";
}

/** @type {(before: State, after: State, phase: Phase) => boolean} */
export const went = (before, after, phase) =>
  after.play.phase === phase && before.play.phase !== phase;

/**
 * What fills the screen. `waiting` is for a match that is about to start, or between two rounds.
 * @param {State} state
 */
export function screenOf({ shutOut, room, round, result, startsItself }) {
  // A result is still worth reading when its room has closed.
  const closed = shutOut?.code === "room_gone" || shutOut?.code === "room_idle";
  if (result && (!shutOut || closed)) return "result";
  if (shutOut) return "shut_out";
  if (!room) return "connecting";
  if (room.state === "playing" && round) return "round";
  if (startsItself || room.mode !== "versus") return "connecting";
  return room.state === "playing" || room.rated ? "waiting" : "lobby";
}

/** @param {State} state */
export function everyone({ room }) {
  return room ? [...room.players, ...room.queue, ...room.spectators] : [];
}

/**
 * Absent for a projector, and for a spectator beyond those that the room lists.
 * @param {State} state
 */
export function me(state) {
  return everyone(state).find(({ member }) => member === state.room?.you);
}

/** @param {State} state */
export function roleOf({ room }) {
  if (room?.players.some(({ member }) => member === room.you)) return "player";
  return room?.queue.some(({ member }) => member === room.you) ? "queued" : "spectator";
}

/**
 * How a game is laid out.
 * @param {unknown[]} seats
 * @returns {Layout}
 */
export function layoutOf({ length }) {
  return length === 1 ? "solo" : length === 2 ? "duel" : "crowd";
}

/**
 * Every seat, with those of this device first.
 * @param {RoundState} round
 */
export function seatOrder({ start, local }) {
  return [...new Set([...local, ...start.seats.keys()])];
}

/**
 * Whether a seat has a board to steer. In a duel it keeps it between rounds.
 * @param {RoundState} round
 * @param {number | null | undefined} seat
 */
export function inPlay({ layout, outs }, seat) {
  return typeof seat === "number" && (layout !== "crowd" || !outs.some((out) => out.seat === seat));
}

/**
 * Whether anyone at this device has a board to steer.
 * @param {RoundState} round
 */
export function hasBoard(round) {
  return round.local.some((seat) => inPlay(round, seat));
}

/**
 * Whether the game's keys belong to the board, and not to the menus.
 * @param {State} state
 */
export function isSteering(state) {
  const { round, play } = state;
  return screenOf(state) === "round" && !!round && hasBoard(round) && play.phase !== "paused";
}

/** @param {State} state */
export function canTarget({ round }) {
  return !!round && round.layout === "crowd" && inPlay(round, round.start.seat);
}

/**
 * Whether leaving now would lose a match, or end a solo game in which a piece has landed.
 * @param {State} state
 */
export function hasStake(state) {
  const { room, round, play } = state;
  if (!room || !["round", "waiting"].includes(screenOf(state))) return false;
  if (round?.over?.last) return false;
  if (room.mode !== "versus") return play.placed;
  if (!round) return roleOf(state) === "player";
  // Whoever has fallen can still win a later round, or with their team.
  const moreToWin = (room.settings?.first_to ?? 1) > 1 || hasTeams(round.start.seats);
  return hasBoard(round) || (round.local.length > 0 && moreToWin);
}

/** In place of a place, for someone who is out while their team plays on. */
export const TEAM_PLAYS_ON = -1;

/**
 * Whether leaving now would forfeit a match against people.
 * @param {State} state
 */
export function hasRivals(state) {
  const own = me(state)?.id;
  return hasStake(state) && !!state.room?.players.some(({ id }) => id && id !== own);
}

/**
 * The place to show on each board, by seat; 0 while it plays. Beside a result they are the whole
 * match's places, as in its table.
 * @param {State} state
 * @param {RoundState} round
 */
export function placesShown({ result }, { start, outs, over }) {
  /** @param {number} seat */
  const soFar = (seat) => {
    // When time runs out, the places wait until every board has stopped.
    if (!outs.some((out) => out.seat === seat && out.ending !== "finished")) return 0;
    const side = sideOf(start.seats, seat);
    const fallen = outs.filter((out) => side.includes(out.seat) && out.ending !== "finished");
    return fallen.length < side.length ? TEAM_PLAYS_ON : fallen[side.length - 1].place;
  };
  return start.seats.map((_, seat) => {
    const final = result?.game.standings.find((standing) => standing.seat === seat);
    return final?.place ?? over?.places[seat] ?? soFar(seat);
  });
}
