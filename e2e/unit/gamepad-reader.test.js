import assert from "node:assert/strict";
import { test } from "node:test";
import { GamepadReader } from "../../static/js/input/gamepad-reader.js";

/** Returns a function that sets the axes and the buttons that are down, and reads the pad. */
function device({ buttons = 12, mapping = "", axes, down = [] }) {
  const reader = new GamepadReader();
  let now = 0;
  const read = (axes, down = [], after = 4) => {
    now += after;
    const all = Array.from({ length: buttons }, (_, index) => ({ pressed: down.includes(index) }));
    return reader.read({ buttons: all, axes, mapping }, now);
  };
  assert.deepEqual(read(axes, down), []);
  return read;
}

test("pedals steer nothing, at rest or pressed", () => {
  for (const [buttons, first] of [
    [0, -1],
    [8, -1],
    [8, 1],
    [0, 0],
  ]) {
    const read = device({ buttons, axes: [first, first, first] });
    for (const value of [-1, -0.5, 0, 0.7, 1, 0, -1]) assert.deepEqual(read([value, -1, -1]), []);
  }
});

test("a trigger that rests at -1 counts when pulled, on a pad that is in use", () => {
  const read = device({ axes: [0, 0, -1] });
  assert.deepEqual(read([0, 0, -1], [0]), ["Button0"]);
  assert.deepEqual(read([0, 0, 1]), ["Axis2+"]);
  assert.deepEqual(read([0, 0, -1]), []);
});

test("a d-pad on one axis is read as a standard d-pad", () => {
  const [up, down, left, right] = [12, 13, 14, 15].map((index) => `Button${index}`);
  for (const rest of [9 / 7, 23 / 7]) {
    const read = device({ axes: [0, 0, rest] });
    const sevenths = [-7, -5, -3, -1, 1, 3, 5, 7].map((value) => read([0, 0, value / 7]));
    assert.deepEqual(sevenths, [
      [up],
      [up, right],
      [right],
      [down, right],
      [down],
      [down, left],
      [left],
      [up, left],
    ]);
    assert.deepEqual(read([0, 0, rest]), []);
    assert.deepEqual(read([0, 0, 0]), []);
  }
});

test("what is down when a pad appears is no press, until it is pressed again", () => {
  const read = device({ mapping: "standard", axes: [-1, 0], down: [0, 5] });
  assert.deepEqual(read([-1, 0], [0, 5, 1]), ["Button1"]);
  assert.deepEqual(read([0, 0], [5]), []);
  assert.deepEqual(read([-1, 0], [0, 5]), ["Button0", "Axis0-"]);
});

test("a stick that was held when the pad appeared works once it has rested", () => {
  const read = device({ axes: [-1, 0] });
  read([0, 0], [], 1500);
  assert.deepEqual(read([-1, 0]), ["Axis0-"]);
});

test("a stick near its threshold does not chatter", () => {
  const read = device({ mapping: "standard", axes: [0] });
  const held = [0.55, 0.65, 0.55, 0.45, 0.35, 0.55].map((value) => read([value]).length);
  assert.deepEqual(held, [0, 1, 1, 1, 0, 0]);
});
