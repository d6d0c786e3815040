import assert from "node:assert/strict";
import { test } from "node:test";
import { hasBoard, initialState, seatOrder, update } from "../../static/js/game/state.js";
import { clash, DEFAULT_KEYS, halfOf, ownKeys } from "../../static/js/local/keys.js";
import {
  claimants,
  deviceChoices,
  followPads,
  numberFor,
  padDevice,
  readStations,
  withDevice,
} from "../../static/js/local/stations.js";

const pad = (slot, model = "X") => ({ slot, model });
const device = (what) => (typeof what === "string" ? { kind: what } : padDevice(what));
const seat = (...devices) =>
  devices.reduce((stations, what, number) => withDevice(stations, number, device(what)), []);
/** From left to right, as "number:device". */
const shown = (stations) =>
  stations.map(({ number, device }) => `${number}:${device.missing ?? device.slot ?? device.kind}`);

test("a second player takes a half of the keyboard, and the first keeps the other", () => {
  assert.deepEqual(shown(seat("keyboard", pad(0))), ["0:keyboard", "1:0"]);
  assert.deepEqual(shown(seat("keyboard", pad(0), "left")), ["2:left", "1:0", "0:right"]);
});

test("choosing another's device swaps the two", () => {
  assert.deepEqual(shown(withDevice(seat("left", "right"), 0, device("right"))), [
    "1:left",
    "0:right",
  ]);
  assert.deepEqual(shown(withDevice(seat(pad(0), pad(1)), 1, device(pad(0)))), ["0:1", "1:0"]);
});

test("nobody is offered a device that would leave another without one", () => {
  const kinds = (stations, number) =>
    deviceChoices(
      stations,
      stations.find((one) => one.number === number),
      [pad(0)],
      true,
    ).map(({ kind }) => kind);
  assert.deepEqual(kinds(seat("left", "right"), 1), ["left", "right", "pad"]);
  assert.deepEqual(kinds(seat("touch", "left"), 0), ["right", "touch", "pad"]);
  assert.deepEqual(kinds(seat("touch", "left"), 1), ["left", "right", "keyboard", "pad"]);
});

test("a half brings back who had it, whoever presses first, and the owner is one of two", () => {
  const last = (number) => ["left", "pad", "right"][number];
  assert.equal(numberFor([], device("right"), last), 2);
  assert.equal(numberFor([{ number: 2, device: device("right") }], device(pad(0)), last), 0);
  assert.equal(numberFor([], device(pad(0)), last), 0);
  assert.equal(numberFor(seat("left"), device(pad(0)), last), 1);
  assert.equal(numberFor(seat("left", "right", pad(0), pad(1)), device(pad(2)), last), undefined);
});

test("a lone pad goes back to its player, in whatever slot", () => {
  const gone = followPads(seat(pad(0), pad(1)), [pad(1)], []).stations;
  assert.deepEqual(shown(gone), ["0:unplugged", "1:1"]);
  const back = followPads(gone, [pad(1), pad(2)], [pad(2)]);
  assert.deepEqual([shown(back.stations), back.unclaimed], [["0:2", "1:1"], []]);
});

test("of two pads of one model, the first to return is asked about and the second is not", () => {
  const gone = followPads(seat(pad(0), pad(1)), [], []).stations;
  const first = followPads(gone, [pad(0)], [pad(0)]);
  assert.deepEqual([first.stations, first.unclaimed], [gone, [pad(0)]]);
  assert.equal(claimants(gone, pad(0)).length, 2);
  const answered = withDevice(gone, 1, device(pad(0)));
  assert.deepEqual(shown(followPads(answered, [pad(0), pad(1)], [pad(1)]).stations), [
    "0:1",
    "1:0",
  ]);
});

test("pads of two models find their players, and a third model is asked about", () => {
  const gone = followPads(seat(pad(0, "X"), pad(1, "Y")), [], []).stations;
  const swapped = [pad(0, "Y"), pad(1, "X")];
  assert.deepEqual(shown(followPads(gone, swapped, swapped).stations), ["0:1", "1:0"]);
  assert.deepEqual(followPads(gone, [pad(0, "Z")], [pad(0, "Z")]).unclaimed, [pad(0, "Z")]);
});

test("after a reload pads wake in their old slots, and what is not a station is dropped", () => {
  const kept = readStations([...seat(pad(0), pad(1)), null, { number: 7, device: device("left") }]);
  assert.deepEqual(shown(followPads(kept, [], []).stations), ["0:asleep", "1:asleep"]);
  const awake = followPads(kept, [pad(0), pad(1)], [pad(0), pad(1)]);
  assert.deepEqual([shown(awake.stations), awake.unclaimed], [["0:0", "1:1"], []]);
  assert.deepEqual(readStations("nonsense"), []);
});

test("each half's default keys lie on it and have no Shift, and a Shift each is a clash", () => {
  for (const half of ["left", "right"]) {
    const keys = ownKeys(DEFAULT_KEYS[half]);
    assert.deepEqual(new Set(keys.map(halfOf)), new Set([half]));
    assert.ok(!keys.some((key) => key.startsWith("Shift")));
  }
  assert.equal(clash("ShiftRight", DEFAULT_KEYS.left), undefined);
  assert.equal(clash("ShiftRight", { ...DEFAULT_KEYS.left, hold: ["ShiftLeft"] }), "shift");
  assert.equal(clash("KeyA", DEFAULT_KEYS.left), "same");
});

test("the device has a board for as long as any of its players stands", () => {
  const after = (state, ...events) => events.reduce((now, event) => update(now, event, 0), state);
  const seats = [5, 6, 7].map((member) => ({ member }));
  const alone = after(initialState(), { type: "start", seats, seat: 1 });
  const shared = after(alone, { type: "locals", members: [7, 6] }, { type: "out", seat: 1 });
  assert.deepEqual([alone.round.local, seatOrder(shared.round)], [[1], [2, 1, 0]]);
  assert.ok(hasBoard(shared.round));
  assert.ok(!hasBoard(after(shared, { type: "out", seat: 2 }).round));
});
