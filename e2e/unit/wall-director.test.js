import assert from "node:assert/strict";
import { test } from "node:test";
import { INTERVAL_MS, nextShow, RESULT_MS } from "../../static/js/tournaments/wall/director.js";
import { cup, match } from "../harness/brackets.js";

const live = (id, more) =>
  match(id, { state: "playing", code: id, score: [0, 0], winner_to: "w9-1", ...more });
/** The first match has the spotlight. */
const playing = (...matches) => cup({ matches, spotlight: matches[0].id });
const first = nextShow({}, playing(live("w1-1")), 0);

test("after a match its result stays a moment, and the bracket has its turn before the next", () => {
  const later = playing(live("w1-2"), match("w1-1", { state: "done" }));
  let show = first;
  const shown = [
    0,
    RESULT_MS - 1,
    RESULT_MS,
    RESULT_MS + INTERVAL_MS - 1,
    RESULT_MS + INTERVAL_MS,
  ].map((now) => {
    show = nextShow(show, later, now);
    return show.match?.id;
  });
  assert.deepEqual(shown, ["w1-1", "w1-1", undefined, undefined, "w1-2"]);
});

test("a more important match takes over between two rounds, and the featured one at once", () => {
  const shown = (...matches) => nextShow(first, playing(...matches), 1).match.id;
  assert.equal(shown(live("w2-1"), live("w1-1")), "w1-1");
  assert.equal(shown(live("w2-1"), live("w1-1", { score: [1, 0] })), "w2-1");
  assert.equal(shown(live("w2-1", { featured: true }), live("w1-1")), "w2-1");
});

test("the final does not wait for the bracket's turn to end", () => {
  assert.equal(
    nextShow({ until: 9 }, playing(live("w3-1", { winner_to: null })), 0).match.id,
    "w3-1",
  );
});

test("a match that is played again is followed into its new room", () => {
  const again = playing(live("w1-1", { code: "new" }));
  const show = [0, RESULT_MS, RESULT_MS + INTERVAL_MS].reduce(
    (show, now) => nextShow(show, again, now),
    first,
  );
  assert.equal(show.match.code, "new");
});
