import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { taskAddress, taskIn } from "../../static/js/goal/address.js";
import {
  dailyPuzzle,
  dayOf,
  nextPuzzle,
  ratings,
  streak,
} from "../../static/js/screens/puzzles/rating.js";

const puzzles = JSON.parse(
  readFileSync(new URL("../../static/data/puzzles.json", import.meta.url)),
);

test("a hard puzzle gains more and costs less than an easy one", () => {
  const change = (rating, solved) => ratings([{ rating, solved }])[1] - 1000;
  assert.deepEqual([change(1000, true), change(1000, false)], [64, -64]);
  assert.ok(change(1400, true) > change(600, true) && change(600, true) > 0);
  assert.ok(change(600, false) < change(1400, false) && change(1400, false) < 0);
});

test("within forty puzzles the rating is near what the player can solve, and none came twice", () => {
  for (const strength of [1000, 1300, 1800]) {
    const results = new Map();
    for (let count = 0; count < 40; count++) {
      const { id, rating } = nextPuzzle(puzzles, results, (count * 0.37) % 1);
      results.set(id, { rating, solved: rating <= strength });
    }
    assert.equal(results.size, 40);
    const reached = ratings([...results.values()]).at(-1);
    assert.ok(Math.abs(reached - strength) < 120, `${reached} for ${strength}`);
  }
});

test("once all have been tried, the missed ones come back", () => {
  const results = new Map(
    puzzles.map(({ id, rating }, index) => [id, { rating, solved: index !== 7 }]),
  );
  assert.equal(nextPuzzle(puzzles, results, 0.9), puzzles[7]);
});

test("the daily puzzle does not repeat for half a year", () => {
  const days = Array.from({ length: 183 }, (_, day) => dayOf(Date.UTC(2027, 0, 1 + day, 23, 59)));
  assert.equal(new Set(days.map((day) => dailyPuzzle(puzzles, day))).size, days.length);
});

test("a streak lasts through today, and ends with a missed day", () => {
  const days = new Set(["2026-12-29", "2026-12-31", "2027-01-01"]);
  const on = (today) => streak(days, today);
  assert.deepEqual([on("2027-01-01"), on("2027-01-02"), on("2027-01-03")], [2, 2, 0]);
});

test("a link carries a position and its goal, and a goal that makes no sense is refused", () => {
  const task = {
    rows: ["GGGG.GGGGG"],
    hold: "T",
    queue: "OI",
    goal: { type: "t_spin", count: 2 },
    pieces: 2,
  };
  const read = (address) => taskIn(new URLSearchParams(address.split("?")[1]));
  const address = taskAddress(task);
  assert.deepEqual(read(address), task);
  for (const [good, bad] of [
    ["count=2", "count=4"],
    ["count=2", ""],
    ["pieces=2", "pieces=0"],
    ["t_spin", "constructor"],
  ]) {
    assert.equal(read(address.replace(good, bad)), null, bad);
  }
});
