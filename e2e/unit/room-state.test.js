import assert from "node:assert/strict";
import { test } from "node:test";
import {
  hasStake,
  initialState,
  isSteering,
  placesShown,
  screenOf,
  TEAM_PLAYS_ON,
  update,
} from "../../static/js/game/state.js";
import {
  canStartNow,
  changesSinceMatch,
  isInAnotherTab,
  secondsToBench,
  visibleLines,
} from "../../static/js/lobby/situation.js";

const person = (member, more) => ({ member, id: `p${member}`, handicap: 100, ...more });
const [ada, bo, cy] = [1, 2, 3].map((member) => person(member));
const host = { ...ada, host: true };

/** As Bo hears it. */
const room = (more) => ({
  type: "room",
  mode: "versus",
  state: "lobby",
  rated: false,
  settings: { seats: 2, first_to: 1 },
  players: [host, bo],
  queue: [],
  spectators: [],
  you: 2,
  ...more,
});
const playing = (more) => room({ state: "playing", ...more });
const start = (more) => ({ type: "start", round: 1, seats: [ada, bo], seat: 1, ...more });
const phase = (phase, placed = false) => ({ type: "play", play: { phase, placed } });
const standings = [ada, bo].map((player, seat) => ({ ...player, seat, place: seat + 1 }));
const result = (more) => ({ type: "result", replay: "g1", saved: true, standings, ...more });
const status = (state) => ({ type: "status", state });
const line = (member, text) => ({ type: "chat", member, player: `p${member}`, text });
const say = (text) => [{ type: "chat_draft", text }, { type: "chat_submit" }];

const after = (state, ...events) => events.flat().reduce((now, one) => update(now, one, 0), state);
const lobby = after(initialState(), status("online"), room(), { type: "entered" });
const match = after(lobby, playing(), start(), phase("playing"));
const ended = after(match, { type: "round_over", last: true }, result(), room());

test("a room goes from its lobby through a match and its result, and back", () => {
  const dismissed = after(ended, { type: "dismiss_result" });
  const rematch = after(ended, playing(), start());
  assert.deepEqual([initialState(), lobby, match, ended, dismissed, rematch].map(screenOf), [
    "connecting",
    "lobby",
    "round",
    "result",
    "lobby",
    "round",
  ]);
  assert.deepEqual([lobby, match, ended].map(isSteering), [false, true, false]);
});

test("a diff changes nothing, so the page is not redrawn for it", () => {
  assert.equal(update(match, { type: "diff" }, 5), match);
});

test("joining between two rounds shows no lobby", () => {
  assert.equal(screenOf(after(initialState(), playing({ you: 3, spectators: [cy] }))), "waiting");
});

test("a match that ended during an absence gives way to the lobby, or to its repeated result", () => {
  const back = after(match, status("retrying"), status("online"), room());
  assert.equal(screenOf(back), "lobby");
  assert.equal(screenOf(after(back, result())), "result");
});

test("a dismissed result stays away after a reconnection, a late save and a reload", () => {
  const dismissed = after(ended, { type: "dismiss_result" });
  for (const state of [dismissed, initialState({ dismissed: dismissed.dismissed })]) {
    assert.equal(screenOf(after(state, room(), result(), result({ type: "saved" }))), "lobby");
    assert.equal(screenOf(after(state, room(), result({ replay: "g2" }))), "result");
  }
});

test("a result is saved later, and an earlier game's save does not interrupt the next", () => {
  const unsaved = after(match, result({ saved: false }));
  assert.equal(after(unsaved, result({ type: "saved" })).result.game.saved, true);
  assert.equal(screenOf(after(match, result({ type: "saved" }))), "round");
});

test("a quick match is still known as one on its result, and after a reload", () => {
  const rated = { rated: true, players: [ada, bo] };
  const over = after(initialState(), room(rated), playing(rated), start(), result(), room());
  const reloaded = after(initialState({ terms: over.terms }), room(), result());
  assert.deepEqual([over.terms.rated, reloaded.terms.rated], [true, true]);
  assert.equal(after(over, playing()).terms.rated, false);
});

test("a player who dropped out and returns as a new member sees the result as their own", () => {
  const returned = room({ you: 7, players: [host, { ...bo, member: 7 }] });
  assert.equal(after(match, returned, result()).result.seat, 1);
  const secondTab = room({ you: 7, spectators: [{ ...bo, member: 7 }] });
  assert.equal(after(initialState(), secondTab, result()).result.seat, undefined);
});

test("the result lists the terms that have changed since the match began", () => {
  assert.deepEqual(changesSinceMatch(ended), { settings: [], handicaps: [], teams: [] });
  const weakened = { ...bo, handicaps: { rows: 4 } };
  const moved = { ...host, team: 1 };
  const changed = room({ settings: { seats: 2, first_to: 5 }, players: [moved, weakened] });
  assert.deepEqual(changesSinceMatch(after(ended, changed)), {
    settings: ["first_to"],
    handicaps: [weakened],
    teams: [moved],
  });
});

test("a player is told that they are the host, have their turn, or were benched", () => {
  const promoted = after(ended, room({ players: [{ ...bo, host: true }] }));
  assert.deepEqual(promoted.notices, ["host"]);
  assert.deepEqual(after(promoted, room()).notices, []);

  const queued = after(initialState(), room({ players: [host, cy], queue: [bo] }));
  assert.deepEqual(after(queued, room(), room()).notices, ["seated"]);
  assert.deepEqual(after(queued, room(), playing()).notices, []);

  const without = { players: [host, cy], spectators: [bo] };
  assert.deepEqual(after(lobby, playing(without)).notices, ["benched"]);
  const stand = { type: "sent", message: { type: "stand" } };
  assert.deepEqual(after(lobby, stand, room(), room(without)).notices, []);
});

test("the time until benching counts down, and stops with the hold-up", () => {
  const held = update(lobby, room({ bench_ms: 90_000 }), 1000);
  assert.equal(secondsToBench(update(held, { type: "tick" }, 31_500)), 60);
  assert.equal(secondsToBench(after(held, room())), undefined);
});

test("the host can start without the unready on a result too", () => {
  const three = room({ you: 1, players: [host, { ...bo, ready: true }, cy] });
  assert.equal(canStartNow(after(ended, three)), true);
  assert.equal(canStartNow(after(ended, { ...three, you: 2 })), false);
});

test("a second tab knows of the first", () => {
  const second = room({ you: 7, spectators: [{ ...bo, member: 7 }] });
  assert.equal(isInAnotherTab(after(initialState(), second)), true);
  assert.equal(isInAnotherTab(after(initialState(), { ...second, you: 2 })), false);
});

test("beside a result the boards show the match's places, not the last round's", () => {
  const over = after(match, { type: "round_over", places: [2, 1] });
  assert.deepEqual(placesShown(over, over.round), [2, 1]);
  assert.deepEqual(placesShown(after(over, result()), over.round), [1, 2]);
});

test("leaving asks only while something would be lost", () => {
  const solo = after(initialState(), playing({ mode: "endless" }), start({ seats: [bo], seat: 0 }));
  const fallen = (first_to) =>
    after(lobby, playing({ settings: { first_to } }), start({ seats: [ada, bo, cy] }), {
      type: "out",
      seat: 1,
    });
  const watching = after(lobby, playing(), start({ seat: null }));
  for (const state of [match, fallen(3), after(solo, phase("paused", true))]) {
    assert.equal(hasStake(state), true);
  }
  for (const state of [lobby, ended, watching, fallen(1), after(solo, phase("playing"))]) {
    assert.equal(hasStake(state), false);
  }
});

test("a dialog closes when what it is about has gone", () => {
  const asking = after(match, { type: "dialog", dialog: { kind: "leave", to: "." } });
  assert.equal(asking.dialog.kind, "leave");
  assert.equal(after(asking, result()).dialog, undefined);
  const options = after(lobby, { type: "dialog", dialog: { kind: "member", member: 1 } });
  assert.equal(after(options, room()).dialog.member, 1);
  assert.equal(after(options, room({ players: [bo] })).dialog, undefined);
});

test("a result outlasts its room, but not a kick", () => {
  const shutOut = (code) => screenOf(after(ended, { type: "shut_out", trouble: { code } }));
  assert.deepEqual(["room_gone", "kicked"].map(shutOut), ["result", "shut_out"]);
});

test("a half-typed line gives the keys back at GO, and is kept", () => {
  const typing = [
    phase("countdown"),
    { type: "chat_drawer", open: true },
    { type: "chat_draft", text: "good lu" },
  ];
  const counting = after(lobby, playing(), start(), typing);
  assert.equal(counting.chat.open, true);
  const { open, draft } = after(counting, phase("playing")).chat;
  assert.deepEqual([open, draft], [false, "good lu"]);
  const spectator = after(lobby, playing(), start({ seat: null }), typing, phase("playing"));
  assert.equal(spectator.chat.open, true);
});

test("a line waits until the server has it, and is not said twice", () => {
  const offline = after(lobby, say("one"), status("retrying"), say("two"));
  assert.deepEqual(offline.chat.unsent, [{ text: "one" }, { text: "two" }]);
  const back = after(offline, { type: "chat_history", lines: [line(2, "one"), line(1, "hm?")] });
  assert.deepEqual(back.chat.unsent, [{ text: "two" }]);
  const { unsent, lines } = after(back, line(2, "two")).chat;
  assert.deepEqual([unsent, lines.map(({ text }) => text)], [[], ["one", "hm?", "two"]]);
});

test("a refused line returns to the field", () => {
  const { unsent, draft } = after(lobby, say("hi"), { type: "error", code: "rate_limited" }).chat;
  assert.deepEqual([unsent, draft], [[], "hi"]);
});

test("words for the team stay the team's while they wait, and when they are refused", () => {
  const to = (team) => ({ type: "chat_audience", team });
  const waiting = after(lobby, status("retrying"), to(true), say("plan"), to(false));
  assert.deepEqual(waiting.chat.unsent, [{ text: "plan", team: true }]);
  const { draft, toTeam } = after(waiting, { type: "error", code: "not_allowed" }).chat;
  assert.deepEqual([draft, toTeam], ["plan", true]);
});

test("a fallen player has no place until their team has one, and still has a stake", () => {
  const seats = [0, 0, 1, 1, 2].map((team, index) => person(index + 1, { team }));
  const out = (seat, place, ending = "block_out") => ({ type: "out", seat, place, ending });
  const places = (state) => placesShown(state, state.round);
  const fallen = after(lobby, playing(), start({ seats }), phase("playing"), out(1, 1));
  assert.deepEqual(places(fallen), [0, TEAM_PLAYS_ON, 0, 0, 0]);
  assert.equal(hasStake(fallen), true);
  assert.deepEqual(places(after(fallen, out(0, 3))), [3, 3, 0, 0, 0]);
  assert.deepEqual(places(after(fallen, out(0, 3, "finished"))), places(fallen));
});

test("the host cannot start with only their own team ready", () => {
  const seated = (team) => [
    { ...bo, host: true, team: 0 },
    { ...ada, ready: true, team },
    { ...cy, team: 1 },
  ];
  const starts = (team) => canStartNow(after(lobby, room({ players: seated(team) })));
  assert.deepEqual([starts(0), starts(1)], [false, true]);
});

test("a hidden player stays hidden when they return as a new member", () => {
  const hiding = after(lobby, { type: "chat_ignore", player: "p1", on: true });
  const heard = after(hiding, { ...line(1, "boo"), member: 9 }, line(3, "hello"));
  assert.deepEqual(
    visibleLines(heard).map(({ text }) => text),
    ["hello"],
  );
});

test("a line that was read in the lobby is not unread in the match, and a later one is", () => {
  const match = after(initialState(), room(), line(1, "good luck"), playing(), start());
  assert.equal(match.chat.unread, false);
  assert.equal(after(match, line(1, "oops")).chat.unread, true);
});

test("after a restart the round is forgotten, a result stays unless a match was lost, and chat goes on", () => {
  const restored = (match_lost) => [{ type: "restored", match_lost }, room()];
  const back = after(match, line(1, "before"), restored(true));
  assert.deepEqual(
    [screenOf(back), back.round, back.notices],
    ["lobby", undefined, ["match_lost"]],
  );
  assert.deepEqual(after(back, playing()).notices, []);
  assert.equal(screenOf(after(ended, restored(false))), "result");

  const history = { type: "chat_history", lines: [line(1, "after")] };
  const texts = after(back, history, history).chat.lines.map(({ text }) => text);
  assert.deepEqual(texts, ["before", "after"]);
});

test("blocking a player takes their earlier lines out of the chat", () => {
  const said = after(lobby, { ...line(1, "theirs"), player: "bo" }, line(2, "another's"));
  const texts = after(said, { type: "social", blocks: ["bo"] }).chat.lines.map(({ text }) => text);
  assert.deepEqual(texts, ["another's"]);
});

test("a name is offered until it is chosen or declined, or the player has played", () => {
  const offered = { ...lobby, offersName: true };
  const ends = (event) => !after(offered, event).offersName;
  const events = [
    { type: "renamed" },
    { type: "keep_name" },
    start(),
    start({ seat: null }),
    room(),
  ];
  assert.deepEqual(events.map(ends), [true, true, true, false, false]);
});
