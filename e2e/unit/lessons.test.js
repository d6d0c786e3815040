// Plays every lesson and drill on the module that the page uses.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { DRILLS, drillTask, roundsOf } from "../../static/js/learn/drills.js";
import { guide, solutionAfter } from "../../static/js/learn/guide.js";
import { LESSONS, lessonTask } from "../../static/js/learn/lessons.js";
import { Attempt, initSync } from "../../static/pkg/puzzle.js";

const read = (path) => readFileSync(new URL(`../../static/${path}`, import.meta.url));
initSync({ module: read("pkg/puzzle_bg.wasm") });

const lesson = (id) => lessonTask(LESSONS.find((each) => each.id === id));
const drill = (id, round) =>
  drillTask(
    DRILLS.find((each) => each.id === id),
    round,
  );

/** "Show me" presses keys, and the engine judges what they do. */
function shown(task) {
  const attempt = new Attempt(JSON.stringify(task), 0);
  attempt.show(0);
  let [now, standing] = [0, {}];
  while (!standing.outcome && now < 120_000) {
    now += 50;
    attempt.frame(now);
    standing = JSON.parse(attempt.standing());
  }
  return { ...standing, ms: now };
}

/** Taps keys, 60 ms apart. `wait` presses nothing for five seconds. */
function played(task, keys) {
  const attempt = new Attempt(JSON.stringify(task), 0);
  let now = 0;
  for (const key of keys.split(" ")) {
    now += key === "wait" ? 5000 : 60;
    if (key === "wait") continue;
    attempt.press(key, now);
    attempt.release(key, now);
  }
  const [board] = JSON.parse(attempt.frame(now)).boards;
  return { ...JSON.parse(attempt.standing()), board };
}

for (const { id } of LESSONS) {
  test(`the solution of "${id}" meets its goal within a minute`, () => {
    const { outcome, moves, ms } = shown(lesson(id));
    assert.deepEqual([outcome, moves.length], ["solved", lesson(id).solution.length]);
    assert.ok(ms < 60_000);
  });

  test(`"${id}" is not solved by dropping each piece where it appears`, () => {
    assert.equal(played(lesson(id), "hard_drop ".repeat(7).trim()).outcome, "failed");
  });
}

for (const each of DRILLS) {
  for (const round of roundsOf(each)) {
    test(`round ${round} of "${each.id}" can be built and finished from real bags`, () => {
      const task = drillTask(each, round);
      for (const bag of task.queue.match(/.{1,7}/g)) assert.equal(new Set(bag).size, bag.length);
      const { outcome, moves } = shown(task);
      assert.deepEqual([outcome, moves.length], ["solved", task.solution.length]);
    });
  }
}

test("every lesson and drill has its words, and an address of its own", () => {
  const words = JSON.parse(read("locales/learn/en.json"));
  const keys = [
    ...LESSONS.flatMap(({ id }) => [id, `${id}.goal`, `${id}.text`]),
    ...DRILLS.flatMap(({ id }) => [id, `${id}.about`, `${id}.text`]),
  ];
  assert.deepEqual(
    keys.filter((key) => !words[`learn.${key}`]),
    [],
  );
  assert.equal(new Set(keys).size, keys.length);
});

for (const [id, keys, slip] of [
  ["move", "left hard_drop", "off_outline"],
  ["flat", "hard_drop left hard_drop", "hole"],
  ["flat", "hard_drop hard_drop rotate_cw hard_drop", "too_high"],
  ["finesse", "right right right right hard_drop", "extra_keys"],
]) {
  test(`"${id}" ends at once on the slip "${slip}"`, () => {
    const standing = played(lesson(id), keys);
    assert.deepEqual([standing.outcome, standing.slip], ["failed", slip]);
  });
}

const LOWER = "soft_drop ".repeat(20).trim();

test("the keys that the advice names do what it says", () => {
  const spin = `rotate_cw ${LOWER} rotate_cw hard_drop`;
  assert.equal(played(lesson("t-spin"), spin).outcome, "solved");
  assert.equal(
    played(lesson("tuck"), `left ${LOWER} left left hard_drop left hard_drop`).outcome,
    "solved",
  );
  const hold = "hold hard_drop hold right right right hard_drop";
  assert.equal(played(lesson("hold"), hold).outcome, "solved");
});

test("garbage that has risen does not count as cancelled", () => {
  const before = played(lesson("cancel"), "wait");
  const after = played(lesson("cancel"), "wait hard_drop");
  assert.deepEqual([before.board.ripe, after.board.ripe, after.done], [5, 0, 0]);
});

test("an outline can be built in another order than the solution's", () => {
  const keys = "hold right right right right hard_drop left left left left hard_drop hard_drop";
  assert.equal(played(lesson("move"), keys).outcome, "solved");
});

test("a drill outlines one bag at a time, then its T-spins, but not a perfect clear's finish", () => {
  const outlined = (task, count) =>
    guide(task, task.solution.slice(0, count))
      .map(({ kind }) => kind)
      .join("");
  const cannon = drill("dt-cannon", 1);
  assert.deepEqual(
    [0, 6, 7, 13, 14, 15].map((count) => outlined(cannon, count)),
    ["JZTOLSI", "I", "SZJILO", "T", "T", ""],
  );
  assert.equal(outlined(drill("perfect-clear", 1), 6), "");
});

test("a solution keeps what the player built in another order, and can still be played", () => {
  const task = drill("perfect-clear", 1);
  const [j, z, t, o, l] = task.solution;
  assert.deepEqual(solutionAfter(task, [z, j, t, l]).slice(0, 5), [z, j, t, o, l]);
  assert.equal(shown({ ...task, solution: solutionAfter(task, [z, j]) }).outcome, "solved");
});

test("the later rounds are mirror images", () => {
  const [plain, mirrored] = [drill("tki", 1), drill("tki", 4)];
  const cells = (task, flip) =>
    task.solution.map((move) => move.cells.map(([x, y]) => `${flip ? 9 - x : x},${y}`).sort());
  assert.deepEqual([plain.queue, mirrored.queue], ["OITLSZJ", "OITJZSL"]);
  assert.deepEqual(cells(mirrored, true), cells(plain, false));
});
