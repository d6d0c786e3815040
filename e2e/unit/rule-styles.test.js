import assert from "node:assert/strict";
import { test } from "node:test";
import { changeOf, completed, STYLES, shortened } from "../../static/js/rules/styles.js";

test("settings are shortened to their style and what departs from it, and lose nothing", () => {
  assert.deepEqual(shortened(completed({})), {});
  assert.deepEqual(shortened(completed(STYLES.league)), { attack: "league" });
  const own = { preset: "arcade", first_to: 3, hold: true };
  assert.deepEqual(shortened(completed(own)), own);
});

test("a change brings along what the server would otherwise refuse it for", () => {
  const queue = completed({ winner_stays: true });
  assert.deepEqual(changeOf(queue, "teams", 3), { teams: 3, seats: 6, winner_stays: false });
  const large = completed({ seats: 20, teams: 4 });
  assert.equal(changeOf(large, "teams", 2).seats, 20);
  assert.equal(changeOf(large, "seats", 3).teams, 3);
  assert.deepEqual(changeOf(large, "winner_stays", true), {
    winner_stays: true,
    seats: 2,
    teams: 0,
  });
});
