import assert from "node:assert/strict";
import { test } from "node:test";
import { nextIdentity, readIdentity } from "../../static/js/net/identity-state.js";

const guest = { token: "g", player: { id: "1", name: "Calm Otter" } };
const ada = { token: "a", player: { id: "2", name: "Ada", claimed: true } };
const after = (...events) => events.reduce(nextIdentity, {});
const signedIn = { type: "signed_in", ...ada };

test("of two tabs that each get a guest, the first decides", () => {
  const second = { type: "offered", token: "h", player: { id: "3", name: "Sly Yak" } };
  assert.deepEqual(after({ type: "offered", ...guest }, second), {
    token: "g",
    id: "1",
    name: "Calm Otter",
    claimed: false,
  });
});

test("an ended session is not replaced by a guest until the player has chosen that", () => {
  const ended = [signedIn, { type: "refused", token: "a" }];
  const offer = { type: "offered", ...guest };
  assert.deepEqual(after(...ended, offer), { ended: { name: "Ada", claimed: true } });
  assert.equal(after(...ended, { type: "left" }, offer).token, "g");
  assert.deepEqual(after(...ended, signedIn), after(signedIn));
});

test("late answers about an older token change nothing", () => {
  const late = [
    { type: "described", ...guest },
    { type: "refused", token: "g" },
  ];
  assert.deepEqual(after({ type: "offered", ...guest }, signedIn, ...late), after(signedIn));
  assert.deepEqual(after({ type: "offered", ...guest }, { type: "left" }, ...late), {});
});

test("a passing guest whom the server has forgotten is replaced without a word", () => {
  const passing = [
    { type: "offered", ...guest, passing: true },
    { type: "described", ...guest },
  ];
  const refused = { type: "refused", token: "g" };
  assert.deepEqual(nextIdentity(readIdentity(after(...passing)), refused), {});
  assert.equal(after(...passing, { type: "stayed" }, refused).ended.name, "Calm Otter");
});

test("a rename keeps the token", () => {
  const renamed = { type: "described", token: "a", player: { ...ada.player, name: "Lovelace" } };
  assert.deepEqual(after(signedIn, renamed), { ...after(signedIn), name: "Lovelace" });
});

test("what the first release stored is read whole, and anything else as nobody", () => {
  const stored = { token: "a", id: "2", name: "Ada" };
  assert.deepEqual(readIdentity(stored), { ...stored, claimed: undefined });
  for (const junk of [null, 7, "text", [], { name: "Ada" }, { token: 1 }, { ended: true }]) {
    assert.deepEqual(readIdentity(junk), {});
  }
});
