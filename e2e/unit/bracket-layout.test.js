import assert from "node:assert/strict";
import { test } from "node:test";
import { halves, layOut, partsOf } from "../../static/js/tournaments/layout.js";
import { doubleBracket, finish, loserOf, match, winnerOf } from "../harness/brackets.js";

const WALL = { columns: 4, rows: 8 };

const picture = ({ columns }) =>
  columns.map((spots) => spots.map(({ match, row }) => `${match.id}@${row}`).join(" "));

test("byes take no room, and a match stands between those that feed it", () => {
  const fivePlayers = [
    match("w1-2"),
    match("w2-1", { sources: [null, winnerOf("w1-2")] }),
    match("w2-2"),
    match("w3-1", { sources: [winnerOf("w2-1"), winnerOf("w2-2")] }),
  ];
  assert.deepEqual(picture(layOut(fivePlayers)), ["w1-2@0", "w2-1@0 w2-2@1", "w3-1@0.5"]);
});

test("a double elimination of two is one line, its reset included", () => {
  const both = (id) => [winnerOf(id), loserOf(id)];
  const matches = [
    match("w1-1"),
    match("f1", { sources: both("w1-1") }),
    match("f2", { bracket: "reset", sources: both("f1") }),
  ];
  assert.deepEqual(
    halves(matches).map((half) => picture(layOut(half))),
    [["w1-1@0", "f1@0", "f2@0"]],
  );
});

test("no two cards of a 256-player double elimination overlap", () => {
  const trees = halves(doubleBracket(256)).map((half) => layOut(half));
  assert.deepEqual(
    trees.map(({ rows }) => rows),
    [128, 64],
  );
  for (const spots of trees.flatMap(({ columns }) => columns)) {
    for (const [index, { row }] of spots.slice(1).entries()) assert.ok(row - spots[index].row >= 1);
  }
});

test("all through a 32-player double elimination, each slide fits and the next match is on one", () => {
  const matches = doubleBracket(32);
  assert.equal(matches.length, 62);
  for (const next of matches) {
    const parts = halves(matches).flatMap((half) => partsOf(half, WALL));
    const shown = parts.flatMap(({ columns }) => columns.flat().map(({ match }) => match.id));
    assert.ok(parts.length <= 3);
    assert.ok(
      parts.every(({ rows, columns }) => rows <= WALL.rows && columns.length <= WALL.columns),
    );
    assert.equal(shown.filter((id) => id === next.id).length, 1, next.id);
    finish(matches, next);
  }
});
