// Loaded when a gamepad appears. Polls the pads, and sends each press and release to the window as
// a `gamepadinput` event. A press that no listener cancels goes to the menus.

import { isGameKey } from "../settings/schema.js";
import { offerSound } from "../sound/offer.js";
import { useStyles } from "../ui/resources.js";
import { GamepadReader } from "./gamepad-reader.js";
import { pressInMenus, REST_MS } from "./menu-gamepad.js";
import { keepScreenAwake } from "./wake-lock.js";

/**
 * @typedef {{ slot: number, model: string }} Pad Browsers cannot tell two pads of one model apart
 * @typedef {WindowEventMap["gamepadinput"]["detail"]} PadInput
 */

useStyles("gamepad");

const POLL_MS = 4;

/**
 * By the pad's slot and model.
 * @type {Map<string, Pad & { reader: GamepadReader, held: string[] }>}
 */
let pads = new Map();
let timer = 0;
let playedAt = -Infinity;

addEventListener("gamepadconnected", start);
start();

/** @returns {Pad[]} */
export function connectedPads() {
  return [...pads.values()].map(({ slot, model }) => ({ slot, model }));
}

function start() {
  timer ||= setInterval(poll, POLL_MS);
  poll();
}

function poll() {
  const at = performance.now();
  const before = pads;
  pads = new Map();
  for (const [slot, pad] of (navigator.getGamepads?.() ?? []).entries()) {
    if (!pad) continue;
    const key = `${slot} ${pad.id}`;
    const reader = before.get(key)?.reader ?? new GamepadReader();
    pads.set(key, { slot, model: pad.id, reader, held: reader.read(pad, at) });
  }
  if (pads.size === 0) {
    clearInterval(timer);
    timer = 0;
  }

  const holding = [...pads].flatMap(([key, { held }]) =>
    held.filter((input) => before.get(key)?.held.includes(input)),
  );
  for (const [key, { slot: pad, held }] of before) {
    for (const input of held.filter((input) => !pads.get(key)?.held.includes(input))) {
      send({ input, down: false, at, pad, echo: holding.includes(input) });
    }
  }
  if (String([...pads.keys()]) !== String([...before.keys()])) {
    dispatchEvent(new Event("gamepadschanged"));
  }
  for (const [key, { slot: pad, held }] of pads) {
    for (const input of held.filter((input) => !before.get(key)?.held.includes(input))) {
      // Browsers give a pad's state to every visible window, and not only to the one in use.
      if (document.hasFocus()) press({ input, down: true, at, pad, echo: holding.includes(input) });
      holding.push(input);
    }
  }
}

/** @param {PadInput} detail */
function press(detail) {
  offerSound();
  keepScreenAwake();
  if (send(detail)) {
    if (detail.action === "pause") playedAt = -Infinity;
    else if (detail.action && isGameKey(detail.action)) playedAt = detail.at;
  } else if (detail.at - playedAt < REST_MS) playedAt = detail.at;
  else if (!detail.echo) pressInMenus(detail.input, detail.pad);
}

/**
 * @param {PadInput} detail
 * @returns {boolean} whether a listener took it
 */
function send(detail) {
  return !dispatchEvent(new CustomEvent("gamepadinput", { detail, cancelable: true }));
}
