import assert from "node:assert/strict";
import { test } from "node:test";
import { situationOf } from "../../static/js/tournaments/situation.js";
import { cup, entrant, match } from "../harness/brackets.js";

const NOW = 1000;

const kindFor = (tournament, ada) =>
  situationOf(cup({ entrants: ada ? [entrant("ada", ada)] : [], ...tournament }), "ada", NOW).kind;

test("a visitor can join until the start, an arena until its end, and neither when it is full", () => {
  assert.equal(kindFor({ state: "open" }), "join");
  assert.equal(kindFor({ state: "open", max_entrants: 0 }), "full");
  assert.equal(kindFor({}), "spectator");
  assert.equal(kindFor({ format: "arena" }), "join");
  assert.equal(kindFor({ format: "arena", state: "finished" }), "over");
});

test("an entrant is asked to check in from the moment that it opens, until they have", () => {
  assert.equal(kindFor({ state: "open", check_in_at: NOW + 1 }, {}), "entered");
  assert.equal(kindFor({ state: "open", check_in_at: NOW }, {}), "check_in");
  assert.equal(kindFor({ state: "open", check_in_at: NOW }, { checked_in: true }), "entered");
});

test("an entrant is told which match holds them up", () => {
  const matches = [match("w1-2", { state: "playing" }), match("w2-1", { players: [null, "ada"] })];
  const entrants = [entrant("ada", { next: "w2-1", waits_for: "w1-2" })];
  assert.deepEqual(situationOf(cup({ matches, entrants }), "ada", NOW), {
    kind: "undecided",
    match: matches[1],
    side: 1,
    awaited: matches[0],
  });
});

test("a pause holds up a match that waits, and not one that is on", () => {
  const kinds = (paused_until) =>
    ["waiting", "held", "called", "playing"].map((state) => {
      const matches = [match("w1-1", { state, players: ["ada", "bob"] })];
      return kindFor({ matches, paused_until }, { next: "w1-1" });
    });
  assert.deepEqual(kinds(null), ["opponent", "held", "called", "playing"]);
  assert.deepEqual(kinds(NOW + 1), ["paused", "held", "called", "playing"]);
});

test("with no match ahead, each format says what comes", () => {
  const swiss = { format: "swiss", rounds: 3, matches: [match("r2-1")] };
  assert.equal(kindFor(swiss, {}), "next_round");
  assert.equal(kindFor({ ...swiss, byes: [{ round: 2, player: "ada" }] }, {}), "bye");
  assert.equal(kindFor({ ...swiss, byes: [{ round: 1, player: "ada" }] }, {}), "next_round");
  assert.equal(kindFor({ ...swiss, rounds: 2 }, {}), "played_all");
  assert.equal(kindFor({ format: "round_robin" }, {}), "played_all");
  assert.equal(kindFor({ format: "arena" }, {}), "pairing");
  assert.equal(kindFor({ format: "arena" }, { status: "withdrawn" }), "break");
  assert.equal(kindFor({}, { status: "withdrawn" }), "withdrawn");
});

test("nobody is the champion of a tournament that was stopped", () => {
  const finished = { state: "finished", standings: [{ player: "ada", place: 1 }] };
  assert.equal(kindFor(finished, {}), "champion");
  assert.equal(kindFor({ ...finished, ended: "stopped" }, {}), "placed");
});
