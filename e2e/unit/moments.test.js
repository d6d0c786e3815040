import assert from "node:assert/strict";
import { test } from "node:test";
import {
  achievement,
  atMatchPoint,
  knockOut,
  matchComeback,
  Spotter,
} from "../../static/js/moments/spotter.js";

const seatsWith = (...wins) => wins.map((wins) => ({ wins }));
const board = (height, more) => ({
  boards: [{ seat: 0, rows: Array(height), ripe: 0, ripening: 0, visible: 20, ...more }],
  events: [],
});
const clearing = (clear, charges) => ({
  boards: [],
  events: [{ type: "cleared", seat: 1, clear }],
  charges,
});

test("match point is for each side that this round would make the winner", () => {
  const at = (first_to, win_by, ...wins) => atMatchPoint(seatsWith(...wins), { first_to, win_by });
  assert.deepEqual(at(1, 1, 0, 0), []);
  assert.deepEqual(at(3, 1, 1, 1), []);
  assert.deepEqual(at(3, 1, 1, 2, 0), [1]);
  assert.deepEqual(at(3, 1, 2, 2), [0, 1]);
  assert.deepEqual(at(3, 2, 2, 2), []);
  assert.deepEqual(at(3, 2, 4, 3), [0]);
  const teams = seatsWith(1, 0, 1, 0).map((seat, index) => ({ ...seat, team: index % 2 }));
  assert.deepEqual(atMatchPoint(teams, { first_to: 2, win_by: 1 }), [0]);
});

test("a surge is the clear that breaks a charged chain", () => {
  const spotter = new Spotter();
  const charged = [{ seat: 1, surge: 5 }];
  assert.deepEqual(spotter.watch(clearing({ lines: 4, back_to_back: 4 }, charged)), []);
  assert.deepEqual(spotter.watch(clearing({ lines: 4, back_to_back: 5 }, charged)), []);
  assert.deepEqual(spotter.watch(clearing({ lines: 1 })), [
    { kind: "surge", seats: [1], lines: 5 },
  ]);
  assert.deepEqual(spotter.watch(clearing({ lines: 1 })), []);
});

test("digging out of danger is one comeback, and cancelling a threat is none", () => {
  const spotter = new Spotter();
  const frames = [
    board(4, { danger: true, ripening: 14 }),
    board(4),
    board(17, { danger: true }),
    board(10),
    board(5, { ripe: 6 }),
    board(5),
    board(4),
  ];
  assert.deepEqual(
    frames.map((frame) => spotter.watch(frame).length),
    [0, 0, 0, 0, 0, 1, 0],
  );
});

test("winning from two rounds behind is a comeback", () => {
  const after = (places, ...scores) => matchComeback(seatsWith(0, 0), places, scores)?.seats;
  assert.deepEqual(after([2, 1], [1, 0], [2, 0], [2, 2]), [1]);
  assert.equal(after([2, 1], [1, 0], [1, 1]), undefined);
  assert.equal(after([1, 2], [1, 0], [2, 0]), undefined);
  assert.equal(after([1, 1], [2, 0], [0, 2]), undefined);
});

test("a knock-out needs an attacker and a fall", () => {
  assert.deepEqual(knockOut({ seat: 2, ending: "garbage_out", by: 0 }).seats, [0]);
  assert.equal(knockOut({ seat: 2, ending: "block_out", by: null }), undefined);
  assert.equal(knockOut({ seat: 2, ending: "forfeit", by: 0 }), undefined);
});

test("a best that leads a lasting table is a record", () => {
  const kind = (mode, personal_best, rank) => achievement(mode, { personal_best, rank })?.kind;
  assert.equal(kind("sprint", true, 1), "record");
  assert.equal(kind("sprint", true, 2), "best");
  assert.equal(kind("daily", true, 1), "best");
  assert.equal(kind("sprint", false, 1), undefined);
});
